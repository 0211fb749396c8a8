"""`manita notice` puts one line on every page."""

import re

import pytest
from django.test import Client

from games import limits
from lobby.notices import notice
from tests.lobby.steps import host, invitation, said
from tests.lobby.tournaments.club import Club
from tests.manita.commands import as_the_usual_one, contents, manita, refusal, run_sql
from tests.replays import replay_url
from tests.tables import act, seat, url

TEXT = "Reinicio a las 5 <b>p. m.</b> & {{ volvemos }} 100%s"


def test_it_is_on_every_page_as_text_until_it_is_cleared(each_database, ana, beto):
    waiting, table, club = host(ana), act(ana, seat(ana, beto), "resign"), Club(3)
    paths = ["/", "/rules/", "/es/preguntas/", "/me/", "/daily/", "/puzzles/", "/nowhere/"]
    paths += [url(waiting), url(table), replay_url(table), club.path, f"{club.path}screen/"]

    def showing():
        pages = [ana.client.get(path, follow=True) for path in paths]
        return {TEXT in said(page) for page in (*pages, Client().get(invitation(waiting)[1]))}

    assert manita("notice", "An earlier one").returncode == 0
    assert TEXT in manita("notice", *TEXT.replace(" & ", "\n&\u202e ").split(" ")).stdout
    assert (showing(), "earlier" in ana.client.get("/").text) == ({True}, False)
    assert "cleared" in manita("notice", "--clear").stdout
    assert showing() == {False}
    assert "no notice" in manita("notice", "--clear").stdout


def test_with_no_scripts_it_is_dismissed_on_every_page_until_there_is_another(db):
    notice.put_up(TEXT)
    browser = Client(enforce_csrf_checks=True)
    page = browser.get("/faq/?lang=en").text
    action, back = re.search(r'action="(/notice/\w+/)".*?value="([^"]*)"', page, re.S).groups()
    assert browser.post(action, {"next": back}).url == "/faq/?lang=en"
    assert TEXT not in said(browser.get("/rules/"))
    notice.put_up(TEXT)
    assert TEXT in said(browser.get("/rules/"))


def test_it_reaches_open_pages_and_any_that_connect_later(site, ana, beto):
    with (
        site.connect(url(seat(ana, beto)), ana, "es", "&notice") as table,
        site.connect("/notice/") as reader,
    ):
        assert (table.next("notice"), reader.next("html")) == ("", "")
        notice.put_up("<i>")
        assert "&lt;i&gt;" in reader.next("html")
        assert "Cerrar el aviso" in table.next("notice")
        assert "&lt;i&gt;" in site.connect("/lobby/", query="&notice").next("notice")
        notice.take_down()
        assert (table.next("notice"), reader.next("html")) == ("", "")


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ([], "either the text"),
        (["  \u200b"], "either the text"),
        (["Hola", "--clear"], "either the text"),
        (["a" * (limits.LONGEST_NOTICE + 1)], "at most 140 letters"),
        (["--loud", "Hola"], "unrecognized arguments: --loud"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_the_notice(transactional_db, arguments, why):
    notice.put_up(TEXT)
    before = contents()
    assert why in refusal("notice", *arguments)
    assert contents() == before


@pytest.mark.parametrize("command", [["stats"], ["notice", "Hola"], ["remove", "/t/x/"]])
def test_no_command_makes_a_database(transactional_db, tmp_path, command):
    line = refusal(*command, DATABASE_URL="", MANITA_DATA_DIR=str(tmp_path))
    assert ("holds no site" in line, list(tmp_path.glob("*.sqlite3*"))) == (True, [])


def test_nor_does_one_use_a_database_of_another_version(use_database):
    use_database("sqlite", as_the_usual_one)
    run_sql("UPDATE django_migrations SET name = '9999_later' WHERE name LIKE '0010_notices%'")
    assert "a later version" in refusal("stats")
    run_sql("DELETE FROM django_migrations WHERE name = '9999_later'")
    assert "an earlier version" in refusal("notice", "Hola")
