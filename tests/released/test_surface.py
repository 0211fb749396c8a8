"""The first promise: a program written against an earlier release keeps working.

Each release's folder has a surface.txt of the routes and names that it added or changed. An
argument that may be left out ends in `=`.
"""

import ast
import importlib.util
import inspect
import re
from pathlib import Path
from pkgutil import resolve_name
from random import Random

import pytest
from asgiref.sync import async_to_sync
from django.urls import resolve

from games import released
from games.bots import choose_move
from games.conquian import HouseRules, parse_move
from games.models import Kind, Status
from games.refusals import Refusal
from tests.servers import ROOT

SURFACES = {
    path.parent.name: path.read_text().splitlines()
    for path in sorted(Path(__file__).parent.glob("*/surface.txt"))
}


def test_every_route_resolves():
    routes = [line for surface in SURFACES.values() for line in surface if line.startswith("/")]
    assert len({resolve(route).route for route in routes}) == len(routes) == 40


@pytest.mark.parametrize("release", SURFACES)
def test_every_name_imports_and_takes_the_arguments_that_it_took(release):
    for line in (line for line in SURFACES[release] if not line.startswith("/")):
        name, is_callable, arguments = line.removesuffix(")").partition("(")
        found = resolve_name(name)
        if is_callable:
            signature = inspect.signature(found)
            in_order = re.findall(r"\w+", arguments.partition("*")[0])
            assert list(signature.parameters)[: len(in_order)] == in_order, name
            signature.bind(**dict.fromkeys(re.findall(r"\w+", arguments)))
            signature.bind(**dict.fromkeys(re.findall(r"\w+\b(?!=)", arguments)))


def test_a_name_that_never_was_is_still_missing():
    with pytest.raises(ImportError):
        from games.services import cheat  # noqa: F401
    with pytest.raises(ImportError):
        import games.nowhere  # noqa: F401


def imports_in(path):
    """Each import of that file, as `module` or `module:name`, with relative ones spelt out."""
    package = ".".join(path.relative_to(ROOT).parent.parts)
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}:{alias.name}" for alias in node.names)


def has_source(module):
    path = ROOT.joinpath(*module.split("."))
    return (path / "__init__.py").exists() or path.with_suffix(".py").exists()


def is_old(imported):
    """Whether that import works only because games/released.py redirects it."""
    module, _, name = imported.partition(":")
    gone = {old.partition(":")[0] for old in released.MOVED}
    gone = {old for old in gone if not has_source(old)}
    if module in gone or f"{module}.{name}" in gone:
        return True
    is_redirected = imported in released.MOVED or (name and module in released.MOVED)
    if not is_redirected or has_source(f"{module}.{name}"):
        return False
    return name not in vars(importlib.import_module(module))


@pytest.mark.parametrize(
    "imported",
    [
        "games.services:play",
        "games:services",
        "games.computer:hint",
        "lobby.seating",
        "lobby:seating",
        "lobby.forms:TableForm",
        "lobby.chores:keep_house",
    ],
)
def test_each_way_to_import_an_old_name_is_recognised(imported):
    assert is_old(imported)


def test_the_project_itself_uses_no_old_name():
    sources = [path for app in ("games", "lobby", "manita") for path in (ROOT / app).rglob("*.py")]
    imports = [(path, imported) for path in sources for imported in imports_in(path)]
    assert imports
    assert [(path, imported) for path, imported in imports if is_old(imported)] == []


def test_a_program_written_for_version_1_0_plays_a_hand(transactional_db):
    from games.snapshot import Turn, load
    from lobby.invitations import find_table, invite

    from games import actions, computer, presence, records, services
    from games.guests import find_guest, new_token, remember

    host, friend = guests = [find_guest(new_token()) for _ in range(2)]
    for guest in guests:
        remember(guest)
    table = services.open_table(host=host, kind=Kind.PRIVATE, rules=HouseRules(9))
    code = invite(table).code
    services.sit(
        table=find_table(code=code, key="", guest_id=friend.pk, address="::1"), guest=friend
    )
    table = load(address=table.address)
    mover, other = table.mover, table.opponent_of(table.mover)
    table = services.play(
        table=table, guest_id=mover.guest_id, turn=Turn(1, 0), move=parse_move("pass")
    )
    assert table.mover == other
    assert isinstance(presence.read([table.id]), presence.Roll)
    table = actions.perform(table, host.pk, {"do": "resign", "hand": "1", "number": "1"})
    assert (table.score, records.records(friend)[""].won) == ((0, 1), 1)

    services.seat_computer(
        table=(table := services.open_table(host=host, kind=Kind.PRIVATE, rules=HouseRules())),
        level="hard",
    )
    table = load(pk=table.id)
    while computer.is_to_move(table):
        table = async_to_sync(computer.take_turn)(table, pause=False)
    move, why = async_to_sync(computer.hint)(table, host.pk)
    assert table.kind == Kind.COMPUTER
    assert move in table.deal.state.legal_moves()
    assert why


def test_a_program_written_for_version_1_1_plays_a_match_of_three(ana, beto, caro):
    from lobby.seating import host

    from games.live.dispatch import make_move, perform
    from games.tables.leaving import resign
    from games.tables.matches import rematch
    from games.tables.seating import sit

    table = host(guest=ana, rules=HouseRules(8, players=3), listed=False, target=3)
    for guest in (beto, caro):
        table = sit(table=table, guest=guest)
    rng = Random(1)
    while table.mover:
        view = table.deal.state.view(table.deal.state.to_move)
        move = choose_move("easy", view, rng)
        table = make_move(
            table=table, guest_id=table.mover.guest_id, turn=table.deal.turn, move=move
        )
    assert table.score == tuple(int(position == table.deal.winner) for position in range(3))

    turn = table.deal.turn
    for guest in (ana, beto):
        table = rematch(table=table, guest_id=guest.pk, turn=turn)
    table = perform(table, caro.pk, {"do": "rematch", "hand": "1", "number": str(turn.number)})
    table = resign(table=table, guest_id=beto.pk, turn=table.deal.turn)
    assert (table.status, table.deal.number) == (Status.PLAYING, 2)


def test_a_lesson_opened_through_the_old_services_keeps_to_its_script(ana):
    from games import lesson, services

    table = services.open_table(host=ana, kind=Kind.LESSON, rules=HouseRules())
    table = services.seat_computer(table=table, level="easy")
    asked = {"table": table, "guest_id": ana.pk, "turn": table.deal.turn}
    with pytest.raises(Refusal):
        services.play(**asked, move=parse_move("pass"))
    assert services.play(**asked, move=lesson.STEPS[0].move).mover.level == "easy"
