"""What the settings take from the machine: folders, the URL, proxies, the key, the database."""

import hashlib
import os
import re
import secrets
from contextlib import suppress
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from .storage.faults import explained
from .storage.files import drafts_in, keep_private, make_folder, move_into_place

PACKAGE = Path(__file__).resolve().parent
EMAIL = re.compile(r"(mailto:)?[^\s:/@<>]+@[^\s:/@<>]+")
SQLITE_LOG_BYTES = 4 * 2**20  # a write-ahead log longer than this is due a checkpoint


def bundled(name: str) -> Path:
    """A folder that lies inside the package once installed, and beside it in a checkout."""
    return PACKAGE / name if (PACKAGE / name).is_dir() else PACKAGE.parent / name


def fingerprint(folder: Path) -> str:
    """A short name that changes whenever a file in the folder does."""
    digest = hashlib.sha256()
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:8]


def data_dir() -> Path:
    folder = Path(os.environ.get("MANITA_DATA_DIR") or platformdirs.user_data_dir("manita"))
    folder = folder.expanduser().resolve()
    with suppress(OSError):
        make_folder(folder)
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise ImproperlyConfigured(f"Cannot write in {folder}. Set MANITA_DATA_DIR to a folder.")
    return folder


def secret_key(folder: Path) -> str:
    """The key kept in the data folder, made on first use and readable by its owner alone."""
    path = folder / "secret-key"
    if not path.exists():
        with explained(f"Cannot write in {folder}"), drafts_in(folder) as drafts:
            (draft := drafts / path.name).write_text(secrets.token_urlsafe(50))
            move_into_place(draft, path)
    keep_private(path)
    return path.read_text().strip()


def public_url() -> SplitResult | None:
    if not (text := os.environ.get("MANITA_URL")):
        return None
    with suppress(ValueError):
        url = urlsplit(text)
        if url.scheme in ("http", "https") and url.hostname and url.path in ("", "/"):
            return url
    raise ImproperlyConfigured(
        "MANITA_URL must look like https://manita.example.org, with no path."
    )


def contact() -> str:
    """A link by which to write to whoever runs the site. A bare email address is made into one."""
    text = os.environ.get("MANITA_CONTACT", "").strip()
    if EMAIL.fullmatch(text):
        return text if text.startswith("mailto:") else f"mailto:{text}"
    return _link(text, "MANITA_CONTACT must look like you@example.org or https://example.org/form.")


def source_url() -> str:
    text = os.environ.get("MANITA_SOURCE_URL", "").strip()
    return _link(text, "MANITA_SOURCE_URL must look like https://example.org/manita.")


def _link(text: str, otherwise: str) -> str:
    if text and not re.fullmatch(r"https?://[^\s/]\S*", text, re.IGNORECASE):
        raise ImproperlyConfigured(otherwise)
    return text


def trusted_proxies() -> list[IPv4Network | IPv6Network]:
    """By default this machine, from which a tunnel or a proxy beside Manita connects."""
    listed = os.environ.get("MANITA_TRUSTED_PROXIES") or "127.0.0.1,::1"
    entries = listed.replace(",", " ").split()
    try:
        return [ip_network(entry, strict=False) for entry in entries]
    except ValueError:
        raise ImproperlyConfigured(
            "MANITA_TRUSTED_PROXIES must list addresses or networks, like 127.0.0.1,10.0.0.0/8."
        ) from None


def database(folder: Path) -> dict[str, Any]:
    if not (url := os.environ.get("DATABASE_URL")):
        return _sqlite({"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "manita.sqlite3"})
    config: dict[str, Any] = {}
    with suppress(ValueError):
        config = dict(dj_database_url.parse(url))
    if config.get("NAME") not in (None, "", ":memory:"):
        if config["ENGINE"] == "django.db.backends.sqlite3":
            return _sqlite(config)
        if config["ENGINE"] == "django.db.backends.postgresql":
            return _postgresql(config)
    # The message leaves out the value, which may hold a password.
    raise ImproperlyConfigured(
        "DATABASE_URL must look like postgres://user:password@host/name or sqlite:////path/to/file."
    )


def _sqlite(config: dict[str, Any]) -> dict[str, Any]:
    keep_private(Path(config["NAME"]))
    theirs = config.get("OPTIONS", {})
    commands = [
        theirs.get("init_command", ""),
        # A commit waits for the disk, however SQLite was built. On macOS that takes fullfsync.
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        # SQLite's own checkpoints can damage the file, so storage/checkpoints.py makes them.
        f"PRAGMA wal_autocheckpoint=0; PRAGMA journal_size_limit={SQLITE_LOG_BYTES}",
    ]
    options = {
        # SQLite serves waiting writers in no order, so in a rush one may wait for all the others.
        "timeout": 30,
        **theirs,
        # SQLite ignores select_for_update. Writers queue only if each transaction takes the write
        # lock as it begins.
        "transaction_mode": "IMMEDIATE",
        "init_command": ";".join(commands),
    }
    return {**config, "CONN_MAX_AGE": None, "OPTIONS": options}


def _postgresql(config: dict[str, Any]) -> dict[str, Any]:
    if not (find_spec("psycopg") and find_spec("psycopg_pool")):
        raise ImproperlyConfigured("PostgreSQL needs psycopg: pip install 'psycopg[binary,pool]'")
    from .storage.postgresql import Session

    # Use a pool, because persistent connections leak under ASGI, where each request has its own
    # thread. The pool waits longer after each failure to reconnect, so a short `reconnect_timeout`
    # makes it start afresh soon.
    pool = {"min_size": 2, "max_size": 15, "timeout": 2, "reconnect_timeout": 1}
    options = {
        # All sockets share one database thread. These timeouts stop a silent server blocking it.
        "connect_timeout": 3,
        "tcp_user_timeout": 5000,
        **config.get("OPTIONS", {}),
        "pool": {**pool, "connection_class": Session},
    }
    return {**config, "CONN_HEALTH_CHECKS": True, "OPTIONS": options}
