from django.urls import include, path
from django.utils.translation import gettext_lazy as _

from .views import (
    daily,
    guides,
    home,
    inviting,
    joining,
    naming,
    opening,
    retrying,
    signing_in,
    waiting,
)

urlpatterns = [
    path("", home.home, name="home"),
    path("choices/", home.save_choices, name="choices"),
    path("name/", naming.rename, name="rename"),
    path("play/computer/", opening.play_computer, name="play-computer"),
    path("play/match/", opening.find_match, name="find-match"),
    path("play/friend/", opening.host, name="host"),
    path("play/anyone/", opening.host, {"listed": True}, name="host-listed"),
    path("daily/", daily.daily, name="daily"),
    path("lesson/", opening.lesson, name="lesson"),
    path("r/<slug:address>/again/", retrying.try_again, name="try-again"),
    path("t/<slug:address>/", waiting.table, name="table"),
    path("t/<slug:address>/cancel/", waiting.cancel, name="cancel"),
    path("t/<slug:address>/accept/", waiting.accept, name="accept"),
    path("t/<slug:address>/decline/", waiting.decline, name="decline"),
    path("t/<slug:address>/name/", waiting.introduce, name="introduce"),
    path("t/<slug:address>/rules/", waiting.change_rules, name="change-rules"),
    path("t/<slug:address>/link/", inviting.new_link, name="new-link"),
    path("t/<slug:address>/join/", joining.join_listed, name="join-listed"),
    path("j/", joining.enter_code, name="enter-code"),
    path("j/<str:code>/", joining.invitation, name="invitation"),
    path("me/link/", signing_in.my_link, name="my-link"),
    path("me/sign-out-others/", signing_in.sign_out_others, name="sign-out-others"),
    path("k/<slug:key>/", signing_in.use_link, name="sign-in"),
    path("tournaments/", include("lobby.tournaments.pages.urls")),
    path("rules/", guides.rules, name="rules"),
    path("faq/", guides.faq, name="faq"),
]

# The public pages again, under each language's prefix.
translated_patterns = [
    path("", home.home, name="home"),
    path(_("rules/"), guides.rules, name="rules"),
    path(_("faq/"), guides.faq, name="faq"),
]
