"""Counting against a rate, and the docs' table of limits."""

import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import translation

from games import limits
from games.limits import Rate
from games.refusals import TooMany
from tests.clock import clock


def test_it_allows_a_burst_and_then_a_steady_rate():
    limit = Rate(at_once=2, per_second=1 / 8)
    assert [limit.allows("ana") for _ in range(3)] == [True, True, False]
    assert limit.allows("beto")
    clock.move(seconds=7)
    assert not limit.allows("ana")
    clock.move(seconds=1)
    assert [limit.allows("ana") for _ in range(2)] == [True, False]


def test_it_forgets_whoever_has_been_quiet_longest(monkeypatch):
    monkeypatch.setattr(Rate, "MOST_KEYS", 2)
    limit = Rate(at_once=1, per_second=0)
    asked = [limit.allows(key) for key in "abacab"]
    assert asked == [True, True, False, True, False, True]


def test_a_refusal_is_in_the_language_of_whoever_is_refused():
    limit = Rate(0, 0, limits.TABLES_AN_IP.refusal)
    for language, words in (("es", "Espera un minuto"), ("en", "Wait a minute")):
        with translation.override(language), pytest.raises(TooMany, match=words):
            limit.count("ana")


def as_the_docs_say(name, limit):
    if isinstance(limit, Rate):
        pace = f"{limit.per_second:g} a second" if limit.per_second > 1 else "one a second"
        if limit.per_second < 1:
            pace = f"one in {1 / limit.per_second:g} s"
        return f"{limit.at_once:,} at once, then {pace}"
    if isinstance(limit, timedelta):
        return f"{limit.total_seconds() / 60:g} minutes"
    return f"{limit / 1024:g} KB" if name.startswith("LARGEST") else f"{limit:,}"


def test_the_docs_give_every_limit_and_no_other():
    page = (Path(__file__).parents[2] / "docs/hosting.md").read_text()
    section = page.partition("\n## Limits\n")[2].partition("\n## ")[0]
    _header, *rows = (line.split("|") for line in section.splitlines() if line.startswith("| "))
    units = re.compile("letters|characters")
    documented = [(row[4].strip(" `"), units.sub("", row[2]).strip()) for row in rows]
    names = [name for name in vars(limits) if name.isupper()]
    assert documented == [(name, as_the_docs_say(name, getattr(limits, name))) for name in names]
