"""A puzzle's page. It is one move, so its form is simply posted, with scripts or without."""

from contextlib import suppress

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve, reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.board import plain
from games.board.puzzle import draw_puzzle, viewpoint
from games.bots.puzzles import Difficulty, Task, difficulty_of, open_puzzle
from games.conquian import IllegalMove, Move, NotationError, parse_move
from games.guests.identity import guest_of, remember
from games.guests.names import CHARACTERS
from games.models import Guest, Level
from games.practice import puzzles
from games.refusals import Malformed, Refusal, checked
from games.tables.snapshot import Snapshot
from games.text import puzzles as words


class NextForm(forms.Form):
    after = forms.TypedChoiceField(
        choices=[(task, task) for task in Task], coerce=Task, required=False, empty_value=None
    )
    level = forms.ChoiceField(choices=Level, required=False)


@require_http_methods(["GET", "HEAD", "POST"])
def next_puzzle(request: HttpRequest) -> HttpResponse:
    """A puzzle that was left for a call comes first, until it is solved or another is asked for."""
    guest, asked = guest_of(request), checked(NextForm(request.GET))
    if guest.kept_puzzle and not any(asked.values()):
        return redirect("puzzle", guest.kept_puzzle)
    if guest.kept_puzzle:
        remember(guest, kept_puzzle="")
    return redirect(_link_to_next(request, asked["after"]))


def keep_puzzle(guest: Guest, left: str) -> None:
    """Keep the puzzle at the path that the guest is leaving, if there is an unsolved one there."""
    with suppress(Resolver404, ValueError):
        if (page := resolve(left.partition("?")[0])).url_name == "puzzle":
            puzzles.keep(guest, open_puzzle(page.kwargs["address"]))


@require_http_methods(["GET", "HEAD", "POST"])
def puzzle(request: HttpRequest, address: str) -> HttpResponse:
    try:
        puzzle = open_puzzle(address)
    except ValueError:
        raise Http404 from None
    guest, posted = guest_of(request), request.POST.dict()
    level = Level(difficulty_of(puzzle))
    table, opponent = puzzles.table_for(puzzle, guest, level=level), CHARACTERS[level]
    onward = reverse("puzzles", query={"after": puzzle.task, **_chosen_level(request)})
    label, said, outcome, status = str(level.label), "", "", 200

    # An answer is posted, and then shown at an address that holds it.
    answer = plain.notation(posted) if plain.is_sent(posted) else None
    if request.method != "POST":
        answer = request.GET.get("answer")
    if answer is not None:
        try:
            move, after = _play(table, answer)
        except Refusal as refusal:
            said, status = str(refusal), refusal.status
        else:
            if miss := puzzle.check(move):
                outcome, label = "wrong", _("Not quite")
                said = words.why_wrong(miss, move, opponent)
            else:
                outcome, label, table = "solved", _("Solved!"), after
                said = words.why_right(puzzle, move, opponent)
                if request.method == "POST":
                    puzzles.note_solved(guest, puzzle)
    if outcome and request.method == "POST":
        shown = {**_chosen_level(request), "answer": answer}
        return redirect(reverse("puzzle", args=[address], query=shown))

    seen = viewpoint(table, guest, puzzle.task)
    if outcome == "solved":
        onward = _link_to_next(request, puzzle.task)  # found now, so the tap need not wait for it
        board = draw_puzzle(seen, label=label, said=said, asked="", onward=onward)
    else:
        board = draw_puzzle(seen, label=label, said=said, asked=words.ask(puzzle.task, opponent))
    context = {
        "guest": guest,
        "board": board.html,
        "plain": None if outcome else plain.plain_form(seen, posted),
        "notice": " ".join(map(str, messages.get_messages(request))),
        "turn": seen.deal.turn,
        "task": puzzle.task,
        "outcome": outcome,
        "onward": onward,
        "levels": list(Level),
        "solved": puzzles.count_solved(guest),
    }
    return render(request, "puzzles/page.html", context, status=status)


def _link_to_next(request: HttpRequest, after: Task | None) -> str:
    chosen = _chosen_level(request)
    difficulty = Difficulty(chosen["level"]) if chosen else None
    found = puzzles.next_puzzle(guest_of(request), after=after, difficulty=difficulty)
    return reverse("puzzle", args=[found.address], query=chosen)


def _play(table: Snapshot, notation: str) -> tuple[Move, Snapshot]:
    try:
        move = parse_move(notation)
        return move, table.after(move, timezone.now())
    except NotationError:
        raise Malformed from None
    except IllegalMove as illegal:
        raise Refusal(_(illegal.rule.value)) from None


def _chosen_level(request: HttpRequest) -> dict[str, str]:
    """A level that the guest has picked goes from link to link."""
    level = request.GET.get("level", "")
    return {"level": level} if level in Level.values else {}
