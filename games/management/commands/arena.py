"""`manita arena`: measure one computer player against another."""

import os
import sys
from argparse import ArgumentParser
from concurrent.futures import BrokenExecutor
from math import ceil
from statistics import fmean, quantiles
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.bots.arena import Foul, Tally, play_match
from games.bots.players import BOTS, find_player
from games.conquian import HAND_SIZES, PLAYER_COUNTS, HouseRules, hand_sizes_for


class Command(BaseCommand):
    help = "Play one computer player against another, each deal from every seat."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        who = f"{', '.join(BOTS)}, or a file with a function `play`, as in mine.py"
        parser.add_argument("player", help=who)
        parser.add_argument("opponent", help="likewise; it has all the other seats")
        parser.add_argument(
            "--hands", type=int, default=2000, help="rounded up to whole deals (2000)"
        )
        parser.add_argument("--seed", type=int, default=0, help="chooses the deals (0)")
        parser.add_argument("--players", type=int, choices=PLAYER_COUNTS, default=2)
        parser.add_argument("--hand-size", type=int, choices=HAND_SIZES, help="(10; 8 for four)")
        parser.add_argument("--card-shark", action="store_true")
        parser.add_argument("--cambio", action="store_true")
        parser.add_argument("--most-down", action="store_true")
        parser.add_argument("--workers", type=int, help="processes (one a core)")

    def handle(self, *args: Any, **options: Any) -> None:
        names, seats = (options["player"], options["opponent"]), options["players"]
        if options["hands"] < 4 or (seats == 2 and options["hands"] % 2):
            raise CommandError("--hands must be even with two players, and at least 4.")
        if options["workers"] is not None and options["workers"] < 1:
            raise CommandError("--workers must be at least 1.")
        sys.path.append(os.getcwd())  # an installed command does not look there for `mine.play`
        try:
            rules = HouseRules(
                hand_size=options["hand_size"] or max(hand_sizes_for(seats)),
                card_shark=options["card_shark"],
                cambio=options["cambio"],
                players=seats,
                most_down=options["most_down"],
            )
            for name in names:
                find_player(name)
        except ValueError as error:
            raise CommandError(error) from error

        tally = Tally(seats=seats)
        deals = max(ceil(options["hands"] / seats), 2)  # an interval needs two
        match = play_match(names, rules, deals, options["seed"], options["workers"])
        try:
            for hand in tqdm(match, total=deals * seats, unit="hand", leave=False, disable=None):
                tally.add(hand)
        except (Foul, BrokenExecutor) as error:
            raise CommandError(" ".join(str(error).split())) from error
        self.report(names, tally)

    def report(self, names: tuple[str, str], tally: Tally) -> None:
        hands = len(tally.points)
        wins, draws, losses = map(tally.points.count, (1, 1 / tally.seats, 0))
        rivals = names[1] if tally.seats == 2 else f"{tally.seats - 1} of {names[1]}"
        self.stdout.write(f"{names[0]} against {rivals}, {hands:,} hands")
        self.stdout.write(f"{wins:,} wins, {draws:,} draws, {losses:,} losses")
        self.stdout.write(f"score {tally.score:.1%} ± {tally.margin:.1%} (95% interval)")
        for name, seconds in zip(names, tally.seconds, strict=True):
            slow = quantiles(seconds, n=100, method="inclusive")[-1]
            self.stdout.write(
                f"{name}: {1000 * fmean(seconds):.2f} ms of CPU a decision, "
                f"{1000 * slow:.2f} ms at the 99th percentile, "
                f"{1000 * sum(seconds) / hands:.1f} ms a hand"
            )
