"""The first promise: a program written against version 1.0 keeps working.

surface.txt lists its routes and names. An argument that may be left out ends in `=`.
"""

import inspect
import re
from pathlib import Path
from pkgutil import resolve_name

import pytest
from asgiref.sync import async_to_sync
from django.urls import resolve

from games import released
from games.conquian import HouseRules, parse_move
from games.models import Kind
from games.refusals import Refusal
from tests.servers import ROOT

SURFACE = Path(__file__).with_name("surface.txt").read_text().splitlines()


def test_every_route_resolves():
    routes = [line for line in SURFACE if line.startswith("/")]
    assert len({resolve(route).route for route in routes}) == 24


def test_every_name_imports_and_takes_the_arguments_that_it_took():
    for line in (line for line in SURFACE if not line.startswith("/")):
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


def test_the_project_itself_uses_no_old_module():
    gone = [
        name
        for name in released.MOVED
        if not (ROOT / re.sub(r"[.]", "/", name.partition(":")[0])).is_dir()
    ]
    modules = {name.partition(":")[0] for name in gone if name.startswith("games.")}
    old_import = re.compile(rf"^from ({'|'.join(map(re.escape, modules))}) import", re.M)
    sources = [path for app in ("games", "lobby", "manita") for path in (ROOT / app).rglob("*.py")]
    assert "games.services" in modules
    assert [path for path in sources if old_import.search(path.read_text())] == []


def test_a_program_of_that_time_plays_a_hand(transactional_db):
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


def test_a_lesson_opened_through_the_old_services_keeps_to_its_script(ana):
    from games import lesson, services

    table = services.open_table(host=ana, kind=Kind.LESSON, rules=HouseRules())
    table = services.seat_computer(table=table, level="easy")
    asked = {"table": table, "guest_id": ana.pk, "turn": table.deal.turn}
    with pytest.raises(Refusal):
        services.play(**asked, move=parse_move("pass"))
    assert services.play(**asked, move=lesson.STEPS[0].move).mover.level == "easy"
