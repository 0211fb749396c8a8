"""The picture of a player's chances: a line, marked where a choice or the cards moved it."""

from collections.abc import Sequence

from games.bots import Grade
from games.bots.skill import Step

LEFT, WIDTH, TOP, HEIGHT = 34, 276, 10, 100  # of the plot, within the SVG's viewBox
LEAST_SWING = 0.15  # a smaller change by luck is not marked, as nearly every card brings one


def is_swing(step: Step) -> bool:
    return abs(step.luck) >= LEAST_SWING


def across(number: int, total: int) -> str:
    """The x coordinate of a move.

    It is text, because a template would write a float's decimal point in the reader's language.
    """
    return f"{LEFT + WIDTH * number / max(total, 1):.1f}"


def chart(steps: Sequence[Step]) -> dict[str, object]:
    points, slips, swings = [], [], []
    for number, step in enumerate(steps):
        x = across(number, len(steps) - 1)
        chosen, after = _y_of(step.chances - step.luck), _y_of(step.chances)
        if number:
            points += [f"{x},{_y_of(steps[number - 1].chances)}", f"{x},{chosen}"]
        points.append(f"{x},{after}")
        if step.grade is Grade.MISTAKE:
            slips.append((x, _y_of(steps[number - 1].chances), chosen))
        if is_swing(step):
            swings.append((x, after))
    shown = [round(100 * step.chances) for step in steps]
    return {
        "points": " ".join(points),
        "slips": slips,
        "swings": swings,
        "first": shown[0],
        "last": shown[-1],
        "highest": max(shown),
        "lowest": min(shown),
    }


def _y_of(chances: float) -> str:
    return f"{TOP + HEIGHT * (1 - chances):.1f}"
