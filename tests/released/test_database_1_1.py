"""The second promise: what version 1.1 stored opens whole, and plays on.

Each table's address says what it holds. Guest `a` hosts the private ones, and `b`, `c` and `d`
sit in that order. One test runs all the checks, each on tables of its own.
"""

from games.days import today
from games.records.results import records
from games.rooms import daily
from games.tables.models import Stage
from games.tables.reading import load
from tests.clock import clock
from tests.hooks import hook
from tests.tables import fields, play, url

from .stored import VERSION_1_1 as STORED
from .stored import browser, guest

THEN = STORED.readings


def page(letter, path):
    response = browser(letter).get(path)
    assert response.status_code == 200
    return response.text


def send(letter, address, do, *, refused=False):
    """Send a table's form as that guest, and return the table afterwards."""
    table = load(slug=address)
    response = browser(letter).post(url(table), fields(table, do))
    assert response.status_code in (range(400, 500) if refused else [200, 302]), (address, do)
    return load(slug=address)


def deal_again(address, letters):
    """Those guests come to a table that was reopened, and the first of them deals."""
    for letter in letters:
        page(letter, f"/t/{address}/")
    table = send(letters[0], address, "deal")
    assert (table.stage, table.hand.number) == (Stage.PLAYING, 2)
    return table


def invitation(address):
    (table,) = (row for row in STORED.rows["games.Table"] if row["address"] == address)
    (row,) = (row for row in STORED.rows["lobby.Invitation"] if row["table_id"] == table["id"])
    return f"/j/{row['code']}/?k={row['key']}"


def a_watcher_still_watches():
    assert "Ñoña" in page("e", "/t/beans/")  # only those who came by the link see the names
    assert "Ñoña" not in page("z", "/t/beans/")
    assert "Watching: Elsa" in page("a", "/t/beans/")


def a_match_of_four_keeps_its_beans_and_its_pot():
    html = page("a", "/t/beans/")
    scores = dict(zip(hook("seat", html), hook("score", html), strict=True))
    assert (scores, hook("pot", html)) == ({"0": "0", "1": "2", "2": "0", "3": "1"}, ["2"])
    table = STORED.play_out("beans")
    winner = table.hand.winner
    score = tuple(beans + 2 * (position == winner) for position, beans in enumerate([0, 2, 0, 1]))
    assert table.score == score
    for letter in "abcd":
        table = send(letter, "beans", "rematch")
    assert (table.hand.number, table.score) == (6, score)


def a_match_that_was_won_is_followed_by_a_new_one():
    assert hook("match-winner", page("a", "/t/champion/")) == ["2"]
    table = load(slug="champion")
    assert [count for *_, count in table.matches_won] == [1]
    # It has no link of names, so it is shared under its players' aliases.
    shared = page("z", f"/r/{table.hand.slug}/match/")
    assert table.players[2].alias in shared
    assert "Ñoña" not in shared
    for letter in "abc":
        table = send(letter, "champion", "rematch")
    assert (table.hand.number, table.score) == (4, (0, 0, 0))


def a_player_who_was_away_comes_back_and_one_who_is_out_cannot():
    before = load(slug="stand-ins").hand.turn.number
    for _ in range(3):
        table = send("a", "stand-ins", "pass")
    assert {event.player for event in table.hand.state.history if event.move > before} == {0, 1, 2}

    send("c", "stand-ins", "back", refused=True)
    table = send("b", "stand-ins", "back")
    while table.mover.position == 0:
        table = send("a", "stand-ins", "pass")
    assert hook("status", page("b", "/t/stand-ins/")) == ["your-move"]


def a_pass_made_ahead_is_played_in_its_turn():
    table = send("a", "ahead", "pass")
    assert (table.hand.turn.number, table.mover.position) == (2, 2)


def a_gift_chosen_ahead_is_given_in_its_turn():
    table = play(load(slug="gift"), "give 1o", "give 1e")
    assert "1c" in map(str, table.hand.state.hands[2])


def a_call_is_answered():
    assert browser("f").post("/t/called/accept/").url == "/t/called/"
    page("g", "/t/called/")
    table = load(slug="called")
    assert table.stage == Stage.PLAYING
    assert [player.guest_id for player in table.players] == [guest("f").pk, guest("g").pk]


def the_days_deals_go_on_and_stay_secret():
    html = page("a", "/daily/")
    assert {name: hook(name, html)[0] for name in THEN["daily"]} == THEN["daily"]
    assert browser("b").get("/t/daily-finished/").status_code == 403
    assert browser("b").get("/t/daily-in-play/").status_code == 403
    assert browser("a").post("/daily/").url == "/t/daily-in-play/"
    assert "hint" not in hook("action", page("a", "/t/daily-in-play/"))
    send("a", "daily-finished", "rematch", refused=True)

    STORED.play_out("daily-in-play")
    third = browser("a").post("/daily/").url
    assert third.startswith("/t/")
    assert third not in ("/t/daily-finished/", "/t/daily-in-play/")
    anothers_first = load(slug=browser("b").post("/daily/").url.split("/")[2])
    assert anothers_first.hand.seal == load(slug="daily-finished").hand.seal


