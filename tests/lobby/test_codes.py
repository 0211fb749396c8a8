"""Every code that can be issued, and the ways that people type one."""

import re

import pytest

from lobby.invitations.codes import every_code, read_code

KEY = "aB3_x-9QrsTuvWx1"
LINK = f"https://manita.example/j/HJLM/?k={KEY}"


def test_there_are_plenty_of_codes_and_none_has_a_vowel_or_a_double():
    assert len(set(every_code())) > 10_000
    assert all(re.fullmatch(r"[B-DF-HJ-NP-TV-Z]{4}", code) for code in every_code())
    assert not any(re.search(r"(.)\1", code) for code in every_code())


@pytest.mark.parametrize("alike", ["BV", "BDPT", "CZ", "CS", "FS", "GJ", "JK", "KQ", "MN", "VW"])
def test_codes_use_at_most_one_of_the_letters_that_sound_alike(alike):
    assert len(set(alike) & set("".join(every_code()))) <= 1


@pytest.mark.parametrize(
    "word", ["sexy", "whores", "sperm", "pimps", "rapes", "qulos", "zorras", "pajas", "mariqas"]
)
def test_no_code_is_an_insult_without_its_vowels(word):
    bones = re.sub(r"(.)\1", r"\1", re.sub("[aeiou]", "", word)).upper()
    assert not [code for code in every_code() if bones in code]


def test_every_code_reads_as_itself():
    assert all(read_code(code.lower()) == (code, "") for code in every_code())


@pytest.mark.parametrize(
    "typed",
    [
        " hjlm\r\n",
        "h j l m",
        "Hj-Lm",
        "H.J.L.M.",
        "“HJLM”",
        "*HJLM*",
        "ＨＪＬＭ",
        "\ufeffHJ\u200bLM\u00a0",
        "h́jĺm",
        "HKLN",  # as it may be heard
        "Shall we play Conquián? The code is HJLM.",
        "¿Jugamos? El código es \u200ehjlm 😀",
        "it's H J L M",
        "código: h, j, l, m",
        "[10:42] Lupe: HJLM, sí, HJLM",
        "manita.example/j/hjlm",
        "el código es _HJLM_",
        "__hjlm__ es el código",
        "código: *_H_J_L_M_*",
        "_manita.example/j/HJLM_",
        "コードはHJLMです",
    ],
)
def test_a_code_is_read_however_it_is_typed(typed):
    assert read_code(typed) == ("HJLM", "")


@pytest.mark.parametrize(
    "pasted",
    [
        LINK,
        f"The code is HJLM. {LINK}.",
        f"<{LINK}&fbclid=123>",
        LINK.replace("?", "?lang=es&"),
        f"https://chat.example/l?u=https%3A%2F%2Fmanita.example%2Fj%2FHJLM%2F%3Fk%3D{KEY}&h=1",
    ],
)
def test_a_pasted_link_keeps_its_key(pasted):
    assert read_code(pasted) == ("HJLM", KEY)


@pytest.mark.parametrize("typed", ["HJLM or MLJH?", "H J L M P", "HJLMP", "HJL", ""])
def test_an_unclear_code_is_not_guessed_at(typed):
    assert len(read_code(typed)[0]) != 4
