"""The `manita` command: check the settings, migrate, then serve."""

import argparse
import errno
import os
import socket
import sys
from contextlib import suppress

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from .gateway import assets
from .server import loop, network, workers


def main() -> None:
    options = _options()
    with suppress(KeyboardInterrupt), _listen(options.host, options.port) as listener:
        try:
            _prepare(options.workers)
        except ImproperlyConfigured as fault:
            sys.exit(str(fault))
        network.raise_file_limit()
        if options.workers == 1:
            workers.work(listener, lambda: _announce(listener))
        else:
            workers.supervise(listener, options.workers, lambda: _announce(listener))


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="manita", description="Serve Manita.")
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets your network play")
    parser.add_argument("--port", type=int, default=8000, help="8000 by default; 0 finds one")
    parser.add_argument("--workers", type=int, default=1, help="processes; several need REDIS_URL")
    options = parser.parse_args()
    if not 0 <= options.port <= 65535:
        parser.error("--port must be from 0 to 65535")
    if options.workers < 1:
        parser.error("--workers must be 1 or more")
    return options


def _listen(host: str, port: int) -> socket.socket:
    try:
        return network.listen(host, port)
    except (OSError, UnicodeError) as fault:
        match getattr(fault, "errno", None):
            case errno.EADDRINUSE:
                sys.exit(f"Port {port} is already in use. Choose another with --port.")
            case errno.EACCES:
                sys.exit(f"You are not allowed to use port {port}. Choose another with --port.")
            case _:
                sys.exit(f"Cannot listen on {host!r}. --host takes an address of this machine.")


def _prepare(worker_count: int) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "manita.settings")
    if worker_count > 1 and not settings.REDIS_URL:
        raise ImproperlyConfigured(
            "Several workers need Redis to hear of each other's moves. "
            "Set REDIS_URL, or leave out --workers."
        )
    loop.install()
    django.setup()
    from .server import startup  # it imports models

    startup.check_redis()
    assets.prepare()
    startup.prepare_database()


def _announce(listener: socket.socket) -> None:
    here, *elsewhere = network.urls(*listener.getsockname()[:2])
    if settings.PUBLIC_URL:
        lines = [f"Manita is at {settings.PUBLIC_URL.geturl()} (listening on {here})"]
    else:
        lines = [f"Manita is at {here}", *(f"On your network: {url}" for url in elsewhere)]
    print("\n".join(lines), flush=True)
