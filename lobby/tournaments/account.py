"""An entrant's own account of each round: what they scored, and why they scored no more."""

from typing import NamedTuple

from .models import EntryState, Outcome
from .scoreboard import Entry, Scoreboard


class RoundTold(NamedTuple):
    number: int
    opponent: str = ""  # empty if they had no table
    points: int = 0
    outcomes: str = ""  # an `Outcome` for each hand
    absence: str = ""  # with no table, the `EntryState` that they were in when it was paired

    @property
    def counts(self) -> dict[str, int]:
        return {outcome.name.lower(): self.outcomes.count(outcome) for outcome in Outcome}

    @property
    def missed_call(self) -> bool:
        return not self.opponent and self.absence == EntryState.IN

    @property
    def missed_hands(self) -> bool:
        return Outcome.STAND_IN in self.outcomes or Outcome.ABSENT in self.outcomes

    @property
    def ends_away(self) -> bool:
        return self.outcomes.endswith((Outcome.STAND_IN, Outcome.ABSENT))


def account_of(scoreboard: Scoreboard, row: Entry) -> tuple[RoundTold, ...]:
    """Each round so far, apart from one in which their first hand is still being played."""
    played = {game.round: game for game in scoreboard.games_of.get(row.id, ())}
    told = []
    for number in range(1, scoreboard.tournament.round + 1):
        if (game := played.get(number)) is None:
            told.append(RoundTold(number, absence=row.absences.get(str(number), "")))
        elif game.played or not game.is_open:
            side = int(row.id == game.meeting.second)
            opponent = scoreboard.name_of(game.meeting.opponent_of(row.id))
            points = (game.meeting.first_points, game.meeting.second_points)[side]
            told.append(RoundTold(number, opponent, points, game.outcomes[side]))
    return tuple(told)


def just_missed(account: tuple[RoundTold, ...]) -> RoundTold | None:
    """The latest of those rounds, if being away cost the entrant any of it."""
    return next((last for last in account[-1:] if last.missed_call or last.missed_hands), None)
