"""The ways into the lesson and the deals of the day, and a puzzle's page."""

from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve, reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from games import limits, links
from games.board import plain
from games.bots.puzzles import Difficulty, Task, difficulty_of, open_puzzle
from games.computer.skill import skill_of
from games.conquian import IllegalMove, Move, NotationError, parse_move
from games.days import ZONE, next_day_begins, today
from games.forms import checked
from games.guests.identity import guest_of, remember
from games.guests.models import Guest
from games.guests.names import CHARACTERS
from games.house_rules import Level
from games.policies import Kind
from games.refusals import Malformed, Refusal
from games.tables import lesson, lifecycle
from games.tables.joining import seat_computer
from games.tables.opening import go_to_new_table, once
from games.tables.table import Table
from games.text.narration import describe_move

from . import daily, puzzles
from .daily import Comparison, Day, compare, day_of
from .models import NUMBERS
from .puzzles import draw_puzzle, viewpoint


@require_POST
def first_lesson(request: HttpRequest) -> HttpResponse:
    limits.TABLES_AN_IP.count(request.META["REMOTE_ADDR"])
    start = partial(start_lesson, guest=guest_of(request))
    return go_to_new_table(request, once(request, start))


@transaction.atomic
def start_lesson(*, guest: Guest) -> Table:
    return seat_computer(
        table=lifecycle.open_table(guest, Kind.LESSON), level=Level.EASY, start=lesson.START
    )


class DayShown(NamedTuple):
    day: Day
    skill: Comparison | None
    streak: int  # as it stood on that day
    is_today: bool
    may_share: bool


@require_http_methods(["GET", "HEAD", "POST"])
def daily_page(request: HttpRequest) -> HttpResponse:
    guest = guest_of(request)
    if request.method == "POST":
        limits.TABLES_AN_IP.count(request.META["REMOTE_ADDR"])
        return _play_daily(request, guest)
    context = {
        "days": _days(guest),
        "day_turns": next_day_begins(),
        "link": links.to_send(request, request.path),
    }
    return render(request, "daily/page.html", context)


def _play_daily(request: HttpRequest, guest: Guest) -> HttpResponse:
    if (table := daily.play_daily(guest=guest)) is None:
        return redirect("daily")
    if table.hand and table.hand.daily and table.hand.daily.number == min(NUMBERS):
        said = _(
            "This is the first of today's three deals. You play each only once, with no hints."
        )
        messages.info(request, said)
    return go_to_new_table(request, table.slug)


def _days(guest: Guest) -> list[DayShown]:
    """Today, and yesterday if it was played. Only the later of two whole days can be shared."""
    now, before = (day_of(guest.pk, today() - timedelta(days=ago)) for ago in (0, 1))
    days = [_shown(guest, now, is_today=True, may_share=now.next_number is None)]
    if before.played:
        may_share = before.next_number is None and now.next_number is not None
        # Whoever finishes a deal just after midnight has come to see that day's result.
        ends = (row.hand.ended_at for row in before.finished if row.hand.ended_at)
        ran_late = not now.played and any(end.astimezone(ZONE).date() == now.date for end in ends)
        days.insert(
            0 if ran_late else 1, _shown(guest, before, is_today=False, may_share=may_share)
        )
    return days


def _shown(guest: Guest, day: Day, *, is_today: bool, may_share: bool) -> DayShown:
    for row in day.finished:
        skill_of(row)
    return DayShown(day, compare(day), daily.streak_on(guest, day.date), is_today, may_share)


class NextForm(forms.Form):
    after = forms.TypedChoiceField(
        choices=[(task, task) for task in Task], coerce=Task, required=False, empty_value=None
    )
    level = forms.ChoiceField(choices=Level, required=False)


@require_http_methods(["GET", "HEAD", "POST"])
def next_puzzle(request: HttpRequest) -> HttpResponse:
    """A puzzle that was left for a call comes first, until it is solved or another is asked for."""
    guest, asked = guest_of(request), checked(NextForm(request.GET))
    if guest.kept_puzzle and not any(asked.values()):
        return redirect("puzzle", guest.kept_puzzle)
    if guest.kept_puzzle:
        remember(guest, kept_puzzle="")
    return redirect(_link_to_next(request, asked["after"]))


