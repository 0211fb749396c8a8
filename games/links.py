"""What each kind of link looks like: making its secret, sending it, and reading it back.

A link is /SECTION/SECRET/. It opens whichever row holds that secret, and is retired with that row.
"""

import hmac
import re
import secrets
import unicodedata
from collections.abc import Callable
from datetime import datetime
from functools import lru_cache
from ipaddress import ip_address
from typing import Literal, NamedTuple
from urllib.parse import unquote, urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.refusals import Refusal


class LinkKind(NamedTuple):
    section: str
    characters: str = r"[\w-]"  # those of its secret, which is a slug unless it says otherwise
    length: int = 20
    in_its_case: Callable[[str], str] = str  # for a secret that can be retyped in either


KINDS = (
    TABLE := LinkKind("t"),
    REPLAY := LinkKind("r"),
    MATCH := LinkKind("m"),
    TOURNAMENT := LinkKind("tournaments"),
    PRIVATE := LinkKind("k", r"\w", 32, str.lower),
    INVITATION := LinkKind("j", "[a-z]", 4, str.upper),  # its code, which can be guessed
)
KEY_LENGTH = 16  # an invitation's link also has a key, which cannot
KEY = rf"[\w-]{{1,{KEY_LENGTH}}}"
NO_CODE = "LINK"  # stands in a link for the code of an invitation that has none
SENT_IN = "hl"  # the field of a link's query that gives its sender's language
LONGEST_PASTE = 2000

Reach = Literal["computer", "network", "anywhere"]
LOCAL_DOMAINS: dict[str, Reach] = {"localhost": "computer", "local": "network"}


class Link(NamedTuple):
    kind: LinkKind
    secret: str
    key: str = ""

    @property
    def path(self) -> str:
        return f"/{self.kind.section}/{self.secret}/" + (f"?k={self.key}" if self.key else "")


class Retired(Refusal):
    status = 410


def new_slug() -> str:
    return secrets.token_urlsafe(15)  # 120 bits


def new_key() -> str:
    return secrets.token_hex(KEY_LENGTH // 2)  # chat apps cut a final - or _ off a link


def private_key(token: str, made_at: datetime) -> str:
    """The secret of a private link, which only the browser with that token can work out again."""
    digest = hmac.new(token.encode(), made_at.isoformat().encode(), "sha256")
    return digest.hexdigest()[: PRIVATE.length]


def find(pasted: str, *kinds: LinkKind) -> Link | None:
    """The link in whatever was pasted. If there are several, the first of `kinds` wins."""
    text = plain(pasted)
    for kind in kinds:
        path = rf"/{kind.section}/({kind.characters}{{{kind.length}}})(?![a-z\d])/?"
        if found := re.search(rf"{path}(?:\?(?:\S*?&)?k=({KEY}))?", text, re.I | re.A):
            return Link(kind, kind.in_its_case(found[1]), read_key(found[2] or ""))
    return None


def plain(pasted: str) -> str:
    """Remove accents and invisible marks, and turn fancy letterforms into plain ones."""
    text = unquote(pasted[:LONGEST_PASTE])  # some apps wrap a link in one of their own
    parts = unicodedata.normalize("NFKD", text)
    return "".join(part for part in parts if unicodedata.category(part) not in ("Mn", "Cf"))


def read_key(text: str) -> str:
    """A link's key, without the punctuation that a chat app may take for part of the link."""
    key = re.match(KEY, text, re.A)
    if key and re.fullmatch("[0-9A-F]+", key[0]):  # a link that was retyped in capitals
        return key[0].lower()
    return key[0] if key else text


def kind_of(path: str) -> LinkKind | None:
    return next((kind for kind in KINDS if path.lower().startswith(f"/{kind.section}/")), None)


def is_cut_short(path: str, key: str) -> bool:
    """A whole key needs no code, and NO_CODE is nothing without one."""
    if (kind := kind_of(path)) is None or len(key) >= KEY_LENGTH:
        return False
    short = rf"/\w+/({kind.characters}{{0,{kind.length - 1}}}|{NO_CODE})/?"
    return bool(re.fullmatch(short, path, re.I | re.A))


def to_send(request: HttpRequest, path: str) -> str:
    """The whole link, for a page that offers it to be sent to someone else."""
    return request.build_absolute_uri(with_language(path))


def with_language(path: str) -> str:
    """Mark a link with the language of the page that offers it: see manita/middleware/language.py.

    English needs no mark. It is what a reader gets unless their browser asks for Spanish.
    """
    if (language := get_language()) == settings.LANGUAGE_CODE:
        return path
    return f"{path}{'&' if '?' in path else '?'}{SENT_IN}={language}"


@lru_cache(maxsize=32)  # everyone in a tournament is shown the same one
def qr_code(link: str) -> SafeString:
    picture = segno.make(link, error="m").svg_inline(omitsize=True, border=3, dark="#231A14")
    return SafeString(picture)


def reach(link: str) -> Reach:
    """From how far away a link can be opened, judging by its host."""
    host = urlsplit(link).hostname or ""
    try:
        ip = ip_address(host)
    except ValueError:
        return LOCAL_DOMAINS.get(host.rpartition(".")[2], "anywhere")
    if ip.is_loopback or ip.is_unspecified:
        return "computer"
    return "anywhere" if ip.is_global else "network"
