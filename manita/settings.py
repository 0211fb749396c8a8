"""The one settings file. It needs no environment; docs/hosting.md lists what it can read."""

import os

from . import environment

DATA_DIR = environment.data_dir()
DEBUG = os.environ.get("MANITA_DEBUG") == "1"
SECRET_KEY = os.environ.get("MANITA_SECRET_KEY") or environment.secret_key(DATA_DIR)
ALLOWED_HOSTS = ["*"]  # a phone reaches a home server by whatever address the network gave it

INSTALLED_APPS = ["daphne", "django.contrib.staticfiles", "games", "lobby"]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "manita.middleware.strict_headers",
    "manita.middleware.LanguageMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "games.guests.guest_middleware",
    "manita.errors.RefusalMiddleware",
]
ROOT_URLCONF = "manita.urls"
ASGI_APPLICATION = "manita.asgi.application"

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

if REDIS_URL := os.environ.get("REDIS_URL"):
    # The list-based RedisChannelLayer drops idle sockets and bursts; this one does neither.
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL]},
        }
    }
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "manita.layer.LocalChannelLayer"}}

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [environment.bundled("templates")],
        "OPTIONS": {
            "context_processors": ["django.template.context_processors.request"],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "games.templatetags.pictures",
            ],
        },
    }
]

# The address changes with the files, so browsers may keep them for good.
STATICFILES_DIRS = [environment.bundled("static")]
STATIC_VERSION = environment.fingerprint(STATICFILES_DIRS[0])
STATIC_URL = f"/static/{STATIC_VERSION}/"

LANGUAGE_CODE = "en"
LANGUAGES = [("es", "Español"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 400 * 24 * 3600
LOCALE_PATHS = [environment.PACKAGE / "locale"]
TIME_ZONE = "UTC"

CSRF_FAILURE_VIEW = "manita.errors.csrf_failure"
CSRF_COOKIE_HTTPONLY = True
SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers complain of it over plain HTTP

COMPUTER_PAUSE = 0.9  # seconds: long enough to follow each step, whatever the computer holds

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
