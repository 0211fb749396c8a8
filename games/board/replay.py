"""A finished hand, step by step and with every card face up."""

from dataclasses import replace
from itertools import accumulate, groupby
from typing import Any

from games.board import Outlook, spread, story
from games.computer import notes as coach
from games.models import PLAYERS, Guest, Hand
from games.tables.snapshot import Deal, load, moves_of
from games.text.parts import part

FORMAT = 1  # of a downloaded hand; docs/engine.md describes it
RULES = ("hand_size", "card_shark", "cambio")  # the house rules that this format holds


class Replay:
    def __init__(self, hand: Hand) -> None:
        assert hand.ending, "a hand in play has no replay"
        self.hand, self.moves = hand, moves_of(hand)
        dealt = replace(Deal.of(hand, hand.table.rules), ending="", winner=None)
        self.steps = list(accumulate(self.moves, Deal.after, initial=dealt))
        self.steps[-1] = replace(self.steps[-1], ending=hand.ending, winner=hand.winner)

    def page(self, guest: Guest, number: int) -> dict[str, Any]:
        """The table once that many moves have been played."""
        number = max(0, min(number, len(self.moves)))
        # The table may have gone on to another hand, of which nothing may show here.
        table = replace(load(pk=self.hand.table_id), score=(0,) * PLAYERS)
        seen = Outlook(replace(table, deal=self.steps[number]), guest, {}, replaying=True)
        decisions = {
            n: (step.state.view(seen.reader), move)
            for n, (step, move) in enumerate(zip(self.steps, self.moves, strict=False))
            if step.state.mover == seen.reader
        }
        notes = coach.notes(self.hand.address, decisions)
        history = self.steps[-1].state.view(seen.reader).history
        log = [
            {"number": n, "text": story.line(seen, tuple(events)), "note": (notes or {}).get(n - 1)}
            for n, events in groupby(history, key=lambda event: event.move)
        ]
        return {
            **spread(seen),
            "address": self.hand.address,
            "rules": table.rules,
            "number": number,
            "total": len(self.moves),
            "stock": part("replay/stock.html", cards=seen.deal.state.stock),
            "log": log,
            "seal": story.seal(seen),
            "coached": seen.me is not None,
            "notes": notes,
            "note": (notes or {}).get(number),
            "mattered": [(n, note) for n, note in (notes or {}).items() if note["mattered"]],
            "table_address": table.address if seen.me else "",
        }

    def record(self) -> dict[str, Any]:
        """The hand as it is downloaded. Its players are the engine's: 0 leads."""
        end = self.steps[-1]
        return {
            "version": FORMAT,
            "rules": {name: getattr(end.state.rules, name) for name in RULES},
            "deck": self.hand.deck,
            "moves": [
                [step.state.mover, str(move)]
                for step, move in zip(self.steps, self.moves, strict=False)
            ],
            "winner": None if end.winner is None else end.player_at(end.winner),
            "ending": end.ending,
            "salt": self.hand.salt,
        }
