from django.urls import path

from .views import guides, home, joining, tables

urlpatterns = [
    path("", home.home, name="home"),
    path("name/", home.rename, name="rename"),
    path("play/computer/", tables.play_computer, name="play-computer"),
    path("play/match/", tables.find_match, name="find-match"),
    path("play/friend/", tables.host, name="host"),
    path("play/anyone/", tables.host, {"listed": True}, name="host-listed"),
    path("lesson/", tables.lesson, name="lesson"),
    path("t/<slug:address>/", tables.table, name="table"),
    path("t/<slug:address>/cancel/", tables.cancel, name="cancel"),
    path("t/<slug:address>/computer/", tables.seat_computer, name="seat-computer"),
    path("t/<slug:address>/join/", joining.join_listed, name="join-listed"),
    path("t/<slug:address>/move/", joining.issue_seat_link, name="issue-seat-link"),
    path("j/", joining.enter_code, name="enter-code"),
    path("j/<str:code>/", joining.invitation, name="invitation"),
    path("s/<slug:key>/", joining.seat_link, name="seat-link"),
    path("rules/", guides.rules, name="rules"),
    path("faq/", guides.faq, name="faq"),
]
