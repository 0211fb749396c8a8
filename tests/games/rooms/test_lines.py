"""A room's talk is kept and can be read back. All of this is with no scripts."""

import html
import re

import pytest

from games.policies import Kind
from games.records.merging import forget, merge
from games.records.naming import rename
from games.rooms import lines
from games.rooms.models import Bookmark, Line
from games.tables import joining
from games.tables.models import WAITING
from games.tables.reading import load
from lobby import sweep
from tests.clock import clock
from tests.lobby.steps import attribute, look, room, said
from tests.tables import act, new_guest, seat, url


def say(guest, table, text, **more):
    return guest.client.post(url(table), {"do": "chat", "text": text, **more})


def listed(guest, table):
    """Each line's speaker and words, as the guest's page has them."""
    line = r'<li data-line[^>]*><b>([^<]*)</b> <time.*?</time> <p dir="auto">([^<]*)</p>'
    return [tuple(map(html.unescape, found)) for found in re.findall(line, look(guest, table).text)]


def unread(guest, table):
    """The count at the table, and in "Your tables"."""
    pages = look(guest, table), guest.client.get("/")
    return [int(attribute(page, "data-unread") or 0) for page in pages]


def test_a_line_left_at_night_is_there_in_the_morning_and_counted_until_it_is_read(ana, beto):
    table = seat(ana, beto)
    assert say(ana, table, "¿Jugamos el domingo?").url == f"{url(table)}?talk"
    act(ana, table, "say luck")
    clock.move(hours=9)
    assert listed(beto, table) == [(ana.alias, "¿Jugamos el domingo?"), (ana.alias, "Good luck!")]
    assert "9 hours ago" in said(look(beto, table))
    assert (unread(beto, table), unread(ana, table)) == ([2, 2], [0, 0])
    beto.client.get(f"{url(table)}?talk")
    assert unread(beto, table) == [0, 0]
    say(ana, table, "¿Sí o no?")
    assert unread(beto, table) == [1, 1]


def test_only_members_read_or_write(ana, beto, caro):
    table = seat(ana, beto)
    say(ana, table, "secreto")
    assert "secreto" not in caro.client.get(f"{url(table)}?talk").text
    assert say(caro, table, "hola").status_code == 403
    assert caro.client.post(url(table), {"do": "read 1"}).status_code == 403
    joining.watch(table=table, guest=caro)
    assert listed(caro, table) == [(ana.alias, "secreto")]


def test_nothing_said_among_strangers_is_kept(ana, beto):
    table = seat(ana, beto, kind=Kind.LISTED)
    act(ana, table, "say hello")
    assert not Line.objects.exists()
    assert "Nothing said here is stored" in said(look(beto, table))


def test_what_is_kept_is_what_the_page_and_the_faq_say(ana, beto, client):
    table, other = seat(ana, beto), seat(beto, ana)
    assert "last 50 messages for 7 days" in said(look(ana, table))
    assert "last 50 messages, for 7 days" in said(client.get("/faq/"))
    say(ana, other, "otra mesa")
    for number in range(53):
        lines.add(table.id, ana.pk, text=str(number))
    assert [text for _name, text in listed(beto, table)] == [str(n) for n in range(3, 53)]
    assert Line.objects.count() == 51

    clock.move(days=6, hours=23)
    say(beto, table, "nuevo")
    sweep.do_chores()
    assert len(listed(beto, table)) == 50
    clock.move(hours=2)
    assert (listed(ana, table), unread(ana, table)) == ([(beto.alias, "nuevo")], [1, 1])
    sweep.do_chores()
    assert Line.objects.count() == 1


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("<script>alert(1)</script> &amp; {{ x }} %s", None),
        ("مرحبا يا جدتي 123!", None),
        ("שלום, סבתא", None),
        ("می\u200cخواهم بازی کنم", None),
        ("नमस्ते दादी जी", None),
        ("สวัสดีครับคุณยาย", None),
        ("奶奶，该你了", None),
        ("👨\u200d👩\u200d👧 ❤\ufe0f 👍🏽 🇲🇽", None),
        ("  man\u0303ana\u00a0a las\t8\r\n", "mañana a las 8"),
        ("\ufeffhola\u200b\x00", "hola"),
        ("\u202ealoh\u2066", "aloh"),
        ("a" + "\u0301" * 100, "á\u0301\u0301"),
        ("n\u0303" * 120, "ñ" * 120),
    ],
)
def test_typed_text_stays_text(ana, beto, typed, shown):
    table = seat(ana, beto)
    say(ana, table, typed)
    assert listed(beto, table) == [(ana.alias, shown or typed)]


def test_a_refused_line_stays_in_its_field_with_the_reason(ana, beto):
    page = say(ana, seat(ana, beto), "a" * 121)
    assert f'value="{"a" * 121}"' in page.text
    assert re.search(r'id="talk-refused" class="remark">A message can have at most 120', page.text)


def test_a_form_sent_twice_says_its_line_once(ana, beto):
    table = seat(ana, beto)
    key = re.search(r'name="key" value="(\w+)">', look(ana, table).text)[1]
    for text in ("hola", "hola", "after Back, another"):
        say(ana, table, text, key=key)
    assert [text for _name, text in listed(beto, table)] == ["hola", "after Back, another"]


def test_a_mark_cannot_go_back_or_run_ahead_of_the_talk(ana, beto):
    table = seat(ana, beto)
    say(ana, table, "uno")
    for line_id in (2**62, 2**70, 0):
        act(beto, table, f"read {line_id}")
    say(ana, table, "dos")
    assert unread(beto, table) == [1, 1]


def test_someone_who_has_muted_talk_reads_only_their_own(ana):
    table = seat(ana, quiet := new_guest(table_talk=False))
    say(ana, table, "hola")
    say(quiet, table, "shh")
    assert (listed(quiet, table), unread(quiet, table)) == ([(quiet.alias, "shh")], [0, 0])


def test_lines_follow_their_author_through_a_new_name_a_merge_and_forget_me(ana, beto, caro):
    table, _link = room(ana, beto)
    say(ana, table, "hola")
    say(beto, table, "qué tal")
    beto.client.get(f"{url(table)}?talk")
    merge(guest=beto, into=caro)
    rename(guest=caro, name="Beto")
    assert listed(ana, table) == [(ana.alias, "hola"), ("Beto", "qué tal")]
    assert unread(caro, table) == [0, 0]
    forget(guest=caro)
    assert listed(ana, table) == [(ana.alias, "hola")]
    assert (Line.objects.count(), Bookmark.objects.count()) == (1, 0)


def test_a_room_where_people_only_talk_stays_open(ana, beto):
    table, _link = room(ana, beto)
    for _week in range(3):
        clock.move(days=7)
        say(ana, table, "¿alguien?")
        sweep.do_chores()
    assert load(pk=table.id).stage in WAITING
