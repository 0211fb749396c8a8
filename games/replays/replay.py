"""A finished hand, step by step and with every card face up."""

from functools import cached_property
from itertools import takewhile
from typing import Any

from django.utils.html import conditional_escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.board import notes, story
from games.board.drawing import draw_hand
from games.board.endings import as_linked, how_it_ended
from games.board.regions import Board, region, render
from games.board.viewpoint import Viewpoint
from games.guests.models import Guest
from games.guests.names import Someone, with_characters
from games.policies import Kind
from games.tables.models import HandRow, Happening, Participant, Stage
from games.tables.table import Linked, Player, Table
from games.text import narration

from .coach import Coach, across
from .past import past


class Replay:
    """Step n shows the table after n moves, with the coach's note on the last of them."""

    def __init__(self, hand: HandRow, link: Linked | None = None, *, in_room: bool = False) -> None:
        """A reader sees aliases, unless they played, are `in_room`, or have a match's `link`."""
        assert hand.ending, "a hand in play has no replay"
        self.hand, self.past = hand, past(hand.slug)
        self.link, self.in_room = link, in_room
        self.moves, self.steps = self.past.moves, self.past.steps

    @cached_property
    def participants(self) -> list[Participant]:
        """The hand's participants. They are read for each request, since names can change."""
        return list(self.hand.participants.select_related("guest").order_by("position"))

    def step(self, guest: Guest, number: int) -> Board:
        """The part of the page that changes from one move to the next."""
        total = len(self.moves)
        number = max(0, min(number, total))
        seen = self._viewpoint(guest, number)
        coach = self._coach(seen)
        facts = {
            "version": str(number),
            "total": str(total),
            "status": "over",
            "cursor": across(number, total),
        }
        regions = {
            "said": region("replay/said.html", said=self._tell(seen, number)),
            "verdict": coach.verdict(number) if coach else region("replay/verdict.html"),
            "controls": region("replay/controls.html", number=number, total=total),
            "open_stock": region("replay/stock.html", cards=seen.hand.state.stock),
        }
        return draw_hand(seen, "replay/step.html", facts, regions)

    def page(self, guest: Guest, number: int) -> dict[str, Any]:
        step, seen = self.step(guest, number), self._viewpoint(guest, len(self.moves))
        coach, number = self._coach(seen), int(step.facts["version"])
        lines = (
            region(
                "replay/line.html",
                number=n,
                text=self._tell(seen, n),
                current=n == number,
                **(coach.marks(n) if coach else {}),
            )
            for n in range(len(self.steps))
        )
        return {
            "step": step.html,
            "cursor": step.facts["cursor"],
            "coach": coach.overview() if coach else None,
            "log": [render(line) for line in lines],
            "seal": render(story.seal(seen)),
            "slug": self.hand.slug,
            "rules": self.hand.rules,
            "target": self.hand.target,
            "number": number,
            "total": len(self.moves),
            "table_slug": seen.table.slug if seen.me or self.in_room else "",
        }

    def _viewpoint(self, guest: Guest, number: int) -> Viewpoint:
        """The guest's viewpoint at that step, with the hand's own players in the seats.

        Other people may sit at the table by now.
        """
        row, players = self.hand.table, with_characters(map(Player.who_played, self.participants))
        if self.link and not self.in_room:
            players = tuple(as_linked(player, self.link) for player in players)
        table = Table(
            id=row.pk,
            slug=row.slug,
            kind=Kind(self.hand.kind),
            stage=Stage.BETWEEN_HANDS,
            rules=self.hand.rules,
            revision=number,
            active_at=self.hand.dealt_at,
            players=players,
            watchers=(Someone(guest_id=guest.pk),) if self.link or self.in_room else (),
            hand=self.steps[number],
        )
        return Viewpoint(table, guest, replaying=True)

    def _coach(self, seen: Viewpoint) -> Coach | None:
        return Coach(self.participants[seen.me.position], seen) if seen.me else None

    def _tell(self, seen: Viewpoint, number: int) -> SafeString:
        """Describe the move with that number, or the deal if the number is 0.

        The line also tells who left or came back at that point, and how the hand ended. For the
        last move, `seen` must be the viewpoint of the last step.
        """
        sentences = [self._left_or_came_back(seen, number), self._tell_move(seen, number)]
        sentences += [
            notes.went_out(row.out_by, *_who(seen, row.position))
            for row in self.participants
            if row.out_at == number
        ]
        if self.steps[number].ending:
            sentences.append(how_it_ended(seen))
        return SafeString(" ".join(map(conditional_escape, filter(None, sentences))))

    def _tell_move(self, seen: Viewpoint, number: int) -> str:
        history = self.steps[number].state.history
        events = list(takewhile(lambda event: event.move == number, reversed(history)))[::-1]
        reader, names = seen.reader, list(seen.names)
        if number - 1 in self.past.by_stand_in:
            mover = self.steps[number - 1].state.mover
            names[mover] = notes.stand_in_for(names[mover], mover == reader)
            reader = None if mover == reader else reader
        return narration.tell(events, reader, names) if events else _("The cards are dealt.")

    def _left_or_came_back(self, seen: Viewpoint, number: int) -> str:
        """A sentence if a stand-in took over at this move, or its player came back."""
        if not number:
            return ""
        before = self.steps[number - 1]
        position = before.position_of(before.state.mover)
        was_away, is_away = bool(before.stand_ins[position]), number - 1 in self.past.by_stand_in
        if was_away == is_away:
            return ""
        name, is_reader = _who(seen, position)
        if was_away:
            return notes.tell(Happening.CAME_BACK, name, is_reader)
        return _("You were away.") if is_reader else _("%(name)s was away.") % {"name": name}


def _who(seen: Viewpoint, position: int) -> tuple[str, bool]:
    """The name of the player in that seat, and whether they are the reader."""
    return seen.seat_names[position], seen.me is not None and seen.me.position == position
