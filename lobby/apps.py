from importlib import import_module

from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "lobby"

    def ready(self) -> None:
        """Import the modules that listen to games/tables/events.py."""
        import_module("lobby.handovers.room")
        import_module("lobby.strangers.searches")
        import_module("lobby.tournaments.entrants")
        import_module("lobby.tournaments.moving")
        import_module("lobby.tournaments.scoring")
