from django.urls import path

from .views import history, match, preferences, puzzles, replay

urlpatterns = [
    path("r/<slug:address>/", replay.replay, name="replay"),
    path("r/<slug:address>/steps/", replay.steps, name="replay-steps"),
    path("r/<slug:address>/hand.json", replay.download, name="download"),
    path("r/<slug:address>/match/", match.match, name="match"),
    path("r/<slug:address>/match/picture.jpg", match.picture),
    path("m/<slug:link>/", match.match, name="linked-match"),
    path("m/<slug:link>/picture.jpg", match.picture),
    path("m/<slug:link>/<slug:address>/", replay.replay, name="linked-replay"),
    path("m/<slug:link>/<slug:address>/steps/", replay.steps),
    path("me/", history.my_record, name="me"),
    path("me/hands/", history.my_hands, name="my-hands"),
    path("me/friends/", history.my_friends, name="my-friends"),
    path("me/forget/", history.forget, name="forget"),
    path("puzzles/", puzzles.next_puzzle, name="puzzles"),
    path("puzzles/<slug:address>/", puzzles.puzzle, name="puzzle"),
    path("preferences/", preferences.preferences, name="preferences"),
    path("preferences/large-print/", preferences.large_print, name="large-print"),
]
