"""The picture of a player's chances: a line, marked where a choice or the cards moved it."""

from collections.abc import Sequence

from games.bots import Grade
from games.bots.skill import Step

LEFT, WIDTH, TOP, HEIGHT = 34, 276, 10, 100  # of the plot, within the SVG's viewBox
LEAST_SWING = 0.15  # a smaller one comes with nearly every card


def is_swing(step: Step) -> bool:
    return abs(step.luck) >= LEAST_SWING


def across(number: int, total: int) -> str:
    """As text, or a template would write the decimal point in the reader's language."""
    return f"{LEFT + WIDTH * number / max(total, 1):.1f}"


def chart(steps: Sequence[Step]) -> dict[str, object]:
    points, slips, swings = [], [], []
    for number, step in enumerate(steps):
        x = across(number, len(steps) - 1)
        chosen, after = _down(step.chances - step.luck), _down(step.chances)
        if number:
            points += [f"{x},{_down(steps[number - 1].chances)}", f"{x},{chosen}"]
        points.append(f"{x},{after}")
        if step.grade is Grade.MISTAKE:
            slips.append((x, _down(steps[number - 1].chances), chosen))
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


def _down(chances: float) -> str:
    return f"{TOP + HEIGHT * (1 - chances):.1f}"
