"""“Saved” is said only of what is stored, even to a page that another has overtaken."""

import pytest

from games.guests.models import Guest

from .steps import host, said

SCRIPT = {"Accept": "text/plain"}
SHOWN = (
    {"faces": "spanish", "sort": "suit", "was-faces": "spanish", "was-sort": "suit"}
    | {f"was-{box}": "False" for box in ("large_print", "sound", "pass_for_me")}
    | {"helps": "on", "table_talk": "on", "was-helps": "True", "was-table_talk": "True"}
)


@pytest.mark.parametrize("at_a_table", [False, True])
def test_an_old_page_is_not_told_that_its_name_was_saved(ana, at_a_table):
    path = f"/t/{host(ana).slug}/name/" if at_a_table else "/name/"
    old_page = {"name": "Ana", "was-name": "Ana", "next": "/me/"}
    ana.client.post("/name/", {"name": "Anita"}, headers=SCRIPT)
    page = said(ana.client.post(path, old_page, follow=True))
    assert "Not saved: it had been changed on another page." in page
    assert "Saved." not in page
    answer = ana.client.post(path, old_page, headers=SCRIPT)
    assert (answer.status_code, answer["Changed-Elsewhere"]) == (409, "name=Anita")
    assert Guest.objects.get(pk=ana.pk).name == "Anita"


def test_a_choice_on_an_old_page_is_saved_and_the_page_is_told_the_rest(ana):
    ana.client.post("/preferences/", SHOWN | {"faces": "french"}, headers=SCRIPT)
    assert ana.client.post("/preferences/", SHOWN, headers=SCRIPT).status_code == 409
    answer = ana.client.post("/preferences/", SHOWN | {"sound": "on"}, headers=SCRIPT)
    assert (answer.status_code, answer["Changed-Elsewhere"]) == (204, "faces=french")
    assert Guest.objects.values_list("faces", "sound").get(pk=ana.pk) == ("french", True)
