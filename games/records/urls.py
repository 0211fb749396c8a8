from django.urls import path

from . import views

urlpatterns = [
    path("me/", views.my_record, name="me"),
    path("me/hands/", views.my_hands, name="my-hands"),
    path("me/friends/", views.my_friends, name="my-friends"),
    path("me/forget/", views.forget_me, name="forget"),
    path("me/link/", views.my_link, name="my-link"),
    path("me/link/decline/", views.decline_link, name="decline-link"),
    path("me/sign-out-others/", views.sign_out_others, name="sign-out-others"),
    path("k/<slug:key>/", views.use_link, name="sign-in"),
    path("name/", views.change_name, name="rename"),
]
