from django.urls import path

from . import views

urlpatterns = [
    path("j/", views.enter_code, name="enter-code"),
    path("j/<str:code>/", views.invitation_page, name="invitation"),
    path("t/<slug:slug>/link/", views.new_link, name="new-link"),
]
