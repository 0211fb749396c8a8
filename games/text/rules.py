"""A table's house rules as one piece of text, by which a page says which rules it showed."""

from dataclasses import asdict
from urllib.parse import urlencode

from games.conquian import HouseRules


def as_form_data(rules: HouseRules, target: int) -> str:
    """What the form of house rules would send for them."""
    fields = {**asdict(rules), "target": target}
    return urlencode({k: "on" if v is True else v for k, v in fields.items() if v is not False})
