"""A form that cannot be read is the sender's fault, not the server's."""

from games.tables.models import TableRow

from .visitors import fetch

FORM, PARTS = "application/x-www-form-urlencoded", "multipart/form-data"

OF_NO_FORM = [
    *(f"{FORM}; charset={charset}" for charset in ("utf-7", "latin-1", "rot13", "nonsense")),
    f"{FORM}; charset*=nonsense''%ff",
    f"{FORM}; a*=1; a*0=2",
    f"{PARTS}; boundary=x; charset=utf-16",
    f"{PARTS}; boundary=\xff",
    PARTS,
    ';;"=',
]


def test_a_content_type_that_no_form_has_is_a_bad_request(server):
    for kind in OF_NO_FORM:
        assert fetch(server, "/play/friend/", {}, Content_Type=kind).status == 400, kind
        assert fetch(server, "/faq/?lang=es", Content_Type=kind).status == 200, kind
    assert not TableRow.objects.exists()


def test_a_form_may_say_that_it_is_utf_8(server):
    assert fetch(server, "/play/friend/", {}, Content_Type=f"{FORM};charset=UTF-8").status == 302
