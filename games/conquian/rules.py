"""House rules, the phases of a hand, and the rules that a move can break."""

from dataclasses import dataclass
from enum import Enum, StrEnum

HAND_SIZES = (8, 9, 10)
PLAYER_COUNTS = (2, 3, 4)


def hand_sizes_for(players: int) -> tuple[int, ...]:
    """The hand sizes allowed. Four hands of more than eight would leave too little stock."""
    return (8,) if players == 4 else HAND_SIZES


@dataclass(frozen=True, slots=True)
class HouseRules:
    hand_size: int = 10
    card_shark: bool = False
    cambio: bool = False
    players: int = 2
    most_down: bool = False  # when the stock runs out, the most cards on the table win

    def __post_init__(self) -> None:
        if self.players not in PLAYER_COUNTS:
            raise ValueError("A hand has 2, 3 or 4 players.")
        if self.hand_size not in hand_sizes_for(self.players):
            raise ValueError("A hand has 8, 9 or 10 cards, and only 8 with four players.")

    @property
    def goal(self) -> int:
        """How many cards on the table win."""
        return self.hand_size + 1

    def after(self, player: int) -> int:
        """The next player round the table."""
        return (player + 1) % self.players

    def others(self, player: int) -> tuple[int, ...]:
        """Everyone else, in turn order from the next player."""
        return (*range(player + 1, self.players), *range(player))


class Phase(StrEnum):
    CAMBIO = "cambio"  # each player chooses a card to give
    TURNED = "turned"  # the mover turned the centre card
    OFFERED = "offered"  # the mover was thrown or passed it
    REFUSED = "refused"  # someone else passed a card that fits their melds: force or allow
    FORCED = "forced"  # the mover must take it
    OVER = "over"


def gettext_noop(text: str) -> str:
    """Mark a sentence for the site's translators, without importing Django."""
    return text


class Rule(Enum):
    OVER = gettext_noop("The hand is over.")
    GIVE_FIRST = gettext_noop("The cambio comes first: choose a card to give.")
    TAKE_OR_PASS = gettext_noop("Now you can only take the centre card or pass.")
    FORCE_OR_ALLOW = gettext_noop("Now you can only choose whether to force the card.")
    MUST_TAKE = gettext_noop("You were forced, so you must take the card.")
    NOT_IN_HAND = gettext_noop("That card is not in your hand.")
    ONE_MELD_EACH = gettext_noop("A card can lie in one meld only.")
    USE_THE_CENTRE = gettext_noop("The centre card must go into one of your melds.")
    KEEP_THE_TABLE = gettext_noop("Cards that are on your table must stay on it.")
    OWN_CARDS = gettext_noop("You can lay only your own cards and the centre card.")
    NOT_A_MELD = gettext_noop(
        "Each meld must be three or four of a number, or three to eight in a row of one suit."
    )
    MUST_THROW = gettext_noop("After taking, you must throw a card from your hand.")
    THROW_FROM_HAND = gettext_noop("You can throw only a card that is left in your hand.")
    NO_CARD_SHARK = gettext_noop("This table does not play card shark.")
    ONE_CHEAT = gettext_noop("You have already used your cheat in this hand.")
    EMPTY_STOCK = gettext_noop("You cannot cheat when the stock is empty.")


class IllegalMove(ValueError):
    """A well-formed move that the rules forbid. `rule` says which."""

    def __init__(self, rule: Rule) -> None:
        super().__init__(rule)
        self.rule = rule

    def __str__(self) -> str:
        return self.rule.value
