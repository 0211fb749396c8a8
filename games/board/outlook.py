"""A table from where one reader sits."""

from django.utils import timezone

from games.conquian import Card
from games.models import Guest, Kind
from games.tables.presence import Presence
from games.tables.snapshot import Player, Snapshot

from .suggestions import suggest


class Outlook:
    """The reader's side is `near`. A watcher looks over the host's shoulder, at no cards."""

    def __init__(
        self, table: Snapshot, guest: Guest, stays: Presence, *, replaying: bool = False
    ) -> None:
        assert table.deal
        self.table, self.deal, self.guest, self.stays = table, table.deal, guest, stays
        self.now = timezone.now()
        self.me = table.player_for(guest.pk)
        self.near = self.me or table.players[0]
        self.far = table.opponent_of(self.near)

        # From here on, players are numbered as the engine numbers them.
        self.reader = self.index(self.near) if self.me else None
        self.view = self.deal.state.view(self.reader)
        self.winner = None if self.deal.winner is None else self.deal.player_at(self.deal.winner)
        seats = (table.players[self.deal.position_of(player)] for player in (0, 1))
        self.names = tuple(seat.called(table.kind, among_friends=bool(self.me)) for seat in seats)
        played = self.deal.state.moves_played
        self.last_move = tuple(event for event in self.view.history[-4:] if event.move == played)

        self.replaying = replaying
        self.over = bool(self.deal.ending)
        self.face_up = self.over or replaying
        self.playing = self.me is not None and not self.face_up
        self.my_move = self.playing and self.view.my_move
        self.ways = suggest(self.view) if self.my_move else []
        self.learning = table.kind == Kind.LESSON and self.me is not None and not replaying
        self.practising = table.kind == Kind.COMPUTER and self.playing

    def index(self, player: Player) -> int:
        return self.deal.player_at(player.position)

    def name(self, player: Player) -> str:
        return self.names[self.index(player)]

    def hand(self, player: Player) -> tuple[Card, ...]:
        """The one place where cards outside the view are read: once they are face up."""
        if self.face_up:
            return self.deal.state.hands[self.index(player)]
        return self.view.hand if player is self.me else ()
