"""A won match's page, and its picture for a chat's preview. Neither gives a way into its room."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games import links
from games.board import endings
from games.board.endings import path_of_match, share_of
from games.deck.poster import Poster, Sitter
from games.guests.identity import stored_guest_of
from games.previews import picture_of
from games.tables import match_links
from games.tables.models import HandRow, MatchLink

from .matches import Match, last_hand_of
from .members import check_may_replay, is_member


def _find(request: HttpRequest, slug: str, link: str) -> Match:
    """By a link, under the names that it holds; or by any of its hands, under aliases."""
    guest_id = guest.pk if (guest := stored_guest_of(request)) else ""
    if link:
        row = get_object_or_404(MatchLink.objects.select_related("hand__table"), slug=link)
        found = Match(row.hand, match_links.read(row))
    elif last := last_hand_of(get_object_or_404(HandRow, slug=slug), guest_id):
        found = Match(last)
    else:
        raise Http404
    check_may_replay(found.last, guest_id)
    return found


@require_safe
def match(request: HttpRequest, slug: str = "", link: str = "") -> HttpResponse:
    """Everyone is shown the same names, so that a member can see what they are about to send."""
    found, guest = _find(request, slug, link), stored_guest_of(request)
    last = found.last
    share = share_of(found.players, last.slug, found.link)
    context = {
        "match": found,
        "headline": endings.match_headline(found.ranked[0].name, is_reader=False),
        "hands": found.hands(),
        "share": share,
        "link": links.to_send(request, share.path),
        "picture": request.build_absolute_uri(f"{share.path}picture.jpg"),
    }
    if guest and is_member(last.table_id, guest.pk):
        other = None if found.link else match_links.latest(last.pk)
        context["table_slug"] = last.table.slug
        context["other_path"] = path_of_match(last.slug, other) if found.link or other else ""
    return render(request, "match/page.html", context)


@require_safe
def picture(request: HttpRequest, slug: str = "", link: str = "") -> HttpResponse:
    sitters = tuple(
        Sitter(each.name, each.portrait, each.beans, _("Computer") if each.someone.level else "")
        for each in _find(request, slug, link).ranked
    )
    return picture_of(request, Poster(_("A match of Conquián"), sitters))
