"""One player's chances through a finished hand, and what moved them."""

from functools import lru_cache

from games.bots.skill import HandReview, Step, review_hand
from games.tables.past import past


@lru_cache(maxsize=64)
def chances(address: str, player: int) -> HandReview:
    """Review one player's chances through the finished hand at this address.

    A move that the player did not choose, such as a stand-in's, counts as luck.
    """
    played = past(address)
    review = review_hand(played.steps[0].state, played.moves, player)
    chosen = played.decisions(player)
    steps = (
        step if number - 1 in chosen else Step(step.chances, 0.0, step.choice + step.luck, None)
        for number, step in enumerate(review.steps)
    )
    return review._replace(steps=tuple(steps))
