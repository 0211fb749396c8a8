"""Beans add up, and change only as the rules say.

A ledger works out each table's score from who was dealt in and who won. It never reads a stored
score, pot or match, except to compare.
"""

from collections import Counter

from games.tables.models import WAITING

from .rows import RULES, participants

FORGOTTEN = "forgotten"


def owner_of(row):
    return row.guest_id or row.level or FORGOTTEN


def rules_of(row):
    return [getattr(row, name) for name in RULES]


class Ledger:
    """One table's score. `owners` and `beans` go by position in the latest hand."""

    def __init__(self, reached):
        self.reached = reached
        self.owners, self.beans, self.rules = [], [], None
        self.hand, self.pot, self.target = 0, 0, 0
        self.hands_in_match = 0
        self.is_in_play = self.is_pot_taken = self.is_match_won = False

    def follow(self, step, before, table):
        self._follow_owners(step, before, table)
        if table.hand and table.hand.number != self.hand:
            assert table.hand.number == self.hand + 1
            assert not self.is_in_play, "A hand was dealt before the last had ended."
            self._deal(table)
        if self.is_in_play and table.hand.ending:
            self._end(table.hand)

    def _follow_owners(self, step, before, table):
        """Beans go with a guest who is merged, and to the computer when strangers play on."""
        if step.refusal:
            return
        plays_on = (before.stage, table.stage) == ("over", "playing")
        if step.verb == "merge" and step.heir not in self.owners:
            self._rename(step.guest, step.heir)
        elif step.verb in ("merge", "forget"):
            self._rename(step.guest, FORGOTTEN)
        elif step.verb == "remove" and table.stage == "playing":
            self.owners = [owner_of(seat) for seat in table.seats]
        elif before.kind == "listed" and plays_on:
            pairs = zip(table.seats, self.owners, strict=True)
            self.owners = [seat.level or owner for seat, owner in pairs]

    def _rename(self, old, new):
        self.owners = [new if owner == old else owner for owner in self.owners]

    @property
    def has_beans_in_pot(self):
        return bool(self.target) and not self.is_pot_taken

    def would_carry_on(self, table):
        """Whether a deal now would keep the score: the same players, rules and match."""
        is_same = Counter(map(owner_of, table.seats)) == Counter(self.owners)
        return is_same and rules_of(table) == self.rules and not self.is_match_won

    def _held_by(self, seats):
        """Each seat's beans. Namesakes, such as two easy computers, keep their order."""
        held = list(zip(self.owners, self.beans, strict=True))
        for seat in seats:
            entry = next((each for each in held if each[0] == owner_of(seat)), None)
            yield held.pop(held.index(entry))[1] if entry else 0

    def _deal(self, table):
        hand, rows = table.hand, participants(table.hand)
        assert list(map(owner_of, rows)) == list(map(owner_of, table.seats))
        if self.would_carry_on(table):
            self.beans = list(self._held_by(table.seats))
            self.pot = self.pot + 1 if hand.target and not self.is_pot_taken else 1
            self.hands_in_match += 1
            self.reached["a score carried on"] += any(self.beans)
            self.reached["a pot carried on"] += self.pot > 1
        else:
            self.reached["a score started again"] += any(self.beans)
            self.beans, self.pot, self.hands_in_match = [0] * len(rows), 1, 1
        self.owners, self.rules = list(map(owner_of, rows)), rules_of(hand)
        self.hand, self.target = hand.number, hand.target
        self.is_in_play, self.is_pot_taken, self.is_match_won = True, False, False
        dealt_with, due = ([row.score for row in rows], hand.pot), (self.beans, self.pot)
        assert dealt_with == due, f"The beans and the pot are {dealt_with}, and should be {due}."

    def _end(self, hand):
        rows, self.is_in_play = participants(hand), False
        if hand.winner is not None and not rows[hand.winner].stand_in:
            self.beans[hand.winner] += self.pot
            self.is_pot_taken = True
            self.is_match_won = 0 < self.target <= self.beans[hand.winner]
        stored = [row.score for row in rows]
        assert stored == self.beans, f"The score is {stored}, and should be {self.beans}."
        assert sum(row.won_match for row in rows) == self.is_match_won
        if self.target:  # each hand puts in one bean, which is in the pot until someone wins it
            assert sum(stored) + (0 if self.is_pot_taken else hand.pot) == self.hands_in_match
        self.reached["a match won"] += self.is_match_won
        self.reached[f"a hand {hand.ending}"] += 1

    def check_board(self, table, board):
        if table.stage in ("playing", "over"):
            assert board.scores == dict(enumerate(self.beans))
            assert board.pot == self.pot or not (self.is_in_play and self.target)
        elif table.stage in WAITING:
            positions = [seat.position for seat in table.seats]
            assert board.scores == dict(zip(positions, self._held_by(table.seats), strict=True))
            if "deal" in board.buttons:
                is_at_stake = (any(self.beans) or self.has_beans_in_pot) and not self.is_match_won
                must_ask = is_at_stake and not self.would_carry_on(table)
                assert board.offers("confirm-deal") == must_ask
