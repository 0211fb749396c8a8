"""A link that will not open on a friend's phone says so."""

import pytest

from tests.tables import url

from .steps import attribute, host


@pytest.mark.parametrize(
    ("site", "reach"),
    [
        *((site, "computer") for site in ("127.0.0.1:8000", "localhost", "[::1]:80", "0.0.0.0")),
        *((site, "network") for site in ("192.168.1.7:8000", "10.0.0.2", "laptop.local")),
        *((site, None) for site in ("manita.example", "localhost.example", "127.example")),
    ],
)
def test_an_invitation_says_how_far_its_link_reaches(ana, site, reach):
    page = ana.client.get(url(host(ana)), headers={"Host": site})
    assert attribute(page, "data-invite").startswith(f"http://{site}/j/")
    assert attribute(page, "data-reach") == reach