def a_deal_of_the_day_shows_in_its_players_room():
    (mine,) = daily.standings(load(slug="beans"), guest("a").pk, today())
    assert (mine.is_me, mine.today.deals, mine.week.deals) == (True, 1, 1)


def a_retry_leads_back_to_its_hand_and_does_not_count():
    assert "hint" in hook("action", page("a", "/t/retry/"))
    STORED.play_out("retry")
    assert f"/r/{THEN['retried']}/" in page("a", "/t/retry/")
    send("a", "retry", "rematch", refused=True)
    assert list(records(guest("a"))["medium"]) == THEN["records"]["a"]["medium"]


def a_table_with_the_computer_deals_again():
    assert send("a", "computer", "rematch").hand.number == 2


def a_lesson_keeps_to_its_script():
    table = load(slug="lesson")
    script = dict(enumerate(THEN["tables"]["lesson"]["rest"], start=table.hand.turn.number))
    while table.mover:
        if (move := script[table.hand.turn.number]) != "pass":
            send("a", "lesson", "pass", refused=True)
        table = send("a", "lesson", move)
    assert table.hand.winner == 0


def a_signed_in_browser_and_its_link_still_work():
    assert guest("s").pk == guest("a").pk != guest("t").pk
    browser("t").post(THEN["sign_in_link"])
    assert guest("t").pk == guest("a").pk
    browser("a").post("/me/sign-out-others/")
    assert guest("s").pk != guest("a").pk


def a_reopened_table_keeps_its_score():
    assert deal_again("reopened", "abc").score == (0, 1, 0)


def a_score_that_was_wiped_stays_wiped():
    assert deal_again("wiped", "ab").score == (0, 0, 0)
    # Here the seat was changed back, so the same players sit as in the last hand.
    assert deal_again("wiped-and-undone", "ab").score == (0, 0, 0)


def a_freed_seat_is_taken_again_and_the_score_stays_wiped():
    browser("c").post("/t/seat-freed/join/")
    table = deal_again("seat-freed", "abc")
    assert (table.hand.number, table.score) == (2, (0, 0, 0))
    assert table.players[2].guest_id == guest("c").pk


def a_seat_that_moved_to_another_browser_keeps_its_beans():
    send("b", "moved", "rematch", refused=True)
    for letter in "amc":
        table = send(letter, "moved", "rematch")
    assert (table.hand.number, table.score) == (2, (0, 1, 0))
    assert deal_again("moved-reopened", "anc").score == (0, 1, 0)


def a_form_sent_again_leads_to_the_same_table_and_its_invitation_works():
    assert browser("d").post("/play/friend/", THEN["pressed_form"]).url == "/t/pressed/"
    for letter in "ab":
        browser(letter).post(invitation("pressed"))
    rules = load(slug="pressed").hand.state.rules
    assert (rules.players, rules.hand_size) == (3, 9)


CHECKS = [
    a_call_is_answered,
    a_watcher_still_watches,
    a_match_of_four_keeps_its_beans_and_its_pot,
    a_match_that_was_won_is_followed_by_a_new_one,
    a_player_who_was_away_comes_back_and_one_who_is_out_cannot,
    a_pass_made_ahead_is_played_in_its_turn,
    a_gift_chosen_ahead_is_given_in_its_turn,
    a_deal_of_the_day_shows_in_its_players_room,
    the_days_deals_go_on_and_stay_secret,
    a_retry_leads_back_to_its_hand_and_does_not_count,
    a_table_with_the_computer_deals_again,
    a_lesson_keeps_to_its_script,
    a_signed_in_browser_and_its_link_still_work,
    a_reopened_table_keeps_its_score,
    a_score_that_was_wiped_stays_wiped,
    a_freed_seat_is_taken_again_and_the_score_stays_wiped,
    a_seat_that_moved_to_another_browser_keeps_its_beans,
    a_form_sent_again_leads_to_the_same_table_and_its_invitation_works,
]


def test_it_opens_whole_and_plays_on(use_database, subtests):
    STORED.open(use_database, "sqlite")
    assert (guest("a").name, guest("a").faces) == ("Ñoña", "french")
    for check in (STORED.check_it_opens_whole, *CHECKS):
        with subtests.test(check.__name__):
            check()


def test_a_call_that_ran_out_during_the_upgrade_deals_no_hand(use_database):
    STORED.open(use_database, "sqlite")
    clock.move(minutes=1)
    browser("g").get("/t/called/")
    table = load(slug="called")
    assert table.hand is None
    assert table.player_for(guest("f").pk) is None
