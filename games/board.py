"""What one reader sees of a table. Templates get pieces of a view, and never the state."""

from collections.abc import Sequence
from math import ceil
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from . import lesson, narration, presence
from .conquian import Act, Card, Event, Move, Phase, fits
from .conquian.melds import cards_in
from .models import Guest, Kind, Sort, Status
from .parts import part
from .snapshot import Player, Snapshot
from .suggestions import suggest

# Remembering is part of the game, so against a person the log is short.
MOVES_LOGGED = {True: 14, False: 4}  # by whether the opponent is the computer


def render_table(table: Snapshot, guest: Guest, stays: presence.Presence) -> SafeString:
    if table.deal is None:
        return part("table/closed.html", version=table.revision)
    return render_to_string("table/board.html", Board(table, guest, stays).live())


class Slot(NamedTuple):
    """A card on the table, and how it is marked."""

    card: Card
    mark: str = ""


class Board:
    """The reader's side is `near`. A watcher looks over the host's shoulder, at no cards."""

    def __init__(
        self, table: Snapshot, guest: Guest, stays: presence.Presence, *, replaying: bool = False
    ) -> None:
        assert table.deal
        self.table, self.deal, self.guest, self.stays = table, table.deal, guest, stays
        self.now = timezone.now()
        self.me = table.player_for(guest.pk)
        self.near = self.me or table.players[0]
        self.far = table.opponent_of(self.near)
        self.reader = self.deal.player_at(self.near.position) if self.me else None
        self.view = self.deal.state.view(self.reader)
        self.over = bool(self.deal.ending)
        self.playing = self.me is not None and not self.over and not replaying
        self.replaying = replaying
        self.my_move = self.playing and self.view.my_move
        seats = (table.players[self.deal.position_of(player)] for player in (0, 1))
        self.names = tuple(p.called(table.kind, among_friends=bool(self.me)) for p in seats)
        self.ways = suggest(self.view) if self.my_move else []

    def live(self) -> dict[str, Any]:
        status = "over" if self.over else "your-move" if self.my_move else "their-move"
        return {
            **self.common(face_up=self.over),
            "version": str(self.table.revision),
            "status": status,
            "hand_number": str(self.deal.number),
            "move_number": str(self.deal.state.moves_played),
            "clock": self.clock(),
            "actions": self.after() if self.over else self.actions(),
            "log_button": part("table/log_button.html"),
            "log_heading": part("table/log_heading.html"),
            "log": format_html_join("", "<li>{}</li>", zip(map(self.line, self.recent_moves()))),
            "seal": self.seal(),
        }

    def common(self, *, face_up: bool) -> dict[str, Any]:
        """The pieces that a replay shows too."""
        return {
            "phase": "over" if self.over else self.view.phase.value,
            "far": self.plate(self.far),
            "near": self.plate(self.near),
            "their_hand": self.hand(self.far) if face_up else "",
            "their_melds": self.melds(self.far),
            "centre": self.result() if self.over else self.centre(),
            "news": part("table/news.html", **self.news()),
            "my_melds": self.melds(self.near),
            "hand": self.hand(self.near) if face_up or self.me else self.backs(),
        }

    def index(self, player: Player) -> int:
        return self.deal.player_at(player.position)

    def plate(self, player: Player) -> SafeString:
        index = self.index(player)
        here = player == self.me or presence.is_here(player, self.stays, self.now)
        return part(
            "table/plate.html",
            side="near" if player == self.near else "far",
            position=player.position,
            name=self.names[index],
            is_me=player == self.me,
            level=player.level if self.table.kind != Kind.LESSON else "",
            is_computer=bool(player.level),
            here=here if self.stays else None,
            to_move=self.deal.to_move == player.position,
            in_hand=self.view.hand_counts[index],
            down=len(cards_in(self.view.tables[index])),
            goal=self.table.rules.goal,
        )

    def melds(self, player: Player) -> SafeString:
        view, index = self.view, self.index(player)
        layout = view.tables[index]
        passer = view.to_move == index if view.phase is Phase.FORCED else view.to_move != index
        at_stake = view.phase in (Phase.REFUSED, Phase.FORCED) and passer and not self.over
        fitted = fits(view.centre, layout) if at_stake and view.centre else []
        taken = next((e.card for e in self.last_move() if e.act is Act.TAKE), None)

        def slots(meld: Sequence[Card]) -> tuple[Slot, ...]:
            lying = [Slot(card, "taken" if card == taken else "") for card in meld]
            ghost = [Slot(view.centre, "ghost")] if view.centre and meld in fitted[:1] else []
            return tuple(sorted(lying + ghost))

        return part(
            "table/melds.html",
            zone="mine" if player == self.near else "theirs",
            melds=tuple(map(slots, layout)),
            whose="" if player == self.me else self.names[index],
        )

    def hand(self, player: Player) -> SafeString:
        """The reader's own cards or, once the hand is over, anyone's."""
        index = self.index(player)
        cards = self.view.hand if player == self.me else self.deal.state.hands[index]
        if self.guest.sort == Sort.NUMBER:
            cards = tuple(sorted(cards, key=lambda card: card.number))
        playing = self.playing and player == self.me
        theirs = self.view.tables[1 - index] if playing and self.guest.helps else ()
        new = self.newcomer() if playing else None
        slots = tuple(
            Slot(card, "new" if card == new else "feeds" if fits(card, theirs) else "")
            for card in cards
        )
        template = "table/hand.html" if player == self.near else "table/their_hand.html"
        whose = "" if player == self.me else self.names[index]
        return part(template, slots=slots, whose=whose, playing=playing)

    def backs(self) -> SafeString:
        count = self.view.hand_counts[self.index(self.near)]
        return part("table/hand.html", backs=range(count), whose=self.names[self.index(self.near)])

    def newcomer(self) -> Card | None:
        """The card that a cambio or a swap has just put in the reader's hand."""
        for event in self.last_move():
            if event.player == self.reader and event.act in (Act.RECEIVE, Act.SWAP):
                return event.drawn or event.card
        return None

    def centre(self) -> SafeString:
        view, against_computer = self.view, self.table.kind == Kind.COMPUTER and self.playing
        source = next((e for e in reversed(view.history) if e.act in (Act.TURN, Act.THROW)), None)
        if view.phase is Phase.FORCED:
            origin = "forced"
        elif source and source.act is Act.THROW:
            origin = "thrown"
        else:
            origin = "passed" if view.phase is Phase.OFFERED else "turned"
        facing_near = (self.deal.to_move == self.near.position) != (view.phase is Phase.REFUSED)
        return SafeString(
            part(
                "table/helpers.html",
                can_cheat=view.can_cheat,
                card_shark=view.rules.card_shark and self.playing,
                hint=against_computer,
                my_move=self.my_move,
            )
            + part("table/stock.html", count=view.stock_count, top=view.stock_top)
            + part(
                "table/centre.html",
                centre=view.centre,
                origin=origin,
                side="near" if facing_near else "far",
                takeable=bool(self.ways) and self.guest.helps,
            )
            + part("table/dead.html", count=len(view.dead), cards=view.dead * against_computer)
        )

    def winner(self) -> int | None:
        return None if self.deal.winner is None else self.deal.player_at(self.deal.winner)

    def result(self) -> SafeString:
        winner = self.winner()
        return part(
            "table/result.html",
            headline=narration.headline(self.deal.ending, winner, self.reader, self.names),
            won=winner is not None and winner == self.reader,
            last_card=self.view.centre
            or (self.view.dead[-1] if winner is None and self.view.dead else None),
            score=tuple(
                (self.names[self.index(player)], self.table.score[player.position])
                for player in (self.near, self.far)
                if self.table.score and self.table.kind != Kind.LESSON
            ),
        )

    def news(self) -> dict[str, str]:
        """The line that says what just happened and whose move it is."""
        events = narration.worth_telling(self.last_move())
        told = [e for e in events[:-1] if e.act is Act.RECEIVE and e.player == self.reader]
        told += events[-1:]
        if self.over:
            asked = narration.why_over(self.deal.ending, self.winner(), self.reader, self.names)
            told = told if self.view.phase is Phase.OVER else []
        else:
            asked = "" if self.replaying else narration.ask(self.view, self.names)
        happened = " ".join(narration.tell(event, self.reader, self.names) for event in told)
        earlier = [event for event in events if event not in told] if told else []
        news = {"earlier": self.line(earlier), "happened": happened, "asked": asked}
        in_lesson = self.table.kind == Kind.LESSON and self.me and not self.replaying
        return self.taught(news) if in_lesson else news

    def taught(self, news: dict[str, str]) -> dict[str, str]:
        if self.over:
            if self.winner() == self.reader:
                news["asked"] = _("That is the whole game. You are ready for a real hand!")
            return news
        number = self.deal.state.moves_played
        step, steps = lesson.progress(number)
        news["step"] = _("Lesson · %(step)s of %(steps)s") % {"step": step, "steps": steps}
        if prompt := lesson.prompt(number, self.view):
            news.update(earlier=f"{news['earlier']} {news['happened']}", happened=prompt, asked="")
        return news

    def actions(self) -> SafeString:
        if not self.my_move:
            return part("table/actions.html", watching=not self.me)
        view = self.view
        may_pass_alone = self.guest.pass_for_me and self.table.kind == Kind.COMPUTER
        return part(
            "table/actions.html",
            phase=view.phase.value,
            ways="|".join(str(Move.take(way)).removeprefix("take ") for way in self.ways),
            offer_take=bool(self.ways) or not self.guest.helps,
            last_card=view.stock_count == 0,
            pass_for_me=may_pass_alone and not self.ways and view.stock_top is None,
        )

    def after(self) -> SafeString:
        return part(
            "table/after.html",
            replay=self.deal.address,
            lesson=self.table.kind == Kind.LESSON and bool(self.me),
            open=bool(self.me) and self.table.status != Status.CLOSED,
            offered=self.near.wants_rematch,
            invited=self.far.wants_rematch,
        )

    def clock(self) -> str:
        due = presence.deadline(self.table, self.stays, self.now)
        if due is None or self.me is None:
            return ""
        if presence.may_claim(self.table, self.me, self.stays, self.now):
            return part("table/clock.html", claim=True, name=self.names[self.index(self.far)])
        return part(
            "table/clock.html",
            seconds=max(0, ceil((due - self.now).total_seconds())),
            countdown=presence.COUNTDOWN.seconds,
            mine=self.my_move,
        )

    def seal(self) -> str:
        if self.table.kind == Kind.LESSON:  # its deck is stacked, and says so
            return ""
        text = self.deal.sealed_text if self.over else ""
        return part("table/seal.html", seal=self.deal.seal, text=text)

    def last_move(self) -> list[Event]:
        number = self.deal.state.moves_played
        return [event for event in self.view.history[-4:] if event.move == number]

    def recent_moves(self) -> list[list[Event]]:
        """The events of each logged move, latest first."""
        count = MOVES_LOGGED[self.table.against_computer and bool(self.me)]
        moves: dict[int, list[Event]] = {}
        for event in reversed(self.view.history):
            if event.move <= self.deal.state.moves_played - count:
                break
            moves.setdefault(event.move, []).insert(0, event)
        return list(moves.values())

    def line(self, events: Sequence[Event]) -> str:
        told = narration.worth_telling(events)
        return " ".join(narration.tell(event, self.reader, self.names) for event in told)