def keep_puzzle(guest: Guest, left: str) -> None:
    """Keep the puzzle at the path that the guest is leaving, if there is an unsolved one there."""
    with suppress(Resolver404, ValueError):
        if (page := resolve(left.partition("?")[0])).url_name == "puzzle":
            puzzles.keep(guest, open_puzzle(page.kwargs["address"]))


@require_http_methods(["GET", "HEAD", "POST"])
def puzzle(request: HttpRequest, address: str) -> HttpResponse:
    try:
        puzzle = open_puzzle(address)
    except ValueError:
        raise Http404 from None
    guest, posted = guest_of(request), request.POST.dict()
    level = Level(difficulty_of(puzzle))
    table, opponent = puzzles.table_for(puzzle, guest, level=level), CHARACTERS[level]
    onward = reverse("puzzles", query={"after": puzzle.task, **_chosen_level(request)})
    label, said, outcome, status = str(level.label), "", "", 200

    # An answer is posted, and then shown at an address that holds it.
    answer = plain.notation(posted) if plain.is_sent(posted) else None
    if request.method != "POST":
        answer = request.GET.get("answer")
    if answer is not None:
        try:
            move, after = _try_answer(table, answer)
        except Refusal as refusal:
            said, status = str(refusal), refusal.status
        else:
            if miss := puzzle.check(move):
                outcome, label = "wrong", _("Not quite")
                said = puzzles.why_wrong(miss, move, opponent)
            else:
                outcome, label, table = "solved", _("Solved!"), after
                said = puzzles.why_right(puzzle, move, opponent)
                if request.method == "POST":
                    puzzles.note_solved(guest, puzzle)
    elif "show" in request.GET and request.method != "POST":  # it does not count as solved
        move, table = _try_answer(table, str(puzzle.answers[0]))
        outcome, label = "shown", _("The answer")
        said = f"{describe_move(move, puzzle.view)} {puzzles.why_right(puzzle, move, opponent)}"
    if outcome and request.method == "POST":
        shown = {**_chosen_level(request), "answer": answer}
        return redirect(reverse("puzzle", args=[address], query=shown))

    seen = viewpoint(table, guest, puzzle.task)
    if outcome in ("solved", "shown"):
        onward = _link_to_next(request, puzzle.task)  # found now, so the tap need not wait for it
        board = draw_puzzle(seen, label=label, said=said, asked="", onward=onward)
    else:
        board = draw_puzzle(seen, label=label, said=said, asked=puzzles.ask(puzzle.task, opponent))
    context = {
        "guest": guest,
        "board": board.html,
        "plain": None if outcome else plain.plain_form(seen, posted),
        "notice": " ".join(map(str, messages.get_messages(request))),
        "turn": seen.hand.turn,
        "task": puzzle.task,
        "outcome": outcome,
        "onward": onward,
        "answer": reverse("puzzle", args=[address], query={**_chosen_level(request), "show": ""}),
        "levels": list(Level),
        "solved": puzzles.count_solved(guest),
    }
    return render(request, "puzzles/page.html", context, status=status)


def _link_to_next(request: HttpRequest, after: Task | None) -> str:
    chosen = _chosen_level(request)
    difficulty = Difficulty(chosen["level"]) if chosen else None
    found = puzzles.choose_next(guest_of(request), after=after, difficulty=difficulty)
    return reverse("puzzle", args=[found.address], query=chosen)


def _try_answer(table: Table, notation: str) -> tuple[Move, Table]:
    try:
        move = parse_move(notation)
        return move, table.after(move, timezone.now())
    except NotationError:
        raise Malformed from None
    except IllegalMove as illegal:
        raise Refusal(_(illegal.rule.value)) from None


def _chosen_level(request: HttpRequest) -> dict[str, str]:
    """A level that the guest has picked goes from link to link."""
    level = request.GET.get("level", "")
    return {"level": level} if level in Level.values else {}
