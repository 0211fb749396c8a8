"""Serving a result's picture, which a chat shows as the preview of its link."""

from hashlib import sha256

from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control

from games import limits
from games.deck.poster import Poster, draw

KEPT_SECONDS = 600  # by a browser: not long, since a guest who is forgotten must leave the picture

# A picture takes 100 KB. It is kept under what it shows, so it is never out of date.
_drawn = LocMemCache("previews", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 64}})


def picture_of(request: HttpRequest, poster: Poster) -> HttpResponse:
    """Anyone can miss a cache of any size, by asking for more pictures than it holds.

    So it is drawing that is limited. A picture that is already drawn is served to anyone.
    """
    key = sha256(repr(poster).encode()).hexdigest()
    if (picture := _drawn.get(key)) is None:
        limits.PICTURES_AN_IP.count(request.META["REMOTE_ADDR"])
        _drawn.set(key, picture := draw(poster))
    response = HttpResponse(picture, content_type="image/jpeg")
    patch_cache_control(response, private=True, max_age=KEPT_SECONDS)
    return response
