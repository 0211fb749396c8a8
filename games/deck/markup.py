"""Placing a drawing from `parts/` on a card."""


def use(part: str, x: float = 0, y: float = 0, scale: float = 1, turn: int = 0, **ink: str) -> str:
    """Draw `part` with its origin at (x, y); `ink` is the fill or color that it inherits."""
    steps = [
        f"translate({x:g} {y:g})" if x or y else "",
        f"rotate({turn})" if turn else "",
        f"scale({scale:g})" if scale != 1 else "",
    ]
    attributes = {"href": f"#{part}", "transform": "".join(steps), **ink}
    written = " ".join(f'{name}="{value}"' for name, value in attributes.items() if value)
    return f"<use {written}/>"
