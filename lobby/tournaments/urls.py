from django.urls import path

from . import exports, views

urlpatterns = [
    path("", views.new, name="tournaments"),
    path("<slug:slug>/", views.page, name="tournament"),
    path("<slug:slug>/screen/", views.screen, name="tournament-screen"),
    path("<slug:slug>/handovers/", views.of_handovers, name="tournament-handovers"),
    path("<slug:slug>/results.xlsx", exports.workbook, name="tournament-workbook"),
    path("<slug:slug>/results.csv", exports.for_programs),
    path("<slug:slug>/picture.jpg", exports.picture, name="tournament-picture"),
]
