"""Names that guests choose: short, plain text that disturbs nothing around it."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

LONGEST = 20
LONGEST_TYPED = 1000  # the rest is not read: sorting a flood of accents takes quadratic time
MOST_ACCENTS = 2  # on one letter; more would spill over the lines above and below
BLANKS = "\u115f\u1160\u2800\u3164\uffa0\u034f\u17b4\u17b5"  # letters and marks that draw nothing
JOINERS = "\u200c\u200d"  # invisible too, but emoji and Persian need one between two characters
THE_COMPUTER = re.compile(
    r"[ck]o(m|rn)put|ordenador|^(the|la|el)?(compu|cpu|bot|manita)(facil|dificil)?$"
)
LOOKALIKES = str.maketrans("асеорхумтսοαυτρμᴄᴏᴍᴘᴜᴛ0143", "aceopxymtuoautpmcomputoiae")


def clean_name(typed: str) -> str:
    """The name as it will be shown. Empty means none: the guest goes by their alias."""
    words = map(_clean_word, typed[:LONGEST_TYPED].split())
    name = " ".join(filter(None, words))
    if len(name) > LONGEST:
        raise ValidationError(_("A name can have at most %(count)s letters.") % {"count": LONGEST})
    folded = unicodedata.normalize("NFKD", name).casefold().translate(LOOKALIKES)
    if THE_COMPUTER.search("".join(filter(str.isalpha, folded))):
        raise ValidationError(_("That name is the computer's. Choose another."))
    return name


def _clean_word(word: str) -> str:
    kept, accents = "", 0
    for character in unicodedata.normalize("NFC", "".join(filter(_is_text, word))):
        if character in JOINERS:
            keep = bool(kept) and kept[-1] not in JOINERS and not kept[-1].isascii()
        elif unicodedata.category(character).startswith("M"):
            accents += 1
            keep = bool(kept) and accents <= MOST_ACCENTS
        else:
            keep, accents = True, 0
        if keep:
            kept += character
    return kept.rstrip(JOINERS)


def _is_text(character: str) -> bool:
    control = unicodedata.category(character) in ("Cc", "Cf", "Cs", "Co")
    return character in JOINERS or not (control or character in BLANKS)
