"""Which language a page is written in."""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.utils import translation


def chosen_language(request: HttpRequest) -> str | None:
    language = request.GET.get("lang")
    return language if language in dict(settings.LANGUAGES) else None


class LanguageMiddleware(LocaleMiddleware):
    """`?lang=es` switches any page, even an error page or one read with cookies blocked."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        if language := chosen_language(request):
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
