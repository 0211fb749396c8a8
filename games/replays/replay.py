"""A finished hand, step by step and with every card face up, or as a file."""

from dataclasses import asdict
from functools import cached_property
from typing import Any

from games.board import story
from games.board.drawing import draw_hand
from games.board.endings import as_linked
from games.board.regions import Board, region, render
from games.board.viewpoint import Viewpoint
from games.guests.models import Guest
from games.guests.names import Someone, with_characters
from games.policies import Kind
from games.tables.models import HandRow, Participant, Stage
from games.tables.table import Linked, Player, Table

from .coach import Coach, across
from .past import past, tell_step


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
        said = tell_step(seen, self.past, self.participants, number)
        facts = {
            "version": str(number),
            "total": str(total),
            "status": "over",
            "cursor": across(number, total),
        }
        regions = {
            "said": region("replay/said.html", said=said),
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
                text=tell_step(seen, self.past, self.participants, n),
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


def as_download(hand: HandRow) -> dict[str, Any]:
    """The hand as data for its JSON file."""
    played = past(hand.slug)
    end = played.steps[-1]
    return {
        "version": 2,
        "rules": asdict(hand.rules),
        "deck": hand.deck,
        "moves": [
            [step.state.mover, str(move)]
            for step, move in zip(played.steps, played.moves, strict=False)
        ],
        "winner": None if end.winner is None else end.player_at(end.winner),
        "ending": end.ending,
        "salt": hand.salt,
        "stand_in_moves": list(played.by_stand_in),
    }
