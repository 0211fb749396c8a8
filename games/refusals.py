"""Ways to tell a player no. A refused request has changed nothing."""

from django.utils.translation import gettext as _


class Refusal(Exception):
    """Its text is for the player, in their language."""

    status = 409


class Malformed(Refusal):
    status = 400

    def __init__(self) -> None:
        super().__init__(_("We could not read that. Nothing has changed."))


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__(_("The table had already moved on. This is how it stands now."))


class LostRace(Refusal):
    def __init__(self) -> None:
        super().__init__(_("Something else changed at that same moment, so this was not done."))


class Forbidden(Refusal):
    status = 403


class NotSeated(Forbidden):
    def __init__(self) -> None:
        super().__init__(_("You are watching this table, so you cannot play at it."))


class NotHost(Forbidden):
    def __init__(self) -> None:
        super().__init__(_("Only the host can change the seats and rules."))


class TooMany(Refusal):
    """Past one of the site's limits."""

    status = 429


class TryAgain(Refusal):
    status = 503

    def __init__(self) -> None:
        super().__init__(_("We could not save that just now. Try again in a moment."))
