"""Reading a page by the `data-` attributes that the docs give."""

import re


def hook(name, html):
    """The value of each `data-` attribute of that name, in order."""
    return re.findall(rf'\bdata-{name}="([^"]*)"', html)
