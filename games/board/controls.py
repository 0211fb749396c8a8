"""The buttons, and the clock."""

from math import ceil

from django.urls import reverse
from django.utils import timezone

from games.conquian import Move, Phase
from games.tables.attendance import Attendance
from games.tables.clock import COUNTDOWN
from games.tables.hosting import may_change_rules
from games.tables.leaving import claim_gives_result
from games.tables.models import Stage
from games.text.narration import listed

from .regions import Region, own_region, region
from .seats import matches_won
from .viewpoint import Viewpoint


def live_actions(seen: Viewpoint, attendance: Attendance) -> Region:
    """The buttons at a live table: for a move, for a player who is late, or for the next hand."""
    if seen.over:
        return afterwards(seen, attendance)
    match seen.remedy:
        case "claim":
            has_result, plays_on = claim_gives_result(seen.hand), seen.view.rules.players > 2
            return region(
                "table/overdue.html", do="claim", has_result=has_result, plays_on=plays_on
            )
        case "stand-in" | "end-hand":
            return region("table/overdue.html", do=seen.remedy)
    return actions(seen)


def actions(seen: Viewpoint) -> Region:
    view, guest = seen.view, seen.guest
    if not seen.my_move:
        return region(
            "table/waiting_actions.html",
            watching=seen.me is None,
            may_seek=seen.me is None and seen.table.policy.strangers,
            is_heir=seen.me is None and seen.table.is_heir(guest.pk),
            stand_in=seen.stand_in,
            on_its_way=seen.playing and not seen.learning and seen.reader in view.still_to_come,
            plan=seen.plan.act.value if seen.plan else "",
        )
    # Never among strangers: the speed of a pass would show them the hand.
    is_trusted = (seen.practising or seen.table.policy.friends) and not seen.learning
    may_pass_for_me = is_trusted and seen.is_no_use
    return (own_region if seen.ways else region)(
        "table/actions.html",
        phase=view.phase.value,
        offer_take=bool(seen.ways) or not guest.helps,
        ways="|".join(str(Move.take(way)).removeprefix("take ") for way in seen.ways),
        after_pass=_after_pass(seen),
        pass_for_me=may_pass_for_me and guest.pass_for_me,
        may_offer=may_pass_for_me
        and guest.helps
        and not (guest.pass_for_me or guest.knows_of_passing),
    )


def _after_pass(seen: Viewpoint) -> str:
    """What a pass that stands leads to, so that its button can say so."""
    view = seen.view
    if view.phase is not Phase.OFFERED or view.still_to_come or view.source is None:
        return ""
    if view.stock_count == 0:
        return "count" if view.rules.most_down else "draw"
    return "turn" if view.rules.after(view.source) == view.player else ""


def afterwards(seen: Viewpoint, attendance: Attendance) -> Region:
    table, me = seen.table, seen.me
    others = [person for person in table.people if person is not me]
    awaited = [p for p in table.players if p.position in attendance.unready and p is not me]
    if me and seen.hand.retry_of:
        return region("table/retried.html", slug=seen.hand.retry_of, given=seen.hand.given_moves)
    said_yes, daily = me is not None and me.wants_rematch, seen.hand.daily if me else None
    return region(
        "table/afterwards.html",
        replay=reverse("replay", args=[seen.hand.slug]),
        parent_path="" if _may_play_on(seen, attendance) else table.parent_path,
        daily=bool(daily),
        last_daily=daily is not None and daily.is_last,
        practice=not table.policy.next_hand and me is not None,
        open=_may_play_on(seen, attendance),
        watching=me is None and seen.among_friends and table.stage == Stage.BETWEEN_HANDS,
        may_arrange=me is None and seen.guest.pk in attendance.in_charge,
        strangers=me is not None and table.policy.strangers,
        said_yes=said_yes,
        invited=any(
            other.wants_rematch and other.position not in attendance.gone for other in others
        ),
        outcome=_outcome(seen),
        late=listed([seen.name(p) for p in awaited])
        if said_yes and all(p.position in attendance.late for p in awaited)
        else "",
    )


def _outcome(seen: Viewpoint) -> str:
    """What the button for another hand is named for."""
    hand = seen.hand
    if hand.match_winner is not None:
        return "match over"
    if hand.target or seen.table.hands_allowed:
        return "in match"
    if seen.winner is None:
        return "drawn"
    return "won" if seen.winner == seen.reader else "lost"


def _may_play_on(seen: Viewpoint, attendance: Attendance) -> bool:
    """Whether to offer the next hand: not if it needs a yes from someone who has gone."""
    if seen.me is None or seen.table.stage == Stage.CLOSED:
        return False
    return seen.table.has_stand_ins or set(attendance.gone) <= {seen.me.position}


def between_hands(seen: Viewpoint, attendance: Attendance) -> Region:
    table = seen.table
    is_open = table.policy.hosted and table.stage == Stage.BETWEEN_HANDS
    has_won_match = seen.me is not None and seen.me.position == seen.hand.match_winner
    offers_link = has_won_match and not seen.guest.knows_of_link
    return region(
        "table/between_hands.html",
        offers_link=offers_link,
        table_slug=table.slug if offers_link else "",
        may_stand=is_open and seen.me is not None,
        may_arrange=is_open and seen.me is not None and seen.guest.pk in attendance.in_charge,
        in_room=table.policy.friends and seen.among_friends,
        rules_are_fixed=not may_change_rules(table, seen.guest.pk),
        may_seek=table.policy.strangers and _may_play_on(seen, attendance),
        matches_won=matches_won(table) if seen.among_friends else (),
    )


def clock(seen: Viewpoint, attendance: Attendance) -> Region:
    if seen.me is None or attendance.deadline is None or seen.remedy:
        return region("table/clock.html")
    return region(
        "table/clock.html",
        running=True,
        seconds=max(0, ceil((attendance.deadline - timezone.now()).total_seconds())),
        countdown=COUNTDOWN.seconds,
        over=seen.over,
        mine=seen.my_move,
    )
