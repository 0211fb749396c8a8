"""A hand from where one reader sits, and the ways to take a card that are suggested to them."""

from typing import TypeVar

from games.conquian import Act, Card, Event, Layout, Phase, View
from games.conquian.melds import cards_in, count_broken
from games.guests.models import Guest, Sort
from games.tables.attendance import Attendance
from games.tables.models import StandIn
from games.tables.table import Player, Table
from games.text.narration import since_last_act

T = TypeVar("T")
MOST_SUGGESTED = 5
MAY_PASS = (Phase.TURNED, Phase.OFFERED)


class Viewpoint:
    """Someone with no seat sees the table from the first seat, without its cards."""

    def __init__(
        self,
        table: Table,
        guest: Guest,
        attendance: Attendance | None = None,
        *,
        replaying: bool = False,
    ) -> None:
        assert table.hand
        self.table, self.hand, self.guest, self.attendance = table, table.hand, guest, attendance
        self.me = table.player_for(guest.pk)
        self.among_friends = table.member(guest.pk) is not None
        self.seats = _starting_at(table.players, self.me.position if self.me else 0)
        self.seat_names = table.names(among_friends=self.among_friends)

        # From here on, players are numbered as the engine numbers them.
        self.reader = self.index(self.me) if self.me else None
        self.view = view = self.hand.state.view(self.reader)
        self.winner = None if self.hand.winner is None else self.hand.player_at(self.hand.winner)
        self.names = _starting_at(self.seat_names, self.hand.leader)
        self.recent = since_last_act(view)
        self.has_had_stand_in = bool(self.hand.stand_in_moves) or any(self.hand.stand_ins)

        self.replaying = replaying
        self.over = bool(self.hand.ending)
        self.face_up = self.over or self.replaying
        self.stand_in = self.hand.stand_ins[self.me.position] if self.me else None
        self.plan = self.hand.plans[self.me.position] if self.me else None
        self.playing = self.me is not None and not self.face_up and not self.stand_in
        self.choosing = table.awaited if view.phase is Phase.CAMBIO else []
        self.my_move = self.playing and (view.my_move or self.me in self.choosing)
        self.ways = suggest(view) if self.my_move else []
        self.is_no_use = self.my_move and view.phase in MAY_PASS and not self.ways
        self.learning = table.policy.scripted and self.me is not None and not self.replaying
        self.practising = self.playing and table.is_solo
        self.remedy = self._remedy(attendance) if attendance and not self.my_move else ""

    def _remedy(self, attendance: Attendance) -> str:
        """The `do` by which this reader can get a stalled hand moving, if there is one."""
        if self.me is None:
            return "end-hand" if attendance.deserted and self.among_friends else ""
        if self.stand_in is StandIn.AWAY:
            return ""  # they are offered their own cards first
        if self.me.position in attendance.claimants:
            return "claim"
        return "stand-in" if attendance.missed else ""

    def credited(self, event: Event) -> Event:
        """The event, as a stand-in's if one did it. Stand-ins are numbered after the players."""
        hand = self.hand
        if event.act is Act.TURN:  # whoever turns a card makes the move after it
            is_next = (
                event.move == hand.turn.number and hand.stand_ins[hand.position_of(event.player)]
            )
            stood_in = is_next or event.move in hand.stand_in_moves
        else:
            stood_in = event.act is not Act.RECEIVE and event.move - 1 in hand.stand_in_moves
        return event._replace(player=event.player + len(self.names)) if stood_in else event

    def index(self, player: Player) -> int:
        return self.hand.player_at(player.position)

    def name(self, player: Player) -> str:
        return self.seat_names[player.position]

    def portrait(self, player: Player) -> str:
        return player.pictured(self.table.kind, among_friends=self.among_friends)

    def cards_of(self, player: Player) -> tuple[Card, ...]:
        """Cards outside the view are read only once they are face up: here, and in needed.py."""
        if self.face_up:
            cards = self.hand.state.hands[self.index(player)]
        else:
            cards = self.view.hand if player is self.me else ()
        by_number = self.guest.sort == Sort.NUMBER
        return tuple(sorted(cards, key=lambda card: card.number)) if by_number else cards


def _starting_at(items: tuple[T, ...], first: int) -> tuple[T, ...]:
    return items[first:] + items[:first]


def suggest(view: View) -> list[Layout]:
    """Suggest one layout for each meld that the centre card could join.

    A winning layout comes first. Otherwise the one with the fewest cards is preferred.
    """
    layouts = view.layouts()
    if not layouts:
        return []
    assert view.player is not None
    lying = view.tables[view.player]

    def effort(layout: Layout) -> tuple[bool, int, int, int]:
        size = len(cards_in(layout))
        return size < view.rules.goal, size, count_broken(lying, layout), len(layout)

    ways: dict[object, Layout] = {}
    for layout in sorted(layouts, key=effort):
        ways.setdefault(next(meld for meld in layout if view.centre in meld), layout)
    return list(ways.values())[:MOST_SUGGESTED]
