from django.urls import path

from . import exports, views

urlpatterns = [
    path("", views.new, name="tournaments"),
    path("<slug:slug>/", views.page, name="tournament"),
    path("<slug:slug>/screen/", views.screen, name="tournament-screen"),
    path("<slug:slug>/results.csv", exports.spreadsheet, name="tournament-spreadsheet"),
    path("<slug:slug>/picture.jpg", exports.picture, name="tournament-picture"),
]
