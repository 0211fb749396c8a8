from django.urls import path

from . import views

urlpatterns = [
    path("r/<slug:slug>/", views.replay_page, name="replay"),
    path("r/<slug:slug>/steps/", views.steps, name="replay-steps"),
    path("r/<slug:slug>/hand.json", views.download, name="download"),
    path("r/<slug:slug>/again/", views.try_again, name="try-again"),
    path("m/<slug:link>/<slug:slug>/", views.replay_page, name="linked-replay"),
    path("m/<slug:link>/<slug:slug>/steps/", views.steps),
]
