"""The table in each of its phases, for tests and screenshots to look at."""

from functools import cache, partial
from itertools import cycle
from typing import NamedTuple
from urllib.parse import urljoin

from games.conquian import Act, HouseRules, Phase, deal, parse_move
from games.guests.models import Guest
from games.policies import Kind
from games.practice.views import start_lesson
from games.rooms import lines
from games.tables import joining, lesson, lifecycle
from games.tables.models import HandRow, Seat, TableRow
from lobby.invitations.invitations import issue, link_to
from lobby.invitations.models import Invitation
from tests.games.conquian.positions import RECORDED, RECORDED_WITH_MORE, cards
from tests.games.tables.hands import next_hand, won_by
from tests.lobby.steps import wait
from tests.lobby.tournaments.club import Club
from tests.tables import act, gather, new_guest, play, restack, seat, seat_recorded, stacked, url

from .forms import table_at
from .playing import control, quick_tap, ready, skip

SIZES = [(320, 568), (360, 512), (390, 844), (640, 360), (820, 1180), (1440, 900)]
# Among the longest names that can be drawn.
NAMES = ["La Campana Brillante", "El Tecolote Brillante", "La Sirena Valiente", "El Gallo Musical"]

CHATTER = [
    "¿Ya cenaron?",
    "jaja",
    "W" * 120,
    "مرحبا يا جدتي!",
    "Z" + "\u0301\u0302" * 2,
    "Ahí voy 🌮",
]


class Scene(NamedTuple):
    path: str
    guest: Guest  # who is looking
    presses: tuple[str, ...] = ()


# The page closes any sheet and draft, and loses its socket. The next one leads to this table.
REDIAL = r"""(path) => new Promise((resolve) => {
  const escape = () => new KeyboardEvent("keydown", { key: "Escape", bubbles: true });
  for (const key of [escape(), escape()]) document.body.dispatchEvent(key);
  const settle = () => test.pause(0).then(() => (test.skip(370), resolve(true)));
  test.Socket ??= WebSocket;
  window.WebSocket = class extends test.Socket {
    constructor(address) {
      super(address.replace(/\/t\/[^/]+\//, path));
      let boards = 0;
      this.addEventListener("message", ({ data }) => data !== "{}" && !boards++ && settle());
    }
  };
  test.sent = [];
  test.pause(30000).then(() => resolve(false));
  history.replaceState(null, "", (document.getElementById("play").action = path));
  for (const name of ["offline", "online"]) dispatchEvent(new Event(name));
})"""


def become(page, guest):
    page.context.add_cookies(
        [{"name": "guest", "value": guest.token, "url": urljoin(page.url, "/")}]
    )


def turn_to(page, table, guest=None):
    """Have the open page show another table, for much less than it costs to load one.

    Only the board is pushed. The bar and the menu stay, so the table must be of the same kind.
    The page takes the board for a later state of its own, and its buttons have settled on return.
    """
    if guest:
        become(page, guest)
    assert ready(page).evaluate(REDIAL, url(table)), "the table never came"
    return table


def show(page, scene):
    become(page, scene.guest)
    page.goto(scene.path)
    return arrange(ready(page), scene)


def push(page, scene):
    """Like `show`, but with no load: see `turn_to`."""
    turn_to(page, table_at(scene.path), scene.guest)
    return arrange(page, scene, quick_tap)


def arrange(page, scene, tap=lambda element: element.click()):
    for action in scene.presses:
        if action == "room":
            skip(page, 3500)  # a bubble lies on its button for that long
        tap(control(page, action))
    page.evaluate("async () => void (await document.fonts.ready)")
    return page


def visit_scene(visit, scene, **options):
    return arrange(visit(scene.path, scene.guest, **options), scene)


def guests(count):
    return [new_guest(alias=name) for name in NAMES[:count]]


def two(move, *presses, opponent=None, looking=0, **preferences):
    pair = [new_guest(alias=NAMES[0], **preferences), new_guest(alias=NAMES[1])]
    table = seat_recorded(pair[0], opponent or pair[1], RECORDED[0], move)
    return Scene(url(table), pair[looking], presses)


