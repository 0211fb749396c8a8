"""The first lesson: one stacked hand at a real table, with both sides' moves set in advance."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.conquian import Move, View, parse_move
from games.refusals import Refusal, Stale
from games.text.cards import card_name

from .hand import Turn
from .lifecycle import Start
from .table import Player, Table

DECK = " ".join(
    [
        "5e 6e 7c 2b 3b 5b 1c 4c 11c 12c",  # the learner's hand
        "2c 3c 6b 7b 10b 11b 12b 6o 7o 1o",
        "7e 5c 4e 3e 4b 2o 3o 4o 5o 10o 11o 12o 6c 10c 1e 2e 10e 11e 12e 1b",
    ]
)
START = Start(DECK)


class Step(NamedTuple):
    move: Move
    prompt: str = ""  # the computer's steps have none
    why: str = ""  # for a learner who tries something else


def _step(notation: str, prompt: str = "", why: str = "") -> Step:
    return Step(parse_move(notation), prompt, why)


STEPS = (
    _step(
        "take 5e-6e-7e throw 1c",
        gettext_noop(
            "Lay eleven cards on your table to win. With your 5 and 6, %(centre)s makes a run. "
            "Drag it toward you, or tap Take. Then throw %(throw)s."
        ),
        gettext_noop("That card is too good to lose: it makes 5, 6, 7 of one suit. Try Take."),
    ),
    _step("take 1c-2c-3c 6b-7b-10b-11b-12b throw 1o"),
    _step(
        "pass",
        gettext_noop(
            "The computer used your throw, and threw %(centre)s. It makes no meld, and a card "
            "never goes into your hand. Tap the stock for the next."
        ),
        gettext_noop("You can take a card only to meld it at once. Pass this one."),
    ),
    _step(
        "pass",
        gettext_noop(
            "You turned %(centre)s, which is no use either. The other player gets a say on "
            "each card that you turn: pass it."
        ),
        gettext_noop("Your run cannot spare its 5, and a set needs three. Pass it."),
    ),
    _step("pass"),
    _step("pass"),
    _step(
        "take 4e-5e-6e-7e throw 4c",
        gettext_noop(
            "Now %(centre)s lengthens your run. Take it, and drag %(throw)s to the cloth to "
            "throw it: there is a trick in that."
        ),
        gettext_noop("This card goes at the end of your run, one step nearer eleven. Take it."),
    ),
    _step("pass"),
    _step(
        "force",
        gettext_noop(
            "The computer passed a card that fits its own run, so you may force it. It must "
            "then take the card, and throw one of the last two that it was keeping."
        ),
        gettext_noop("You never have to force, but see what forcing does. Tap Force."),
    ),
    _step("take 1c-2c-3c-4c 6b-7b-10b-11b-12b throw 7o"),
    _step(
        "take 4e-5e-6e 7o-7c-7e throw 11c",
        gettext_noop(
            "It had to throw %(centre)s! Borrow the 7 from your run to make a set of three: "
            "Take does it for you. Then throw %(throw)s."
        ),
        gettext_noop("Your run can spare its 7, because 4, 5, 6 is still a meld. Try Take."),
    ),
    _step("pass"),
    _step("pass"),
    _step(
        "pass",
        gettext_noop(
            "Forcing works both ways. This card fits your run, but pass it and see what happens."
        ),
        gettext_noop("That would be a good move! Just this once, pass it to see a force."),
    ),
    _step("force"),
    _step(
        "take 3e-4e-5e-6e 7o-7c-7e throw 12c",
        gettext_noop(
            "You have been forced! You must take %(centre)s and throw a card. "
            "You can spare %(throw)s."
        ),
        gettext_noop("A forced card must be taken. Put it at the end of your run."),
    ),
    _step("pass"),
    _step("pass"),
    _step(
        "take 3e-4e-5e-6e 7o-7c-7e 2b-3b-4b-5b",
        gettext_noop(
            "With your last three cards, %(centre)s makes a run of four. "
            "That is eleven on your table: take it and win!"
        ),
        gettext_noop("This is the card that wins! Take it, and lay down all that you hold."),
    ),
)


def prompt(number: int, view: View) -> str:
    """What the learner is asked to do at this move; nothing while the computer plays."""
    step = STEPS[number]
    if not step.prompt or view.centre is None:
        return ""
    throw = card_name(step.move.card) if step.move.card else ""
    return _(step.prompt) % {"centre": card_name(view.centre), "throw": throw}


def progress(number: int) -> str:
    """Which of the learner's steps this is, or comes next."""
    done, steps = (sum(bool(step.prompt) for step in part) for part in (STEPS[:number], STEPS))
    return _("Step %(step)s of %(steps)s") % {"step": done + 1, "steps": steps}


def keep_to_script(table: Table, player: Player, turn: Turn, move: Move | None) -> None:
    """The learner makes the script's moves, and makes none of them ahead of its turn."""
    if table.mover != player:
        raise Refusal(_("It is not your move."))
    if table.hand and table.hand.turn != turn:
        raise Stale
    if move:
        check(turn.number, move)


def check(number: int, move: Move) -> None:
    """Refuse a learner's move that strays from the script. The table finds any other fault."""
    if number >= len(STEPS) or not (step := STEPS[number]).prompt or move == step.move:
        return
    if step.move.card and move.melds == step.move.melds:
        raise Refusal(
            _("Well melded! For this lesson throw %(card)s: you will need the others later.")
            % {"card": card_name(step.move.card)}
        )
    raise Refusal(_(step.why))
