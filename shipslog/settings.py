"""Settings, read from the environment. Importing them writes nothing."""

import gc
import secrets
from datetime import timedelta
from pathlib import Path

import environ
import platformdirs
from csp.constants import NONE, SELF

from shipslog import __version__, environment

# Every process reads this file early. At the usual 700, collecting is a sixth of its start-up.
gc.set_threshold(10_000)

env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent

DATA_DIR = (
    environment.folder("SHIPSLOG_DATA_DIR")
    or platformdirs.user_data_path("shipslog", False).resolve()
)
BACKUP_DIR = environment.folder("SHIPSLOG_BACKUP_DIR")
BACKUP_MEGABYTES = environment.count("SHIPSLOG_BACKUP_MEGABYTES", default=2000)
MEDIA_ROOT = DATA_DIR / "media"
SECRET_KEY_FILE = DATA_DIR / "secret_key"
# A fresh key is written to the file by the first command that needs the data folder.
SECRET_KEY = (
    environment.verbatim("SHIPSLOG_SECRET_KEY")
    or environment.stored_key(SECRET_KEY_FILE)
    or secrets.token_urlsafe(50)
)
DEBUG = environment.switch("SHIPSLOG_DEBUG", default=False)
REDIS_URL = environment.redis_url("REDIS_URL")
ADMIN_USER = environment.verbatim("SHIPSLOG_ADMIN_USER").strip()
ADMIN_PASSWORD: str = environment.verbatim("SHIPSLOG_ADMIN_PASSWORD")

INSTALLED_APPS = [
    "shipslog",
    "receipts",
    "campaigns",
    "ships",
    "hazards",
    "charts",
    "voyages",
    "cargo",
    "recaps",
    "people",
    "aims",
    "others",
    "ports",
    "webhooks",
    "api",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "csp",
    "django_htmx",
]
# None of these touches the database until a view asks for the session or the user.
MIDDLEWARE = [
    "shipslog.compression.GZipText",
    "shipslog.middleware.forbid_rewriting",
    "django.middleware.security.SecurityMiddleware",
    "shipslog.assets.cache_by_content",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "shipslog.middleware.keep_private",
    "shipslog.middleware.mark_replies",
    "api.cors.AllowAnyOrigin",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "shipslog.text_order.keep_sentences_in_order",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "shipslog.middleware.refuse_large_bodies",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
    "shipslog.huge_numbers.NotInAddresses",
    "receipts.middleware.WriteOnce",
]
ROOT_URLCONF = "shipslog.urls"
WSGI_APPLICATION = "shipslog.wsgi.application"
# Less than the time after which proxies and tunnels give up on a silent request.
POLL_HOLD_SECONDS = 25
BODY_SILENCE_SECONDS = 30

# Storage

DATABASES = {"default": environment.database(env.str("DATABASE_URL", ""), DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 1000},
    }
}
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["receipts.tokens"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "shipslog.autobackup.views.standing",
            ],
        },
    },
]
FORM_RENDERER = "shipslog.forms.HouseStyle"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "shipslog.assets.DigestStorage"},
}
WHITENOISE_USE_FINDERS = True
LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
USE_I18N = False

# Addresses

PUBLIC_URL = environment.origin("SHIPSLOG_PUBLIC_URL")
# `serve --lan` sets this for the processes that it starts; the likeliest address comes first.
LAN_URLS: list[str] = env.list("SHIPSLOG_LAN_URLS", default=[])
CSRF_TRUSTED_ORIGINS = [url for url in (PUBLIC_URL, *LAN_URLS) if url]
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *map(environment.host, CSRF_TRUSTED_ORIGINS)]

# Every webhook is called here, whatever host its pasted address named.
DISCORD_API = environment.base_url("SHIPSLOG_DISCORD_API", default="https://discord.com/api")
# The form that Discord requires. Shipslog has no home page to name.
USER_AGENT = f"DiscordBot (shipslog, {__version__})"

# Shipslog speaks no TLS itself, so an https address means that a proxy stands in front.
PUBLIC_HTTPS = PUBLIC_URL.startswith("https://")
PROXIES = environment.count("SHIPSLOG_PROXIES", default=int(PUBLIC_HTTPS))
if PROXIES:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
HTTPS_ONLY = PUBLIC_HTTPS and environment.switch("SHIPSLOG_HTTPS_ONLY", default=True)
if HTTPS_ONLY:
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    # Browsers ignore this header on a plain-HTTP network address, and log an error about it.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

# Safety

# Under "no-referrer" a plain form would fail the CSRF check.
SECURE_REFERRER_POLICY = "same-origin"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
CSRF_FAILURE_VIEW = "shipslog.views.stale_form"

LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "login"
# Tables meet every few weeks, and nobody should be signed out in the middle of a storm.
SESSION_COOKIE_AGE = 180 * 24 * 60 * 60
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "shipslog.network.client_address"
AXES_LOCKOUT_TEMPLATE = "429.html"
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
# "next" may hold an invitation's link.
AXES_SENSITIVE_PARAMETERS = ["next"]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "discreet": {
            "class": "shipslog.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        # It warns of undecodable characters in a file that is only empty.
        "bs4.dammit": {"level": "ERROR"},
        "django": {"handlers": [], "level": "WARNING"},
        # A refused form or a stale tab is ordinary play.
        "django.request": {"level": "ERROR"},
        # The 400 page says what to set; scanners would fill the log with this.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        "django.server": {"handlers": [], "level": "ERROR", "propagate": True},
        # Below this it logs the address of each request.
        "httpx": {"level": "WARNING"},
    },
}
