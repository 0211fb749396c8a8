"""A hand from where one reader sits."""

from typing import TypeVar

from games.computer import hints
from games.conquian import Act, Card, Event, Phase
from games.models import Guest, Sort, StandIn
from games.tables.moment import Moment
from games.tables.snapshot import Player, Snapshot
from games.text.narration import since_last_act

from .suggestions import suggest

T = TypeVar("T")


class Viewpoint:
    """Someone with no seat sees the table from the first seat, without its cards."""

    def __init__(
        self,
        table: Snapshot,
        guest: Guest,
        moment: Moment | None = None,
        *,
        replaying: bool = False,
    ) -> None:
        assert table.deal
        self.table, self.deal, self.guest, self.moment = table, table.deal, guest, moment
        self.me = table.player_for(guest.pk)
        self.among_friends = table.member(guest.pk) is not None
        self.seats = _from(table.players, self.me.position if self.me else 0)
        self.score = self.deal.score
        self.seat_names = table.names(among_friends=self.among_friends)

        # From here on, players are numbered as the engine numbers them.
        self.reader = self.index(self.me) if self.me else None
        self.view = view = self.deal.state.view(self.reader)
        self.winner = None if self.deal.winner is None else self.deal.player_at(self.deal.winner)
        self.names = _from(self.seat_names, self.deal.leader)
        self.recent = since_last_act(view)
        self.has_had_stand_in = bool(self.deal.stand_in_moves) or any(self.deal.stand_ins)
        self.last_take = next((e for e in reversed(view.history) if e.act is Act.TAKE), None)

        self.replaying = replaying
        self.over = bool(self.deal.ending)
        self.face_up = self.over or self.replaying
        self.stand_in = self.deal.stand_ins[self.me.position] if self.me else None
        self.plan = self.deal.plans[self.me.position] if self.me else None
        self.playing = self.me is not None and not self.face_up and not self.stand_in
        self.choosing = table.awaited if view.phase is Phase.CAMBIO else []
        self.my_move = self.playing and (view.my_move or self.me in self.choosing)
        self.ways = suggest(view) if self.my_move else []
        self.learning = table.policy.scripted and self.me is not None and not self.replaying
        self.practising = self.playing and hints.is_practice(table)
        self.remedy = self._remedy(moment) if moment and not self.my_move else ""
        self.has_hints = self.practising and table.policy.hints

    def _remedy(self, moment: Moment) -> str:
        """The `do` by which this reader can get a stalled hand moving, if there is one."""
        if self.me is None:
            return "end-hand" if moment.deserted and self.among_friends else ""
        if self.stand_in is StandIn.AWAY:
            return ""  # they are offered their own cards first
        if self.me.position in moment.claimants:
            return "claim"
        return "stand-in" if moment.missed else ""

    def credited(self, event: Event) -> Event:
        """The event, as a stand-in's if one did it. Stand-ins are numbered after the players."""
        deal = self.deal
        if event.act is Act.TURN:  # whoever turns a card makes the move after it
            is_next = (
                event.move == deal.turn.number and deal.stand_ins[deal.position_of(event.player)]
            )
            stood_in = is_next or event.move in deal.stand_in_moves
        else:
            stood_in = event.act is not Act.RECEIVE and event.move - 1 in deal.stand_in_moves
        return event._replace(player=event.player + len(self.names)) if stood_in else event

    def index(self, player: Player) -> int:
        return self.deal.player_at(player.position)

    def name(self, player: Player) -> str:
        return self.seat_names[player.position]

    def portrait(self, player: Player) -> str:
        return player.pictured(self.table.kind, among_friends=self.among_friends)

    def hand(self, player: Player) -> tuple[Card, ...]:
        """The one place where cards outside the view are read: once they are face up."""
        if self.face_up:
            cards = self.deal.state.hands[self.index(player)]
        else:
            cards = self.view.hand if player is self.me else ()
        by_number = self.guest.sort == Sort.NUMBER
        return tuple(sorted(cards, key=lambda card: card.number)) if by_number else cards


def _from(items: tuple[T, ...], first: int) -> tuple[T, ...]:
    return items[first:] + items[:first]
