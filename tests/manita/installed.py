"""Start an installed Manita, and play against its computer as a page would.

python -m tests.manita.installed /somewhere/bin/manita
"""

import os
import re
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import django

from tests.sockets import Socket, version_of


@contextmanager
def running(command, folder, environment):
    """The site at the URL that the command prints. Ctrl-C must end it cleanly."""
    options = {"cwd": folder, "env": environment, "stdout": subprocess.PIPE, "text": True}
    # A shell's background job ignores Ctrl-C, and would hand that down.
    options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen([*command, "--port", "0"], **options) as process:
        try:
            greeting = process.stdout.readline()
            assert "http://" in greeting, "it did not start"
            url = greeting.split()[-1].rstrip("/")
            yield SimpleNamespace(url=url, port=urlsplit(url).port, process=process)
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 0


def play_the_computer(site):
    """Pass until the computer, too, has moved. Returns the number of moves made."""
    from .visitors import fetch  # it needs Django to be set up

    guest = SimpleNamespace(token="g" * 43)
    form = {"hand_size": 10, "level": "hard"}
    path = fetch(site, "/play/computer/", form, guest=guest).headers["Location"]
    with Socket(site, path, guest) as page:
        board = page.board()
        while (number := int(re.search(r'name="number" value="(\d+)"', board)[1])) < 3:
            page.send({"do": "pass", "hand": "1", "number": str(number)})
            board = page.board(version_of(board) + 1)
    return number


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from .visitors import plain_environment

    with tempfile.TemporaryDirectory() as scratch:
        environment = plain_environment(Path(scratch), PYTHONPATH="")
        with running(sys.argv[1:], scratch, environment) as site:
            print(f"Played {play_the_computer(site)} moves")
