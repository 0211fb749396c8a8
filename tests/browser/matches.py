"""Playing a match of four, with a chosen winner for each hand."""

from django.db import transaction

from games.conquian import Act
from games.tables.models import MoveRow
from games.tables.reading import load
from tests.servers import eventually
from tests.tables import play, restack, touch

from .playing import expect_current, make, quick_tap, sync

BEANS = """() => [...document.querySelectorAll("[data-seat]")]
  .map(({ dataset }) => [Number(dataset.seat), Number(dataset.score)])"""


def deck_won_by(player, stock="4e 7o"):
    """For four. The 4 of espadas is no use to anyone, and the 7 of oros only to the winner."""
    hands = ["1c 2e 3b 4o 5b 6e 10b 10o", "1e 2b 3c 4b 5e 6b 7c 10c", "1b 2c 3e 5o 11o 11c 12e 12b"]
    hands.insert(player, "1o 2o 3o 4c 5c 6c 7e 7b")
    return " ".join([*hands, stock, "6o 10e 11e 11b 12o 12c"])


def with_a_person_to_move(table):
    return eventually(lambda: not (now := load(pk=table.id)).level_to_move and now)


def stack(table, deck, leader=0):
    """Deal again the hand that has just been dealt."""
    with_a_person_to_move(table)
    MoveRow.objects.filter(hand__ending="").delete()  # the computer's, if it led
    touch(table=restack(table, deck, leader))


def win_at_once(table, winner):
    with_a_person_to_move(table)
    with transaction.atomic():
        stack(table, deck_won_by(0, stock="7o 4e"), leader=winner)
        return play(table, "take 1o-2o-3o 4c-5c-6c 7o-7e-7b")


def play_out(table, pages, upto=None):
    """Everybody passes until someone can win. `pages` are those of the first seats."""
    while (table := with_a_person_to_move(table)).mover and table.hand.turn.number != upto:
        state = table.hand.state
        legal = state.view(state.mover).legal_moves()
        move = str(next((m for m in legal if m.act is Act.TAKE and not m.card), "pass"))
        if table.mover.position < len(pages):
            sync(page := pages[table.mover.position])
            expect_current(page, table)
            make(page, move, quick_tap)
        else:
            play(table, move)


def beans_on(page):
    return dict(page.evaluate(BEANS))
