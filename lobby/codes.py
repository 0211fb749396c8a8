"""Friend codes: four letters to say over the phone, in Spanish or English."""

import re
import unicodedata
from functools import cache
from itertools import pairwise, product

# No vowels, so no words; and one letter from each group that is misheard in either language:
# P for B C D G T V, S for F, M for N, J for K.
LETTERS = "HJLMPQRSWXYZ"
LENGTH = 4
# What is left of insults and obscenities in both languages once the vowels are gone.
UNKIND = (
    *("SX", "QL", "JZ", "JW", "JP", "PJ", "ZR", "RP", "PZ", "XY", "MRQ", "PSY", "JSM", "WHR"),
    *("PMP", "LPM", "HML", "SPQ", "SPZ", "PRS", "PLY", "MLP", "PHQ", "MHM", "XLX", "MRX"),
)


@cache
def every_code() -> tuple[str, ...]:
    """No letter follows itself: LL and RR have their own names, and any double is miscounted."""
    codes = ("".join(letters) for letters in product(LETTERS, repeat=LENGTH))
    return tuple(
        code
        for code in codes
        if all(a != b for a, b in pairwise(code)) and not any(part in code for part in UNKIND)
    )


def read_code(typed: str) -> tuple[str, str]:
    """The code, and the key if there is one, in whatever was typed or pasted."""
    text = unicodedata.normalize("NFKC", typed)
    if link := re.search(r"/j/([a-z]{4})\b/?(?:\?(?:\S*?&)?k=([\w-]+))?", text, re.I | re.A):
        return link[1].upper(), link[2] or ""
    text = "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    letters = "".join(filter(str.isalnum, text)).upper()
    if len(letters) > LENGTH:  # a whole message: "the code is HJLM!"
        found = re.findall(rf"\b(?:[{LETTERS}]\W?){{{LENGTH}}}(?<=\w)\b", text.upper())
        if len(found) == 1:
            return "".join(filter(str.isalpha, found[0])), ""
    return letters, ""
