"""The Spanish catalogue is whole, and its compiled copy is current."""

import re
import shutil
import subprocess
import sys

import polib

from .servers import ROOT, need

CATALOGUE = "manita/locale/es/LC_MESSAGES/django.po"


def sentences(catalogue):
    return {
        (entry.msgctxt, entry.msgid): entry.msgstr or dict(entry.msgstr_plural)
        for entry in catalogue
        if not entry.obsolete
    }


def test_every_sentence_is_translated_and_keeps_its_blanks():
    catalogue = polib.pofile(ROOT / CATALOGUE)
    assert [entry.msgid for entry in catalogue if not entry.translated()] == []
    blanks = re.compile(r"%\(\w+\)[sd]|{\w+}")
    for entry in catalogue:
        english = entry.msgid_plural or entry.msgid
        spanish = entry.msgstr or entry.msgstr_plural[1]
        assert set(blanks.findall(spanish)) == set(blanks.findall(english)), english


def test_the_compiled_catalogue_is_current():
    path = ROOT / CATALOGUE
    assert sentences(polib.mofile(str(path.with_suffix(".mo")))) == sentences(polib.pofile(path))


def test_the_catalogue_holds_every_sentence_in_the_source(tmp_path):
    need("xgettext")
    for folder in ("manita", "games", "lobby", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "manage.py", tmp_path)
    command = [sys.executable, "manage.py", "makemessages", "-l", "es", "--no-obsolete"]
    subprocess.run([*command, "--settings", "manita.settings"], cwd=tmp_path, check=True)
    found, listed = (sentences(polib.pofile(root / CATALOGUE)) for root in (tmp_path, ROOT))
    assert set(found) == set(listed)
