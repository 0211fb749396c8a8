from django.urls import path

from . import views

urlpatterns = [
    path("t/<slug:slug>/", views.table, name="table"),
    path("t/<slug:slug>/cancel/", views.cancel, name="cancel"),
    path("t/<slug:slug>/name/", views.introduce, name="introduce"),
    path("t/<slug:slug>/rules/", views.change_rules, name="change-rules"),
]
