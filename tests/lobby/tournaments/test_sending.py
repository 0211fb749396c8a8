"""What leaves a tournament: its workbook, and its picture."""

from io import BytesIO

import pytest
from openpyxl import load_workbook

from games import previews
from games.deck import poster

from .club import Club

pytestmark = pytest.mark.django_db


def test_the_workbook_has_columns_of_numbers_and_names_that_stay_text():
    names = ["=1+1", "+52 55", "007", "#N/A", "<r>x</r>", "a;b,c", "1/2", "مرحبا"]
    club = Club(0, rounds=2, hands=2, title="=SUM(A1)")
    for name in names:
        club.enter(name)
    answer = club.start().play_to_the_end().organiser.client.get(club.path + "results.xlsx?lang=es")
    assert answer["Content-Disposition"].endswith('.xlsx"')
    header, *rows = load_workbook(BytesIO(answer.content)).active.iter_rows()
    assert [cell.value for cell in header[:3]] == ["Lugar", "Nombre", "Puntos"]
    for column in (1, 6, 8):  # the entrant, and each opponent
        assert {(row[column].value, row[column].data_type) for row in rows} == {
            (name, "s") for name in names
        }
    assert {row[1].value: row[2].value for row in rows} == club.points()
    assert {row[column].data_type for row in rows for column in (0, 2, 3, 5, 7)} == {"n"}


@pytest.mark.parametrize(
    ("entrants", "pictured", "footnote"),
    [(10, 5, ""), (12, 5, "1 more person shares place 1"), (16, 5, "3 more people share place 1")],
)
def test_the_picture_has_every_joint_winner_or_counts_the_rest(
    monkeypatch, entrants, pictured, footnote
):
    drawn = []
    monkeypatch.setattr(previews, "draw", lambda each: drawn.append(each) or poster.draw(each))
    club = Club(entrants, rounds=1, hands=2, title=f"De {entrants}").start().play_to_the_end()
    assert club.organiser.client.get(club.path + "picture.jpg").status_code == 200
    assert [(each.winners, each.footnote) for each in drawn] == [(pictured, footnote)]
