from django.urls import path

from . import exports, views

urlpatterns = [
    path("", views.new, name="tournaments"),
    path("<slug:address>/", views.page, name="tournament"),
    path("<slug:address>/screen/", views.screen, name="tournament-screen"),
    path("<slug:address>/results.csv", exports.spreadsheet, name="tournament-spreadsheet"),
    path("<slug:address>/picture.jpg", exports.picture, name="tournament-picture"),
]
