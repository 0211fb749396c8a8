"""The one settings file. It needs no environment; docs/hosting.md lists what it can read."""

import os

from games import limits

from . import environment

DATA_DIR = environment.data_dir()
DEBUG = os.environ.get("MANITA_DEBUG") == "1"
SECRET_KEY = os.environ.get("MANITA_SECRET_KEY") or environment.secret_key(DATA_DIR)

PUBLIC_URL = environment.public_url()
HTTPS = bool(PUBLIC_URL and PUBLIC_URL.scheme == "https")
TRUSTED_PROXIES = environment.trusted_proxies()
# At home, a phone reaches the server by whatever IP the network gave it.
ALLOWED_HOSTS = [PUBLIC_URL.hostname if PUBLIC_URL else "*"]
CONTACT, SOURCE_URL = environment.contact(), environment.source_url()

INSTALLED_APPS = [
    "daphne",
    "django.contrib.humanize",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "django.forms",
    "games",
    "lobby",
]
MIDDLEWARE = [
    "django.middleware.gzip.GZipMiddleware",
    "manita.middleware.headers.strict_headers",
    "manita.middleware.links.mend_query",
    "manita.middleware.language.LanguageMiddleware",
    "manita.gateway.proxy.refuse_wrong_address",  # before the redirect to HTTPS
    "django.middleware.security.SecurityMiddleware",
    "manita.middleware.bodies.refuse_unreadable_bodies",
    "manita.middleware.bodies.clean_fields",
    "manita.middleware.links.mend_path",
    "django.middleware.common.CommonMiddleware",
    "manita.middleware.lost_cookies.give_scripts_no_identity",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "games.guests.identity.guest_middleware",
    "manita.middleware.form_limits.FormLimitsMiddleware",
    "manita.pages.errors.RefusalMiddleware",
]
ROOT_URLCONF = "manita.urls"
ASGI_APPLICATION = "manita.asgi.application"
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.LARGEST_BODY
DATA_UPLOAD_MAX_NUMBER_FIELDS = None  # sizes are bounded, and the error pages read the query too

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CHANNEL_LAYERS = {}  # one process needs none
if REDIS_URL := os.environ.get("REDIS_URL"):
    # The list-based RedisChannelLayer drops idle sockets and bursts; this one does neither.
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {
            "hosts": [{"address": REDIS_URL, "health_check_interval": 10}],
            # Pub/sub ignores Redis's database numbers, so sites that share one differ by this.
            "prefix": f"manita:{DATABASES['default']['NAME']}:",
        },
    }

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [environment.bundled("templates")],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
                "manita.pages.about.site",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "games.board.tags",  # after i18n, whose `translate` it replaces
                "games.records.link_offer",
                "games.records.naming",
                "lobby.guides.views",
                "lobby.handovers.cards",
                "lobby.notices.notice",
                "lobby.strangers.kept_seats",
                "lobby.tournaments.tags",
            ],
        },
    }
]
FORM_RENDERER = "games.forms.Renderer"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

STATICFILES_DIRS = [environment.bundled("static")]
STATIC_VERSION = environment.fingerprint(STATICFILES_DIRS[0])
STATIC_ROOT = DATA_DIR / "static" / STATIC_VERSION
STATIC_URL = "/static/"
STORAGES = {"staticfiles": {"BACKEND": "manita.gateway.static_files.Storage"}}
# An open page that differs in this reloads itself between hands.
RELEASE = STATIC_VERSION[:6] + environment.fingerprint(environment.bundled("templates"))[:6]

LANGUAGE_CODE = "en"
LANGUAGES = [("es", "Español"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 400 * 24 * 3600
LOCALE_PATHS = [environment.PACKAGE / "locale"]
TIME_ZONE = "UTC"

CSRF_FAILURE_VIEW = "manita.pages.errors.csrf_failure"
CSRF_COOKIE_HTTPONLY = True
CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
# These two checks ask for HSTS on subdomains and for preloading, which would bind other sites.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if HTTPS else 0
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None  # browsers complain over HTTP

COMPUTER_PAUSE = 0.9  # seconds: long enough to follow each step, whatever the computer holds

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"redacting": {} if DEBUG else {"()": "manita.server.logs.RedactingFormatter"}},
    "filters": {"repeats": {"()": "manita.server.logs.RepeatFilter"}},
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": "redacting",
            "filters": ["repeats"],
        }
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        **{name: {"level": "INFO"} for name in ("manita", "lobby", "games")},
        **{name: {"handlers": [], "level": "ERROR"} for name in ("django", "daphne")},
    },
}
