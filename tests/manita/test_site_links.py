"""MANITA_CONTACT and MANITA_SOURCE_URL."""

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.test import RequestFactory

from manita import environment
from manita.pages.errors import server_error

READERS = {"MANITA_CONTACT": environment.contact, "MANITA_SOURCE_URL": environment.source_url}


@pytest.mark.parametrize(
    ("given", "link"),
    [
        (" hola@example.org\n", "mailto:hola@example.org"),
        ("mailto:hola@example.org?subject=Manita", "mailto:hola@example.org?subject=Manita"),
        ("https://example.org/@manita", "https://example.org/@manita"),
        ("", ""),
    ],
)
def test_a_contact_is_an_email_address_or_a_page(monkeypatch, given, link):
    monkeypatch.setenv("MANITA_CONTACT", given)
    assert environment.contact() == link


@pytest.mark.parametrize("name", READERS)
@pytest.mark.parametrize("given", ["javascript:alert(1)//@x", "example.org", "https://", "Ana"])
def test_what_is_no_link_stops_the_command_and_is_named(monkeypatch, name, given):
    monkeypatch.setenv(name, given)
    with pytest.raises(ImproperlyConfigured, match=name):
        READERS[name]()


def test_the_faq_and_the_error_pages_have_the_links_only_if_they_are_set(db, client, settings):
    def pages():
        found = [client.get(path) for path in ("/faq/", "/es/preguntas/", "/nowhere/", "/j/AAAA/")]
        return [page.text for page in (*found, server_error(RequestFactory().get("/")))]

    assert not [page for page in pages() if 'data-action="contact"' in page or 'href=""' in page]
    assert "has given no address" in pages()[0]
    settings.CONTACT, settings.SOURCE_URL = "mailto:hola@example.org", "https://example.org/?a&b"
    for page in pages():
        assert 'href="mailto:hola@example.org"' in page
        assert 'href="https://example.org/?a&amp;b"' in page
        assert "has given no address" not in page
