from django.urls import path

from . import views

urlpatterns = [
    path("lesson/", views.first_lesson, name="lesson"),
    path("daily/", views.daily_page, name="daily"),
    path("puzzles/", views.next_puzzle, name="puzzles"),
    path("puzzles/<slug:address>/", views.puzzle, name="puzzle"),
]
