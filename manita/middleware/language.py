"""Which language a page is written in.

An address such as /es/reglas/ has its own. Any other follows the reader: the language that they
last chose, or else their browser's.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.utils import translation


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


def _language_of(path: str) -> str | None:
    return translation.get_language_from_path(path)


class LanguageMiddleware(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        if language := _language_of(request.path) or chosen_language(request):
            translation.activate(language)
            request.LANGUAGE_CODE = language

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if language := chosen_language(request):
            response.set_cookie(
                settings.LANGUAGE_COOKIE_NAME,
                language,
                max_age=settings.LANGUAGE_COOKIE_AGE,
                secure=request.is_secure(),
                samesite="Lax",
            )
        return super().process_response(request, response)
