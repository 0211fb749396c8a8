"""The `manita` command: migrate, then serve."""

import argparse
import errno
import os
import sys

import django
from django.core.management import call_command

from . import server


def main() -> None:
    parser = argparse.ArgumentParser(prog="manita", description="Serve Manita.")
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets your network play")
    parser.add_argument("--port", type=int, default=8000)
    options = parser.parse_args()

    try:
        listener = server.listen(options.host, options.port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            sys.exit(f"Port {options.port} is already in use. Choose another with --port.")
        sys.exit(f"Cannot listen on {options.host}:{options.port}: {error.strerror}")

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "manita.settings")
    django.setup()
    call_command("migrate", verbosity=0)
    print(f"Manita is at http://{options.host}:{listener.getsockname()[1]}/", flush=True)
    server.serve(listener)
