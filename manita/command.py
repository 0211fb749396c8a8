"""The `manita` command: serve the site, back it up, or restore a backup."""

import argparse
import os
import sys
from contextlib import suppress
from pathlib import Path

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from .server import startup
from .storage import backups, open_database
from .storage.faults import Fault, explained


def main() -> None:
    options = _options()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "manita.settings")
    try:
        if options.command == "backup":
            _back_up(options.folder)
        elif options.command == "restore":
            _restore(options.file)
        else:
            with suppress(KeyboardInterrupt):
                startup.serve(options.host, options.port, options.workers)
    except (ImproperlyConfigured, Fault) as fault:
        sys.exit(str(fault))
    except KeyboardInterrupt:
        sys.exit("Stopped.")


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="manita", description="Serve Manita.")
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets your network play")
    parser.add_argument("--port", type=int, default=8000, help="8000 by default; 0 finds one")
    parser.add_argument("--workers", type=int, default=1, help="processes; several need REDIS_URL")
    commands = parser.add_subparsers(dest="command", title="in place of serving")
    about = "Write a new, checked backup in FOLDER. People can play meanwhile."
    backup = commands.add_parser("backup", help=about, description=about)
    backup.add_argument("folder", metavar="FOLDER", type=_path)
    about = "Replace the database with the backup in FILE, and keep a copy. Stop Manita first."
    restore = commands.add_parser("restore", help=about, description=about)
    restore.add_argument("file", metavar="FILE", type=_path)
    options = parser.parse_args()
    if not 0 <= options.port <= 65535:
        parser.error("--port must be from 0 to 65535")
    if options.workers < 1:
        parser.error("--workers must be 1 or more")
    return options


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text)).absolute()


def _back_up(folder: Path) -> None:
    django.setup()
    name = settings.DATABASES["default"]["NAME"]
    with explained(f"Cannot back up {name} into {folder}"), open_database() as database:
        print(backups.back_up(database, folder))


def _restore(file: Path) -> None:
    django.setup()
    with explained(f"Cannot restore {file}"), open_database() as database:
        kept = backups.restore(database, file)
    print(f"Restored {file} into {settings.DATABASES['default']['NAME']}")
    if kept and (salvaged := sorted(kept.parent.glob(f"{kept.name}-*.csv"))):
        print("What it replaced was damaged, and could not be copied whole.")
        print(f"Its sound tables are in {kept}")
        print("The rows that could be read of the others are in", *salvaged)
    elif kept:
        print(f"What it replaced is kept in {kept}")
