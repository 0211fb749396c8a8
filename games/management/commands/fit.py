"""Make the hard player's weights."""

from argparse import ArgumentParser
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.bots import network
from games.bots.fitting import HANDS_A_ROUND, fit_judge, fit_reader

ROUNDS = {"reader": 40, "judge": 160}


class Command(BaseCommand):
    help = "Fit one of the hard player's two networks from nothing: the reader, then the judge."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("network", choices=ROUNDS)
        parser.add_argument("--rounds", type=int, help=f"of {HANDS_A_ROUND:,} hands ({ROUNDS})")
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument("--folder", type=Path, default=network.FOLDER, help="of the weights")

    def handle(self, *args: Any, **options: Any) -> None:
        name, folder, seed = options["network"], options["folder"], options["seed"]
        rounds = ROUNDS[name] if options["rounds"] is None else options["rounds"]
        if rounds < 1 or seed < 0:
            raise CommandError("--rounds must be at least 1, and --seed at least 0.")
        if name == "judge" and not (folder / "reader.npz").exists():
            raise CommandError(f"The judge leans on the reader, and {folder} has none.")

        fitting: Iterator[network.Weights]
        with ProcessPoolExecutor() as pool:
            if name == "reader":
                fitting = fit_reader(pool, rounds, seed)
            else:
                fitting = fit_judge(pool, network.load("reader", folder), rounds, seed)
            for weights in tqdm(fitting, total=rounds, unit="round", disable=None):
                network.save(name, weights, folder)
        self.stdout.write(f"Wrote {folder / name}.npz")
