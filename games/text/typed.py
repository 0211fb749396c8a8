"""Cleaning what people type, so that it is plain text which cannot disturb a page."""

import re
import unicodedata

LONGEST_TYPED = 1000  # the rest is not read: sorting a flood of accents takes quadratic time
# The most marks and accents on one letter. More would spill over the lines above and below. A
# script's own marks are made to fit together, and a Burmese syllable can have six. Accents can go
# on any letter and simply pile up, so fewer are allowed.
MOST_MARKS, MOST_ACCENTS = 6, 2
ACCENT = re.compile("[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f]")
BLANKS = "\u115f\u1160\u2800\u3164\uffa0\u034f\u17b4\u17b5"  # letters and marks that draw nothing
JOINERS = "\u200c\u200d"  # invisible too, but emoji and Persian need one between two characters
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
VIRAMA = 9  # the combining class of the mark that an Indian script's joiner follows


def storable(text: str) -> str:
    """The text without zero bytes and halves of surrogate pairs, which no database will take.

    Every field of a form, a query or a socket's message passes through this as it enters.
    """
    return UNSTORABLE.sub("", text)


def clean(typed: str) -> str:
    """The text on one line, without controls, invisible letters or piles of accents."""
    return " ".join(filter(None, map(_clean_word, typed[:LONGEST_TYPED].split())))


def count_letters(text: str) -> int:
    """The length of a text as its writer would count it, without the marks on its letters."""
    return sum(not _is_mark(character) for character in text)


def folded(name: str) -> str:
    """What two spellings of one name share: Toño, TONO and "tono." all give the same."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold())) or name


def _clean_word(word: str) -> str:
    kept = marks = ""
    for character in unicodedata.normalize("NFC", "".join(filter(_is_text, word))):
        if character in JOINERS:
            keep = bool(kept) and kept[-1] not in JOINERS and not kept[-1].isascii()
        elif _is_mark(character):
            marks += character
            keep = bool(kept) and _fit_on_a_letter(marks)
        else:
            keep, marks = True, ""
        if keep:
            kept += character
    bare = kept.rstrip(JOINERS)
    return kept if bare and unicodedata.combining(bare[-1]) == VIRAMA else bare


def _fit_on_a_letter(marks: str) -> bool:
    piled = marks.count(marks[-1]) > MOST_ACCENTS or len(ACCENT.findall(marks)) > MOST_ACCENTS
    return len(marks) <= MOST_MARKS and not piled


def _is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


def _is_text(character: str) -> bool:
    control = unicodedata.category(character) in ("Cc", "Cf", "Cs", "Co")
    return character in JOINERS or not (control or character in BLANKS)
