from django.urls import include, path

from .guests import preferences

urlpatterns = [
    path("", include("games.practice.urls")),
    path("", include("games.records.urls")),
    path("", include("games.replays.urls")),
    path("", include("games.rooms.urls")),
    path("preferences/", preferences.preferences, name="preferences"),
    path("preferences/no-passing/", preferences.decline_passing, name="decline-passing"),
    path("preferences/large-print/", preferences.large_print, name="large-print"),
]
