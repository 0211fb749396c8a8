from hashlib import sha256

from django.templatetags.static import static

from .servers import ROOT


def test_the_bundles_were_made_from_todays_sources():
    listed = (ROOT / "static/bundles/made-from.sha256").read_text().splitlines()
    digests = {path: digest for digest, path in map(str.split, listed)}
    assert {"static/js/table.js", "static/css/hand.css", "static/bundles/table.js"} <= set(digests)
    changed = [
        path
        for path, digest in digests.items()
        if sha256((ROOT / path).read_bytes()).hexdigest() != digest
    ]
    assert not changed, "Run `make bundles`."


def test_while_developing_a_page_loads_the_sources(client, db, settings):
    assert static("bundles/lobby.js") in client.get("/").text
    settings.DEBUG = True
    page = client.get("/").text
    assert "/js/lobby.js" in page
    assert "/bundles/" not in page
