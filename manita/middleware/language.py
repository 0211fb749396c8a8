"""Which language a page is written in.

An address such as /es/reglas/ has its own. Any other follows the reader: the language that they
last chose, or else that of the link which brought them, or else their browser's.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.utils import translation

from games.links import SENT_IN


def chosen_language(request: HttpRequest) -> str | None:
    """The language that the reader chooses by this request, if they do.

    `?lang=es` switches any page, even an error page or one read with cookies blocked. Going on to
    or from a page in one language is a choice too. Arriving at one from another site is not, since
    that link may be somebody else's.
    """
    if (language := request.GET.get("lang")) in dict(settings.LANGUAGES):
        return language
    origin, _, path = request.headers.get("Referer", "").partition("//")[2].partition("/")
    is_opening_a_page = "text/html" in request.headers.get("Accept", "")
    if not (is_opening_a_page and origin == request.headers.get("Host")):
        return None
    language = _language_of(request.path) or _language_of(f"/{path}")
    return None if language == translation.get_language_from_request(request) else language


def senders_language(request: HttpRequest) -> str | None:
    """That of the page from which this link was sent, unless the reader already has one here.

    A chat app that fetches a preview has no cookies, and asks for a language of its own or none.
    """
    language = request.GET.get(SENT_IN, "")[:2].lower()
    has_own = settings.LANGUAGE_COOKIE_NAME in request.COOKIES
    return language if language in dict(settings.LANGUAGES) and not has_own else None


def _language_of(path: str) -> str | None:
    return translation.get_language_from_path(path)


class LanguageMiddleware(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        language = _language_of(request.path) or chosen_language(request)
        if language := language or senders_language(request):
            translation.activate(language)
            request.LANGUAGE_CODE = language

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        chosen = chosen_language(request)
        if language := chosen or senders_language(request):
            age = settings.LANGUAGE_COOKIE_AGE if chosen else None  # a link's is for one visit
            response.set_cookie(
                settings.LANGUAGE_COOKIE_NAME,
                language,
                max_age=age,
                secure=request.is_secure(),
                samesite="Lax",
            )
        return super().process_response(request, response)
