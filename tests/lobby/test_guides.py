"""The rules and the FAQ, as they are served."""

import re
from datetime import timedelta

import pytest

from games import limits
from games.conquian import DECK
from games.guests.identity import COOKIE_AGE
from games.policies import POLICIES, Kind
from games.rooms import lines
from games.tables import clock, hosting
from lobby.invitations import invitations
from tests.sockets import cards_in
from tests.tables import new_guest

FRIENDS, STRANGERS = POLICIES[Kind.PRIVATE], POLICIES[Kind.LISTED]
SECOND, MINUTE, HOUR, DAY = (timedelta(seconds=count) for count in (1, 60, 3600, 86400))


def test_the_rules_picture_the_whole_deck_with_the_readers_faces():
    page = new_guest(faces="french").client.get("/rules/").text
    assert cards_in(page) == set(map(str, DECK))
    assert set(re.findall(r"deck/(\w+)\.\w+\.svg", page)) == {"french", "portraits"}


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_rules_name_the_cards_that_they_picture(language):
    spanish_names = re.compile(r"\b(?:oros|copas|espadas|bastos|sota|caballo)\b", re.I)
    french, spanish = (
        spanish_names.findall(new_guest(faces=faces).client.get(f"/rules/?lang={language}").text)
        for faces in ("french", "spanish")
    )
    # Once each, in the sentence that compares the two decks.
    assert french == ["oros", "copas", "espadas", "bastos", "sota", "caballo"]
    assert len(spanish) > 40


def test_the_article_has_nothing_that_would_leave_a_table(client):
    (article,) = re.findall(r"<article.*?</article>", client.get("/rules/").text, re.S)
    assert not re.search(r"<(a|form|button|header|main|footer|nav)\b", article)


@pytest.mark.parametrize("query", ["", "?table=", "?table=../../me", "?table=%22%3E"])
def test_the_rules_lead_back_only_to_the_address_of_a_table(client, query):
    assert 'href="/t/a-B_1/"' in client.get("/rules/?table=a-B_1").text
    assert "Back to the table" not in client.get(f"/rules/{query}").text


@pytest.mark.parametrize("path", ["/rules/", "/faq/"])
def test_each_link_in_the_contents_has_its_section(client, path):
    page = client.get(path).text
    assert set(re.findall(r'href="#([\w-]+)"', page)) == set(
        re.findall(r'<section class="paper" id="([\w-]+)"', page)
    )


@pytest.mark.parametrize("path", ["/rules/", "/faq/"])
def test_no_paragraph_is_left_in_english(client, path):
    english, spanish = (
        set(re.findall(r"<(?:p|li|h\d|figcaption)\b[^>]*>(.{20,})</", client.get(url).text))
        for url in (f"{path}?lang=en", f"{path}?lang=es")
    )
    assert len(english) > 30
    assert not english & spanish


@pytest.mark.parametrize(
    "figure",
    [
        f"good for {invitations.LIFETIME // HOUR} hours",
        f"{STRANGERS.clock // SECOND} seconds for each decision",
        f"shows for the last {clock.COUNTDOWN // SECOND}.",
        f"last {lines.MOST_KEPT} messages, for {lines.KEPT_FOR // DAY} days",
        f"Past {limits.UNFINISHED_TABLES} unfinished tables",
        f"after {FRIENDS.lasts_undealt // DAY} days without a visit. Whoever",
        f"away for {clock.AWAY // SECOND} seconds",
        f"after {FRIENDS.clock // MINUTE} minutes if their page",
        f"closes after {STRANGERS.lasts // MINUTE} minutes",
        f"you have {STRANGERS.call // SECOND} seconds to say yes",
        f"waits {hosting.PATIENCE // MINUTE} minutes for a host",
        f"nobody has moved for {clock.DESERTED // MINUTE} minutes",
        f"deleted after {COOKIE_AGE // DAY} days",
        f"note it for about {limits.WRONG_CODES_COUNT_FOR // MINUTE} minutes",
    ],
)
def test_the_figures_in_the_faq_are_those_of_the_code(client, figure):
    assert figure in client.get("/faq/").text
