"""A finished hand, step by step and with every card face up."""

from dataclasses import asdict, replace
from itertools import accumulate, groupby
from typing import Any

from games.computer import notes as coach
from games.conquian import HouseRules
from games.models import Guest, Hand, Kind, Status
from games.tables.deal import Deal
from games.tables.reading import moves_of
from games.tables.snapshot import Player, Snapshot

from . import Viewpoint, draw_hand, story
from .regions import region


class Replay:
    def __init__(self, hand: Hand) -> None:
        assert hand.ending, "a hand in play has no replay"
        self.hand, self.moves = hand, moves_of(hand)
        self.participants = list(hand.participants.select_related("guest").order_by("position"))
        self.by_stand_in = list(
            hand.moves.filter(by_stand_in=True).order_by("number").values_list("number", flat=True)
        )
        end = Deal.of(hand, participants=self.participants)
        dealt = replace(end, ending="", winner=None, stand_ins=(None,) * hand.players)
        self.steps = list(accumulate(self.moves, Deal.after, initial=dealt))
        self.steps[-1] = replace(end, state=self.steps[-1].state)

    def table_at(self, number: int) -> Snapshot:
        """The table as it was for this hand, whoever sits there now."""
        row = self.hand.table
        return Snapshot(
            id=row.pk,
            address=row.address,
            kind=Kind(row.kind),
            status=Status.OVER,
            rules=self.hand.rules,
            revision=number,
            active_at=self.hand.dealt_at,
            players=tuple(map(Player.who_played, self.participants)),
            deal=self.steps[number],
        )

    def page(self, guest: Guest, number: int) -> dict[str, Any]:
        """The table once that many moves have been played."""
        number = max(0, min(number, len(self.moves)))
        seen = Viewpoint(self.table_at(number), guest, replaying=True)
        decisions = {
            n: (step.state.view(seen.reader), move)
            for n, (step, move) in enumerate(zip(self.steps, self.moves, strict=False))
            if step.state.mover == seen.reader and n not in self.by_stand_in
        }
        notes = coach.notes(self.hand.address, decisions)
        history = self.steps[-1].state.view(seen.reader).history
        log = [
            {
                "number": n,
                "text": story.line(seen, list(events)),
                "note": notes.get(n - 1),
                "by_stand_in": n - 1 in self.by_stand_in,
            }
            for n, events in groupby(history, key=lambda event: event.move)
        ]
        facts = {"version": str(number), "total": str(len(self.moves)), "status": "over"}
        stock = region("replay/stock.html", cards=seen.deal.state.stock)
        return {
            **draw_hand(seen, "replay/page.html", facts, {"open_stock": stock}).context,
            "address": self.hand.address,
            "rules": self.hand.rules,
            "target": self.hand.target,
            "number": number,
            "total": len(self.moves),
            "log": log,
            "coached": seen.me is not None,
            "notes": notes,
            "note": notes.get(number),
            "mattered": [(n, note) for n, note in notes.items() if note["mattered"]],
            "table_address": seen.table.address if seen.me else "",
        }

    def record(self) -> dict[str, Any]:
        """The hand as it is downloaded; docs/engine.md describes it. Player 0 leads."""
        end, rules = self.steps[-1], self.hand.rules
        record: dict[str, Any] = {
            "version": 2,
            "rules": asdict(rules),
            "deck": self.hand.deck,
            "moves": [
                [step.state.mover, str(move)]
                for step, move in zip(self.steps, self.moves, strict=False)
            ],
            "winner": None if end.winner is None else end.player_at(end.winner),
            "ending": end.ending,
            "salt": self.hand.salt,
        }
        if self.by_stand_in or rules != HouseRules(rules.hand_size, rules.card_shark, rules.cambio):
            return {**record, "stand_in_moves": self.by_stand_in}
        first_rules = {key: record["rules"][key] for key in ("hand_size", "card_shark", "cambio")}
        return {**record, "version": 1, "rules": first_rules}
