from django.urls import include, path
from django.utils.translation import gettext_lazy as _

from .guides.views import faq, rules
from .home.views import home

urlpatterns = [
    path("", include("lobby.home.urls")),
    path("", include("lobby.waiting.urls")),
    path("", include("lobby.strangers.urls")),
    path("", include("lobby.invitations.urls")),
    path("", include("lobby.handovers.urls")),
    path("", include("lobby.notices.urls")),
    path("", include("lobby.guides.urls")),
    path("tournaments/", include("lobby.tournaments.urls")),
]

# The public pages again, under each language's prefix.
translated_patterns = [
    path("", home, name="home"),
    path(_("rules/"), rules, name="rules"),
    path(_("faq/"), faq, name="faq"),
]
