"""Names that guests choose: short, plain text that disturbs nothing around it."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

LONGEST = 20
MOST_ACCENTS = 2  # on one letter; more would spill over the lines above and below
BLANKS = "\u115f\u1160\u2800\u3164\uffa0\u034f\u17b4\u17b5"  # letters and marks that draw nothing
JOINER = "\u200d"
THE_COMPUTER = re.compile(r"comput|ordenador|^(the|la|el)?(compu|cpu|bot|manita)(facil|dificil)?$")
LOOKALIKES = str.maketrans("асеорхумтսοαυτρ0143", "aceopxymtuoautpoiae")


def clean_name(typed: str) -> str:
    """The name as it will be shown. Empty means none: the guest goes by their alias."""
    text = " ".join(unicodedata.normalize("NFC", typed).split())
    kept, accents = "", 0
    for character in text:
        category = unicodedata.category(character)
        accents = accents + 1 if category.startswith("M") else 0
        joins_emoji = (
            character == JOINER and kept and unicodedata.category(kept[-1]) in ("So", "Sk")
        )
        invisible = category in ("Cc", "Cf", "Cs", "Co") or character in BLANKS
        if joins_emoji or not (invisible or accents > MOST_ACCENTS or (accents and not kept)):
            kept += character
    name = " ".join(kept.split())
    if len(name) > LONGEST:
        raise ValidationError(_("A name can have at most %(count)s letters.") % {"count": LONGEST})
    folded = unicodedata.normalize("NFKD", name).casefold().translate(LOOKALIKES)
    if THE_COMPUTER.search("".join(filter(str.isalpha, folded))):
        raise ValidationError(_("That name is the computer's. Choose another."))
    return name