def ruled(rules, *presses, moves=()):
    (me,) = guests(1)
    return Scene(url(seat(me, "hard", rules=rules, moves=moves)), me, presses)


@cache
def positions(players):
    """Every (hand, moves so far, state, next move) of the recorded hands for that many."""
    found = []
    for hand in RECORDED + RECORDED_WITH_MORE:
        rules = HouseRules(**hand["rules"])
        if rules.players == players and not rules.card_shark:
            state = deal(cards(hand["deck"]), rules)
            for upto, (_player, text) in enumerate(hand["moves"]):
                found.append((hand, upto, state, move := parse_move(text)))
                state = state.play(move)
            found.append((hand, None, state, None))
    return found


def family(players, fits, *presses, target=5, beans=0, looking=0):
    """The fullest recorded table that fits, in a match, with a computer on the mover's left."""
    fullest_first = sorted(positions(players), key=lambda p: -sum(map(len, sum(p[2].tables, ()))))
    hand, upto, state, _move = next(p for p in fullest_first if fits(*p[2:]))
    people = guests(players)
    table = lifecycle.open_table(
        host=people[0], kind=Kind.PRIVATE, rules=state.rules, target=target
    )
    for guest in people[1:]:
        joining.sit(table=table, guest=guest)
    HandRow.objects.filter(table=table.id).update(leader=0, deck=hand["deck"], pot=beans or 2)
    play(table, *(move for _player, move in hand["moves"][:upto]))
    first = (state.winner or 0) if state.to_move is None else state.to_move
    if players > 2:
        left = Seat.objects.filter(table=table.id, position=(first - 1) % players)
        left.update(guest=None, level="medium")
    return Scene(url(table), people[(first + looking) % players], presses)


def holding_seven():
    me, other = guests(2)
    deck = stacked("5o 5c 6e 7e 10b 11b 1o 3c 2b 12b", stock="5e")
    return Scene(url(seat(me, other, deck=deck, moves=["take 5o-5c-5e throw 12b"])), me)


def two_ways_and_more():
    me, other = guests(2)
    deck = stacked("5o 5c 6e 7e 7b 10b 11b 12b 1o 3c", stock="5e")
    return Scene(url(seat(me, other, deck=deck)), me, ("take",))


def dealt(state, _move):
    return state.moves_played == 0 and state.phase is not Phase.CAMBIO


def passed_on(state, _move):
    return state.phase is Phase.OFFERED and len(state.queue) < state.rules.players


def taking(_state, move):
    return move is not None and move.act is Act.TAKE


def first_take(state, move):
    return taking(state, move) and not state.tables[state.to_move]


def after_three_takes(state, move):
    takes = [event for event in state.view(0).history[-8:] if event.act is Act.TAKE]
    return move is not None and len(takes) >= 3


def forcing(state, _move):
    return state.phase is Phase.REFUSED


def won(state, _move):
    return state.winner is not None


def waiting(*presses, invited=False):
    host, friend, newcomer = guests(3)
    table = lifecycle.open_table(host=host, kind=Kind.PRIVATE, rules=HouseRules(8, players=4))
    joining.sit(table=table, guest=friend)
    issue(table_id=table.id)
    if invited:
        return Scene(link_to(Invitation.objects.get(table=table.id)), newcomer, presses)
    return Scene(url(table), host, presses)


def reopened(*presses, looking=0):
    """A match at two beans to none, from which one player has stood up."""
    people = guests(3)
    table = won_by(gather(*people, target=5), 0)
    issue(table_id=act(people[2], won_by(next_hand(table, *people), 0), "stand").id)
    return Scene(url(table), people[looking], presses)


def watched(*presses):
    """A full table of four with two watchers, where much has been said."""
    scene = family(4, taking, *presses)
    TableRow.objects.filter(seats__guest=scene.guest).update(host=scene.guest)
    table = table_at(scene.path)
    issue(table_id=table.id)
    for name in ("El Nopal Brillante", "La Dalia Valiente"):
        table = joining.watch(table=table, guest=new_guest(alias=name))
    for guest_id, text in zip(cycle(table.member_names()), CHATTER):
        lines.add(table.id, guest_id, text=text)
    return scene


