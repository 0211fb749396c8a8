"""Limits that a test can reach."""

from dataclasses import replace

from games import limits


def allow_only(monkeypatch, rate, count):
    """Make the rate of that name allow so many, and no more however long the test waits."""
    monkeypatch.setattr(limits, rate, replace(getattr(limits, rate), at_once=count, per_second=0))
