"""The pages that a search engine finds, each at an address of its own in each language."""

import re
from xml.etree import ElementTree

import pytest
from django.test import Client

from games.guests.identity import COOKIE
from tests.tables import seat, url

from .steps import attribute, said

SITE = "http://testserver"
PAGES = {
    "/": {"es": "/es/", "en": "/en/"},
    "/rules/": {"es": "/es/reglas/", "en": "/en/rules/"},
    "/faq/": {"es": "/es/preguntas/", "en": "/en/faq/"},
}
ADDRESSES = [path for paths in PAGES.values() for path in paths.values()]
OPENING = {"Accept": "text/html", "Host": "testserver"}


@pytest.mark.parametrize("plain", PAGES)
@pytest.mark.parametrize(("language", "other"), [("es", "en"), ("en", "es")])
def test_an_address_has_its_language_whoever_reads_it_and_names_its_twin(plain, language, other):
    paths, reader = PAGES[plain], Client(headers={"Accept-Language": other})
    reader.cookies["django_language"] = other
    page = reader.get(paths[language])
    assert (page.status_code, attribute(page, "html lang")) == (200, language)
    assert attribute(page, 'rel="canonical" href') == SITE + paths[language]
    alternates = re.findall(rf'rel="alternate" hreflang="(.*?)" href="{SITE}(.*?)"', page.text)
    assert dict(alternates) == {**paths, "x-default": plain}
    assert f'<a href="{paths[other]}" lang="{other}"' in page.text
    assert attribute(reader.get(plain), "html lang") == other


def test_each_has_its_own_title_and_description(client):
    pages = [client.get(path) for path in ADDRESSES]
    titles = {re.search("<title>(.*?)</title>", page.text)[1] for page in pages}
    descriptions = {attribute(page, 'name="description" content') for page in pages}
    assert len(titles) == len(descriptions) == len(ADDRESSES)
    assert any("Jugar conquián" in title for title in titles)


def test_robots_are_led_to_a_sitemap_of_them_all(client):
    robots = client.get("/robots.txt").text
    assert f"Sitemap: {SITE}/sitemap.xml" in robots
    closed = tuple(re.findall(r"Disallow: (\S+)", robots))
    assert not [path for path in ADDRESSES if path.startswith(closed)]
    sitemap = ElementTree.fromstring(client.get("/sitemap.xml").content)
    listed = [each.text.removeprefix(SITE) for each in sitemap.findall(".//{*}loc")]
    assert sorted(listed) == sorted(ADDRESSES)


@pytest.mark.parametrize("path", PAGES["/faq/"].values())
def test_each_question_has_an_anchor_of_its_own(client, path):
    page = client.get(path).text
    anchors = re.findall(r'<h3 id="([\w-]+)">', page)
    assert len(set(anchors)) == page.count("<h3") > 0


@pytest.mark.parametrize("path", PAGES["/rules/"].values())
def test_the_rules_use_the_words_that_people_search_for(client, path):
    words = said(client.get(path)).lower()
    assert all(word in words for word in ("conquian", "coon can", "tercerilla"))


@pytest.mark.parametrize("path", ["/rules/", "/faq/", "/es/reglas/", "/en/faq/", "/sitemap.xml"])
def test_reading_the_guides_makes_nobody_a_guest(client, path):
    assert COOKIE not in client.get(path).cookies


def test_going_on_from_a_page_keeps_its_language_but_arriving_at_one_chooses_nothing(ana, beto):
    table = url(seat(ana, beto))
    ana.client.get("/es/", headers={**OPENING, "Referer": "https://search.example/"})
    assert attribute(ana.client.get(table, headers=OPENING), "html lang") == "en"
    ana.client.post("/play/computer/", headers={**OPENING, "Referer": f"{SITE}/es/"})
    assert attribute(ana.client.get(table, headers=OPENING), "html lang") == "es"


@pytest.mark.parametrize("path", ["/es/rules/", "/en/reglas/", "/es/me/", "/fr/"])
def test_no_other_page_has_a_second_address(client, path):
    assert client.get(path).status_code == 404
