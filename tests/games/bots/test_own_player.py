"""Writing a player from the manual alone, and running it with the installed command."""

import re
import shlex
import sys
from dataclasses import fields

import pytest

from games.conquian import Event, View
from tests.manita.commands import manita, refusal
from tests.servers import ROOT

MANUAL = (ROOT / "docs/computer.md").read_text()
EXAMPLES = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
PLAYERS = {code.split()[1]: code for code in EXAMPLES if re.match(r"# \w+\.py\n", code)}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", [each for each in sys.path if each])
    for name, code in PLAYERS.items():
        (tmp_path / name).write_text(code)
    return tmp_path


def documented(heading):
    table = MANUAL.partition(f"\n| {heading} |")[2].partition("\n\n")[0]
    return {
        name for row in table.splitlines()[2:] for name in re.findall(r"`(\w+)", row.split("|")[1])
    }


def test_the_manual_gives_every_field_of_a_view_and_of_an_event():
    assert documented("In a `View`") == {name for name in dir(View) if not name.startswith("_")}
    assert documented("In a `View`") > {field.name for field in fields(View)}
    assert documented("In an `Event`") == set(Event._fields)


def test_the_other_examples_run_one_after_another():
    names = {}
    for code in EXAMPLES:
        exec(code, names)
    assert (names["state"].to_move, names["hand"].given_up >= 0) == (None, True)
    assert names["puzzle"].answers


@pytest.mark.parametrize("command", re.findall(r"^manita (arena .*)", MANUAL, re.MULTILINE))
def test_each_command_in_the_manual_plays(command):
    ended = manita(*shlex.split(command, comments=True), "--hands=12", "--workers=1")
    assert re.search(r"12 hands\n\d+ wins, \d+ draws, \d+ losses\nscore", ended.stdout), ended


@pytest.mark.parametrize("name", [*PLAYERS, "eager.py:play", "eager.play"])
def test_the_manuals_players_keep_every_house_rule(name):
    rules = ("--players=3", "--cambio", "--card-shark", "--most-down")
    assert "30 hands" in manita("arena", name, "greedy", "--hands=30", *rules).stdout


def test_a_file_may_have_any_name_and_import_its_neighbours_and_needs_no_site(folder):
    (own := folder / "mis jugadores").mkdir()
    (own / "neighbour.py").write_text(PLAYERS["eager.py"])
    (own / "random.py").write_text("from neighbour import play")
    data = folder / "data"
    ended = manita("arena", own / "random.py", "hard", "--hands=4", MANITA_DATA_DIR=str(data))
    assert ("4 hands" in ended.stdout, data.exists()) == (True, False)


def test_two_versions_of_a_player_each_get_their_own_neighbours(folder):
    for version, code in (("old", PLAYERS["eager.py"]), ("new", "def play(view, rng): 1 / 0")):
        (folder / version).mkdir()
        (folder / version / "helper.py").write_text(code)
        (folder / version / "mine.py").write_text("from helper import play")
    assert "ZeroDivisionError" in refusal("arena", "old/mine.py", "new/mine.py", "--hands=4")


@pytest.mark.parametrize(
    ("code", "why"),
    [
        ("def play(view, rng)", r"SyntaxError.*mine.py, line 1"),
        ("def choose(view, rng): ...", "no attribute 'play'"),
        ("def play(view, rng):\n    return view.cards", r"AttributeError.*mine.py, line 2"),
        ("def play(view, rng): raise SystemExit", "SystemExit"),
        ("import os\ndef play(view, rng): os._exit(3)", "terminated abruptly"),
        ("def play(view, rng): ...", r"None\. Return one of view.legal_moves"),
        ("def play(view, rng): return 'pass'", r"pass\. Return one of view.legal_moves"),
    ],
)
def test_a_mistake_in_a_player_is_told_in_one_line(folder, code, why):
    (folder / "mine.py").write_text(code)
    assert re.search(why, refusal("arena", folder / "mine.py", "easy", "--hands=4"))
