"""The table in each of its phases, for tests and screenshots to look at."""

from urllib.parse import urljoin

from games.conquian import HouseRules
from games.practice import lesson
from lobby.seating import start_lesson
from tests.conquian.positions import RECORDED
from tests.tables import new_guest, play, seat, seat_recorded, url

from .playing import control

SIZES = [(320, 568), (360, 640), (390, 844), (640, 360), (1440, 900)]


def show(page, path, guest, actions):
    page.context.add_cookies(
        [{"name": "guest", "value": guest.token, "url": urljoin(page.url, "/")}]
    )
    page.goto(path)
    for action in actions:
        control(page, action).click()


def scenes():
    """By name: a path, who is looking, and the controls that they then press."""
    # The longest names that can be drawn.
    me, other = new_guest(alias="La Campana Brillante"), new_guest(alias="El Tecolote Brillante")

    def at(move, opponent=other):
        return url(seat_recorded(me, opponent, RECORDED[0], move))

    shark = HouseRules(card_shark=True)
    borrowing = play(start_lesson(guest=me), *(str(step.move) for step in lesson.STEPS[:10]))
    resigned = seat(me, other)
    me.client.post(url(resigned), {"do": "resign", "hand": 1, "number": 0})
    return {
        "dealt": (at(0), me, []),
        "opening": (at(8), me, []),
        "their move": (at(39), me, []),
        "full": (at(45), me, []),
        "draft": (at(30), me, ["take"]),
        "winning draft": (at(45), me, ["take"]),
        "refused": (at(19), other, []),
        "forced": (at(20), me, []),
        "cambio": (url(seat(me, other, rules=HouseRules(cambio=True))), me, []),
        "card shark": (url(seat(me, "hard", rules=shark)), me, []),
        "peeked": (url(seat(me, "hard", rules=shark, moves=["peek"])), me, []),
        "swapping": (url(seat(me, other, rules=shark)), me, ["swap"]),
        "dead cards": (at(42, "hard"), me, ["dead"]),
        "lesson": (url(borrowing), me, []),
        "watching": (at(30), new_guest(), []),
        "won": (at(None), me, []),
        "resigned": (url(resigned), me, []),
        "menu": (at(30), me, ["menu", "resign"]),
    }
