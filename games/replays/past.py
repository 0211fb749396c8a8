"""A finished hand, as it stood after each move."""

from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any, NamedTuple

from games.conquian import Move, parse_move
from games.tables.hand import Hand
from games.tables.models import HandRow, Participant, StandIn


class Past(NamedTuple):
    moves: tuple[Move, ...]
    steps: tuple[Hand, ...]  # `steps[n]` is the hand once n moves have been played
    by_stand_in: tuple[int, ...]  # indexes of `moves`


@lru_cache(maxsize=64)  # it never changes, and its reader asks again at every step
def past(slug: str) -> Past:
    hand_row = HandRow.objects.exclude(ending="").get(slug=slug)
    participants = list(hand_row.participants.order_by("position"))
    rows = list(hand_row.moves.order_by("number"))
    end = Hand.of(hand_row, participants=participants)
    moves = tuple(parse_move(row.notation) for row in rows)
    hand, away, steps = replace(end, ending="", winner=None), set[int](), []
    for row, move in zip(rows, moves, strict=True):
        steps.append(replace(hand, stand_ins=_stand_ins(participants, away, row.number)))
        mover = {hand.position_of(hand.state.mover)}
        hand, away = hand.after(move), away | mover if row.by_stand_in else away - mover
    steps.append(replace(end, state=hand.state))
    by_stand_in = tuple(row.number for row in rows if row.by_stand_in)
    return Past(moves, tuple(steps), by_stand_in)


def _stand_ins(rows: list[Participant], away: set[int], number: int) -> tuple[StandIn | None, ...]:
    """Only moves record that someone was away, so that lasts until the next move of their own."""

    def why(row: Participant) -> StandIn | None:
        if row.out_at is not None and row.out_at <= number:
            return StandIn.OUT
        return StandIn.AWAY if row.position in away else None

    return tuple(map(why, rows))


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