def match_page():
    scene = family(4, won, target=3, beans=3)
    link = table_at(scene.path).match_link
    return Scene(f"/m/{link.slug}/", new_guest())


def missing_a_friend():
    people = guests(3)
    table = gather(*people)
    wait(people[1], 80)
    return Scene(url(table), people[1])


def in_the_lesson():
    (me,) = guests(1)
    table = play(start_lesson(guest=me), *(str(step.move) for step in lesson.STEPS[:10]))
    return Scene(url(table), me)


def in_a_tournament(move, *presses):
    """Its table has a line less of height, which the tournament's own takes."""
    club = Club(4).start()
    table = restack(club.tables()[0], RECORDED[0]["deck"])
    table = play(table, *(text for _player, text in RECORDED[0]["moves"][:move]))
    return Scene(url(table), club.at(table)[table.hand.to_move or 0], presses)


def resigned():
    me, other = guests(2)
    table = seat_recorded(me, other, RECORDED[0])
    me.client.post(url(table), {"do": "resign", "hand": 1, "number": 0})
    return Scene(url(table), me)


# Each sets its table when called. In play, all of the table must show on a small phone.
IN_PLAY = {
    "2 dealt": partial(two, 0),
    "2 opening": partial(two, 8),
    "2 first draft": partial(family, 2, first_take, "take"),
    "2 draft with offers": two_ways_and_more,
    "2 refused": partial(two, 19, looking=1),
    "2 holding seven": holding_seven,
    "2 forced": partial(two, 20),
    "2 winning draft": partial(two, 45, "take"),
    "2 cambio": partial(ruled, HouseRules(cambio=True)),
    "2 peeked": partial(ruled, HouseRules(card_shark=True), moves=["peek"]),
    "lesson": in_the_lesson,
    "tournament": partial(in_a_tournament, 8),
    "tournament, draft": partial(in_a_tournament, 8, "take"),
    "3 dealt": partial(family, 3, dealt),
    "3 full": partial(family, 3, taking),
    "3 draft": partial(family, 3, taking, "take"),
    "4 dealt": partial(family, 4, dealt),
    "4 their move": partial(family, 4, passed_on, looking=1),
    "4 refused": partial(family, 4, forcing),
    "4 draft": partial(family, 4, taking, "take"),
    "4 long news": partial(family, 4, after_three_takes),
    "3 missing a friend": missing_a_friend,
    "4 watched": watched,
    "watching": lambda: family(4, taking)._replace(guest=new_guest()),
}
ENDINGS = {
    "2 won": partial(two, None),
    "2 resigned": resigned,
    "2 lost": partial(two, None, looking=1),
    "2 drawn": partial(family, 2, lambda state, move: move is None and state.winner is None),
    "2 match won": partial(family, 2, won, target=3, beans=3),
    "3 match won": partial(family, 3, won, target=3, beans=3),
    "4 match lost": partial(family, 4, won, target=3, beans=3, looking=1),
    "4 drawn": partial(family, 4, lambda state, move: move is None and state.winner is None),
    "4 lost": partial(family, 4, won, looking=1),
    "3 lost": partial(family, 3, won, looking=1),
    "4 match won": partial(family, 4, won, target=3, beans=3),
}
OTHERS = {
    "large print": partial(two, 8, large_print=True),
    "dead cards": partial(two, 42, "dead", opponent="hard"),
    "log": partial(two, 30, "log"),
    "menu": partial(two, 30, "menu", "resign"),
    "talk": partial(watched, "talk"),
    "room": partial(watched, "room", "remove"),
    "match": match_page,
    "waiting": waiting,
    "changing a seat": partial(waiting, "change-seat"),
    "changing the rules": partial(waiting, "house-rules"),
    "reopened": partial(reopened, "deal"),
    "stood up": partial(reopened, looking=2),
    "invitation": partial(waiting, "portrait", invited=True),
}
SCENES = {**IN_PLAY, **ENDINGS, **OTHERS}
