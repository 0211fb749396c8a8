"""What the settings take from the machine: folders, the secret key, the database."""

import hashlib
import os
import secrets
import tempfile
from pathlib import Path
from typing import Any

import dj_database_url
import platformdirs

PACKAGE = Path(__file__).resolve().parent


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
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    """The key kept in the data folder, made on first use and readable by its owner alone."""
    path = folder / "secret-key"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        os.replace(draft.name, path)
    return path.read_text().strip()


def database(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "manita.sqlite3",
    }
    if url := os.environ.get("DATABASE_URL"):
        config = dict(dj_database_url.parse(url))
    options = config.setdefault("OPTIONS", {})
    if config["ENGINE"].endswith("sqlite3"):
        # SQLite ignores select_for_update. Writers queue only if each takes the lock as it begins.
        options.update(transaction_mode="IMMEDIATE", init_command="PRAGMA journal_mode=WAL")
        config["CONN_MAX_AGE"] = None
    else:
        # Lasting connections would leak under ASGI, where each request has its own thread.
        options["pool"] = {"min_size": 2, "max_size": 10, "timeout": 3}
        config["CONN_HEALTH_CHECKS"] = True
    return config
