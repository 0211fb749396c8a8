from importlib import import_module

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        """Import the module that listens to tables/events.py."""
        import_module("games.practice.daily")
