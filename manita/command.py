"""The `manita` command. It serves the site, unless it is given something else to do."""

import argparse
import json
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NoReturn

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError

from games import limits
from games.management.commands import arena
from games.text.typed import clean, count_letters

from .server import startup
from .storage import backups, open_database
from .storage.faults import Fault, explained

Options = argparse.Namespace


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """One line, where argparse would print the whole usage first."""
        self.exit(2, f"{self.prog}: {' '.join(message.split())}. See {self.prog} --help.\n")


def main() -> None:
    options = _options()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "manita.settings")
    try:
        options.run(options)
    except (CommandError, ImproperlyConfigured, Fault) as fault:
        sys.exit(str(fault))
    except KeyboardInterrupt:
        sys.exit("Stopped.")


def _options() -> Options:
    parser = Parser(prog="manita", description="Serve Manita.")
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets your network play")
    parser.add_argument("--port", type=int, default=8000, help="8000 by default; 0 finds one")
    parser.add_argument("--workers", type=int, default=1, help="processes; several need REDIS_URL")
    parser.set_defaults(run=_serve)
    commands = parser.add_subparsers(title="in place of serving", metavar="COMMAND")

    def command(name: str, run: object, about: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=about, description=about)
        added.set_defaults(run=run)
        return added

    about = "Write a new, checked backup in FOLDER. People can play meanwhile."
    command("backup", _back_up, about).add_argument("folder", metavar="FOLDER", type=_path)
    about = "Replace the database with the backup in FILE, and keep a copy. Stop Manita first."
    command("restore", _restore, about).add_argument("file", metavar="FILE", type=_path)
    stats = command("stats", _print_stats, "Count who played on each of the last 30 days.")
    stats.add_argument("--json", action="store_true", help="for programs")
    notice = command("notice", _set_notice, "Show one line on every page, until it is cleared.")
    notice.add_argument("words", metavar="TEXT", nargs="*")
    notice.add_argument("--clear", action="store_true", help="take it down")
    about = "Take down the title, names and talk of the tournament, match or table at URL."
    command("remove", _remove, about).add_argument("url", metavar="URL")
    arena.Command().add_arguments(command("arena", _run_arena, arena.Command.help))

    options = parser.parse_args()
    if not 0 <= options.port <= 65535:
        parser.error("--port must be from 0 to 65535")
    if options.workers is not None and options.workers < 1:
        parser.error("--workers must be 1 or more")
    return options


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text)).absolute()


def _serve(options: Options) -> None:
    with suppress(KeyboardInterrupt):
        startup.serve(options.host, options.port, options.workers)


def _back_up(options: Options) -> None:
    django.setup()
    name = settings.DATABASES["default"]["NAME"]
    with explained(f"Cannot back up {name} into {options.folder}"), open_database() as database:
        print(backups.back_up(database, options.folder))


def _restore(options: Options) -> None:
    django.setup()
    with explained(f"Cannot restore {options.file}"), open_database() as database:
        kept = backups.restore(database, options.file)
    print(f"Restored {options.file} into {settings.DATABASES['default']['NAME']}")
    if kept and (salvaged := sorted(kept.parent.glob(f"{kept.name}-*.csv"))):
        print("What it replaced was damaged, and could not be copied whole.")
        print(f"Its sound tables are in {kept}")
        print("The rows that could be read of the others are in", *salvaged)
    elif kept:
        print(f"What it replaced is kept in {kept}")


@contextmanager
def _beside_the_server(failure: str) -> Iterator[None]:
    """Use the site's database as it is. Models can be imported only inside this."""
    django.setup()
    with ExitStack() as opened:
        with explained(f"Cannot use the database {settings.DATABASES['default']['NAME']}"):
            opened.enter_context(open_database()).contents().check_current()
        with explained(failure):
            yield


def _print_stats(options: Options) -> None:
    with _beside_the_server("Cannot count"):
        from .upkeep import stats

        figures = stats.read()
    print(json.dumps(figures) if options.json else stats.as_table(figures))


def _set_notice(options: Options) -> None:
    text = clean(" ".join(options.words))
    if bool(options.words) == options.clear or not (text or options.clear):
        raise Fault("Give either the text of the notice, or --clear.")
    if count_letters(text) > limits.LONGEST_NOTICE:
        raise Fault(f"A notice can have at most {limits.LONGEST_NOTICE} letters. Shorten it.")
    with _beside_the_server("The notice has not changed"):
        from lobby.notices import notice

        if text:
            notice.put_up(text)
            _print_typed(f"Every page now says: {text}")
        else:
            print("The notice is cleared." if notice.take_down() else "There was no notice.")


def _remove(options: Options) -> None:
    # Open pages notice the change at their next heartbeat, so this needs no Redis.
    os.environ.pop("REDIS_URL", None)
    with _beside_the_server("Nothing was removed"):
        from .upkeep import removal

        lines = removal.remove(options.url)
    _print_typed("\n".join(lines))


def _print_typed(text: str) -> None:
    """The change has been made, so a letter that the terminal lacks must not fail the command."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "replace").decode(encoding))


def _run_arena(options: Options) -> None:
    arena.Command().handle(**vars(options))
