"""Measure one computer player against another."""

from argparse import ArgumentParser
from statistics import fmean, quantiles
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.bots.arena import Tally, play_match
from games.bots.players import PLAYERS, find_player
from games.conquian import HAND_SIZES, HouseRules, IllegalMove


class Command(BaseCommand):
    help = "Play two computer players against each other, each deal from both seats."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        who = f"{', '.join(PLAYERS)}, or a function's import path"
        parser.add_argument("player", help=who)
        parser.add_argument("opponent", help="likewise")
        parser.add_argument("--hands", type=int, default=2000, help="an even number (2000)")
        parser.add_argument("--seed", type=int, default=0, help="chooses the deals (0)")
        parser.add_argument("--hand-size", type=int, choices=HAND_SIZES, default=10)
        parser.add_argument("--card-shark", action="store_true")
        parser.add_argument("--cambio", action="store_true")
        parser.add_argument("--workers", type=int, help="processes (one a core)")

    def handle(self, *args: Any, **options: Any) -> None:
        names, hands = (options["player"], options["opponent"]), options["hands"]
        rules = HouseRules(options["hand_size"], options["card_shark"], options["cambio"])
        if hands < 4 or hands % 2:
            raise CommandError("--hands must be even, and at least 4.")
        if options["workers"] is not None and options["workers"] < 1:
            raise CommandError("--workers must be at least 1.")
        try:
            for name in names:
                find_player(name)
        except ValueError as error:
            raise CommandError(error) from error

        tally = Tally()
        match = play_match(names, rules, hands // 2, options["seed"], options["workers"])
        try:
            for hand in tqdm(match, total=hands, unit="hand", leave=False, disable=None):
                tally.add(hand)
        except IllegalMove as error:
            raise CommandError(f"A player made an illegal move. {error}") from error
        self.report(names, tally)

    def report(self, names: tuple[str, str], tally: Tally) -> None:
        hands = len(tally.points)
        wins, draws, losses = map(tally.points.count, (1, 0.5, 0))
        self.stdout.write(f"{names[0]} against {names[1]}, {hands:,} hands")
        self.stdout.write(f"{wins:,} wins, {draws:,} draws, {losses:,} losses")
        self.stdout.write(f"score {tally.score:.1%} ± {tally.margin:.1%} (95% interval)")
        for name, seconds in zip(names, tally.seconds, strict=True):
            slow = quantiles(seconds, n=100, method="inclusive")[-1]
            self.stdout.write(
                f"{name}: {1000 * fmean(seconds):.2f} ms of CPU a decision, "
                f"{1000 * slow:.2f} ms at the 99th percentile, "
                f"{1000 * sum(seconds) / hands:.1f} ms a hand"
            )
