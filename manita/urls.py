from django.conf.urls.i18n import i18n_patterns
from django.contrib.sitemaps.views import sitemap
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import include, path
from django.views.generic import TemplateView

from lobby.guides.views import PublicPages
from lobby.urls import translated_patterns

from .pages import errors, script_errors, web_app

urlpatterns = [
    path("", include("lobby.urls")),
    path("", include("games.urls")),
    *i18n_patterns(path("", include((translated_patterns, "translated")))),
    path("sitemap.xml", sitemap, {"sitemaps": {"pages": PublicPages}}, name="sitemap"),
    path("manifest.webmanifest", web_app.manifest, name="manifest"),
    path("robots.txt", TemplateView.as_view(template_name="robots.txt", content_type="text/plain")),
    path("service-worker.js", web_app.service_worker, name="service-worker"),
    path("script-errors/", script_errors.report, name="script-errors"),
    path("favicon.ico", lambda request: redirect(static("brand/favicon.ico"))),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
