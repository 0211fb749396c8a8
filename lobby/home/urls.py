from django.urls import path

from . import views

urlpatterns = [
    path("", views.home, name="home"),
    path("choices/", views.save_choices, name="choices"),
    path("play/computer/", views.play_computer, name="play-computer"),
    path("play/match/", views.play_stranger, name="find-match"),
    path("play/friend/", views.host_table, name="host"),
    path("play/anyone/", views.host_table, {"listed": True}, name="host-listed"),
]
