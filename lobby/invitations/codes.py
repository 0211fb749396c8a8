"""Friend codes: four letters to say over the phone, in Spanish or English."""

import re
from functools import cache
from itertools import pairwise, product

from games import links

# There are no vowels, so a code spells no word. Of each group of letters that sound alike in either
# language, only one is used.
LETTERS = "HJLMPQRSWXYZ"
# Maps a misheard letter to the one in its group that is used.
MISHEARD = str.maketrans("BDTVFNK", "PPPPSMJ")
LENGTH = links.INVITATION.length
# What is left of slurs and obscenities without their vowels, or as people text them.
OFFENSIVE_IN_ENGLISH = (
    "JP|JW|JZ|PZ|RP|SX|XY|ZX|HML|HMS|HQR|JRQ|JSM|LSR|LZR|LZS|PHQ|PHX|PMP|PQY|PRQ|PSY|QRS|QWR|RJY|"
    "RSH|SHL|SPQ|SPZ|SQS|SQW|WHR|WPS|WPW|ZHL|MSLM|SPRM"
)
OFFENSIVE_IN_SPANISH = "PJ|QL|ZR|LPM|LPQ|MHM|MLP|MRQ|MRX|PLY|PRS|QJR|RMR|SPM|XLX|XPL|XPM"
OFFENSIVE = re.compile(f"{OFFENSIVE_IN_ENGLISH}|{OFFENSIVE_IN_SPANISH}")

WRITTEN = re.compile(rf"\b[{LETTERS}]{{{LENGTH}}}\b", re.A)  # HJLM
SPELLED = re.compile(rf"\b[{LETTERS}](?:\W+[{LETTERS}]\b)+", re.A)  # H, J, L, M


@cache
def every_code() -> tuple[str, ...]:
    """All the codes that may be issued.

    No letter follows itself, because LL and RR have their own names in Spanish and a doubled letter
    is easily miscounted.
    """
    codes = ("".join(letters) for letters in product(LETTERS, repeat=LENGTH))
    return tuple(
        code
        for code in codes
        if all(a != b for a, b in pairwise(code)) and not OFFENSIVE.search(code)
    )


def read_code(typed: str) -> tuple[str, str]:
    """The code, and the key if there is one, in whatever was typed or pasted."""
    if link := links.find(typed, links.INVITATION):
        return link.secret, link.key
    letters = _letters(text := links.plain(typed))
    if len(letters) > LENGTH:
        return _code_in_message(text.upper()) or letters, ""
    heard = letters.translate(MISHEARD)
    return heard if WRITTEN.fullmatch(heard) else letters, ""


def _code_in_message(text: str) -> str | None:
    """The code in a whole message. None unless the message has exactly one."""
    text = re.sub(r"(?<=\w)['’](?=\w)", "", text)  # the S of "it's" is no letter of a code
    text = text.replace("_", " ")  # chat apps mark italics with _, which \w would match
    found = set(WRITTEN.findall(text)) or set(map(_letters, SPELLED.findall(text)))
    codes = [code for code in found if len(code) == LENGTH]
    return codes[0] if len(codes) == 1 else None


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).upper()
