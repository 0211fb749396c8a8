from django.urls import path

from . import views

urlpatterns = [path("t/<slug:slug>/handovers/", views.of_room, name="room-handovers")]
