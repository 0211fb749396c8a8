"""Static files are kept by browsers, outlast one upgrade, and do not pile up in the data folder."""

import os
import re
import shutil
from http.client import HTTPConnection
from urllib.parse import urljoin

from django.conf import settings
from django.templatetags.static import static

from tests.servers import ROOT

from .commands import share_assets_with
from .forks import ForkedServer
from .visitors import fetch


def head(site, path):
    connection = HTTPConnection("127.0.0.1", site.port, timeout=60)
    connection.request("HEAD", path, headers={"Accept-Encoding": "gzip"})
    answer = connection.getresponse()
    connection.close()
    return answer


def test_a_stylesheet_is_compressed_and_kept_for_good_with_what_it_names(server):
    style = static("bundles/site.css")
    assert head(server, style).headers["Content-Encoding"] == "gzip"
    names = re.findall(r'url\("(.+?)"\)', fetch(server, style).text)
    named = [urljoin(style, name) for name in names]
    assert static("fonts/alegreya-800.woff2") in named  # as the page preloads it
    for path in (style, *named):
        assert "immutable" in head(server, path).headers["Cache-Control"]


def test_a_script_that_imports_another_is_loaded_as_a_bundle():
    """An import names no hash, so a browser could join one version's module to another's."""
    templates = "".join(path.read_text() for path in (ROOT / "templates").rglob("*.html"))
    for name in re.findall(r"{% static '(js/.+?)' %}", templates):
        assert not re.search(r"^import ", (ROOT / "static" / name).read_text(), re.M), name


def test_only_this_version_and_the_last_stay_and_both_are_served(transactional_db, tmp_path):
    def ran(version, day, file):
        """Leave a folder as a version that last started on that day would."""
        (versions / version / file).parent.mkdir(parents=True, exist_ok=True)
        (versions / version / file).write_text(version)
        os.utime(versions / version, (day * 86400,) * 2)

    def kept():
        return {folder.name for folder in versions.iterdir()} - {settings.STATIC_VERSION}

    share_assets_with(tmp_path)
    versions = tmp_path / "static"
    ran("ffff0001", 1, "icons.svg")
    ran("aaaa0002", 2, "icons.svg")  # these two are as the releases up to 1.2 left them
    with ForkedServer(MANITA_DATA_DIR=str(tmp_path)) as site:
        assert kept() == {"aaaa0002"}
        assert fetch(site, "/static/aaaa0002/icons.svg").text == "aaaa0002"

    shutil.copytree(settings.STATIC_ROOT, versions / "cccc0003")
    ran("cccc0003", 3, "icons.0123456789ab.svg")
    ran("cccc0003", 3, "icons.svg")
    with ForkedServer(MANITA_DATA_DIR=str(tmp_path)) as site:
        assert kept() == {"cccc0003"}
        assert fetch(site, "/static/icons.0123456789ab.svg").text == "cccc0003"
        for path in ("/static/icons.svg", static("icons.svg")):
            assert fetch(site, path).text == (ROOT / "static/icons.svg").read_text()
