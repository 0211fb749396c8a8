from django.urls import path

from . import views

urlpatterns = [
    path("r/<slug:slug>/match/", views.match, name="match"),
    path("r/<slug:slug>/match/picture.jpg", views.picture),
    path("m/<slug:link>/", views.match, name="linked-match"),
    path("m/<slug:link>/picture.jpg", views.picture),
]
