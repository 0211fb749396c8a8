"""The plain form for a take, a swap or a gift, used when the browser runs no scripts."""

from collections.abc import Mapping
from typing import Any

from games.conquian import Phase
from games.conquian.melds import cards_in

from .viewpoint import Viewpoint

MELD_NUMBERS = ("1", "2", "3")  # eleven cards make three melds at most


def is_sent(posted: Mapping[str, str]) -> bool:
    """Whether the POST holds an action to perform. A button named `open` only asks for a form."""
    return "do" in posted and "open" not in posted


def plain_form(seen: Viewpoint, posted: Mapping[str, str]) -> dict[str, Any] | None:
    """The form that the player has asked for or must fill in, holding what they last chose."""
    view = seen.view
    if "open" in posted:
        posted = {"do": posted["open"]}
    if not seen.my_move or view.player is None:
        return None
    if view.phase is Phase.CAMBIO:
        return {"act": "give", "hand": view.hand}
    if posted.get("do") == "swap" and view.can_cheat:
        return {"act": "swap", "hand": view.hand}
    if posted.get("do") != "take" or view.centre is None or view.phase is Phase.REFUSED:
        return None
    lying = view.tables[view.player]
    layout = next(iter(seen.ways), lying)
    places = {
        card: number for number, meld in zip(MELD_NUMBERS, layout, strict=False) for card in meld
    }
    rows = [
        (card, posted.get(f"place-{card}", places.get(card, "")), card in view.hand)
        for card in (view.centre, *cards_in(lying), *view.hand)
    ]
    return {
        "act": "take",
        "rows": rows,
        "meld_numbers": MELD_NUMBERS,
        "hand": view.hand,
        "chosen": next((card for card in view.hand if str(card) == posted.get("card")), None),
    }


def notation(posted: Mapping[str, str]) -> str:
    """Turn the posted form into the notation that the script would have sent."""
    do, card = posted.get("do", ""), posted.get("card", "")
    if do != "take":
        return f"{do} {card}".strip()
    melds: dict[str, list[str]] = {}
    for field, number in posted.items():
        if field.startswith("place-") and number:
            melds.setdefault(number, []).append(field.removeprefix("place-"))
    throw = ["throw", card] if card else []
    return " ".join(["take", *("-".join(meld) for meld in melds.values()), *throw])
