"""Playing a match of four through its pages, with a chosen winner for each hand."""

from playwright.sync_api import expect

from games.conquian import Act
from games.models import Move
from games.tables.reading import load
from tests.servers import eventually
from tests.tables import restack, touch

from .playing import expect_current, make, sync


def deck_won_by(position):
    """For four. The first card is no use to anyone, and the second only to the winner."""
    hands = ["1c 2e 3b 4o 5b 6e 10b 10o", "1e 2b 3c 4b 5e 6b 7c 10c", "1b 2c 3e 5o 11o 11c 12e 12b"]
    hands.insert(position, "1o 2o 3o 4c 5c 6c 7e 7b")
    return " ".join([*hands, "4e 7o 6o 10e 11e 11b 12o 12c"])


def with_a_person_to_move(table):
    return eventually(lambda: not (now := load(pk=table.id)).level_to_move and now)


def play_a_hand(table, pages, winner, after_first_move=lambda: None):
    """Stack the hand that has just been dealt, and play it through the pages."""
    for page in pages:
        expect(page.locator("#centre")).to_be_visible()
    with_a_person_to_move(table)
    Move.objects.filter(hand__ending="").delete()  # the computer's, if it led
    touch(table=restack(table, deck_won_by(winner)))
    for page in pages:
        sync(page)
    while (table := with_a_person_to_move(table)).mover:
        page, state = pages[table.mover.position], table.deal.state
        expect_current(page, table)
        wins = (
            m for m in state.view(state.mover).legal_moves() if m.act is Act.TAKE and not m.card
        )
        make(page, str(next(wins, "pass")))
        if state.moves_played == 0:
            after_first_move()


def beans_on(page):
    return {
        int(seat.get_attribute("data-seat")): int(seat.get_attribute("data-score"))
        for seat in page.locator("[data-seat]").all()
    }
