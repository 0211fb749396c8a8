"""Views for the computer players' tests."""

from random import Random

from games.bots.arena import shuffled
from games.conquian import DECK, HouseRules, Phase, State, parse_card, parse_move
from tests.games.conquian.positions import cards, layout


def position(
    hand, centre, *, table="", theirs="", dead="", phase=Phase.TURNED, rules=HouseRules(), top=""
):
    """Player 0 is to move. The cards not named make up the other hand, and then the stock."""
    rest = [c for c in DECK if c not in cards(f"{hand} {centre} {table} {theirs} {dead} {top}")]
    held = rules.hand_size - len(cards(theirs))
    return State(
        rules,
        hands=(tuple(sorted(cards(hand))), tuple(rest[:held])),
        stock=(*cards(top), *rest[held:]),
        tables=(layout(table), layout(theirs)),
        centre=parse_card(centre),
        dead=cards(dead),
        phase=phase,
        source=int(phase is Phase.OFFERED),
        queue={Phase.OFFERED: (0,), Phase.REFUSED: (1, 0)}.get(phase, (0, 1)),
    )


def holding_their_only_out():
    """The opponent has ten down and wins only with 7b. Taking 4c leaves 7o and 7b to throw."""
    theirs = "1o-1c-1e-1b 10b-11b-12b 12o-12c-12e"
    dead = "2o 4o 10o 11o 6c 10c 11c 3e 10e 11e"
    return position("2c 3c 7o 7b", "4c", table="5o-5c-5e 2b-3b-4b", theirs=theirs, dead=dead).view(
        0
    )


def after(state, *moves):
    """The view of whoever is to move once these moves are made."""
    for move in moves:
        state = state.play(parse_move(move))
    return state.view(state.to_move)


def decisions(player, seed, rules=HouseRules()):
    """Every (state, move) of a hand in which one player holds both seats."""
    rng = Random(seed)
    state = shuffled(rng, rules)
    while state.to_move is not None:
        move = player(state.view(state.to_move), rng)
        yield state, move
        state = state.play(move)
