from django.urls import include, path

from .guests import preferences

urlpatterns = [
    path("", include("games.practice.urls")),
    path("", include("games.records.urls")),
    path("", include("games.replays.urls")),
    path("", include("games.rooms.urls")),
    path("preferences/", preferences.preferences, name="preferences"),
    path("preferences/large-print/", preferences.large_print, name="large-print"),
]
