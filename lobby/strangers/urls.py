from django.urls import path

from . import views

urlpatterns = [
    path("t/<slug:slug>/join/", views.join_listed, name="join-listed"),
    path("t/<slug:slug>/accept/", views.accept, name="accept"),
    path("t/<slug:slug>/decline/", views.decline, name="decline"),
]
