"""Train the hard player's networks, and save their weights."""

from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.bots import network
from games.bots.fitting import HANDS_A_ROUND, RECIPES, fit
from games.bots.hard import Brain

ROUNDS = {"guesser": 40, "judge": 160, "both": 160}


class Command(BaseCommand):
    help = "Fit the hard player's guesser, its judge, or both, from hands that it plays."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("network", choices=ROUNDS)
        parser.add_argument("--rounds", type=int, help=f"of {HANDS_A_ROUND:,} hands ({ROUNDS})")
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument("--folder", type=Path, default=network.FOLDER, help="of the weights")
        parser.add_argument(
            "--resume", action="store_true", help="go on from its weights, not from random ones"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        choice, folder, seed = options["network"], options["folder"], options["seed"]
        names = Brain._fields if choice == "both" else (choice,)
        rounds = ROUNDS[choice] if options["rounds"] is None else options["rounds"]
        if rounds < 1 or seed < 0:
            raise CommandError("--rounds must be at least 1, and --seed at least 0.")

        rng = np.random.default_rng(seed)
        start = {}
        for name in Brain._fields:
            if name in names and not options["resume"]:
                start[name] = network.untrained(RECIPES[name].shapes, rng)
            elif (folder / f"{name}.npz").exists():
                start[name] = network.load(name, folder)
            elif name == "judge" and name not in names:  # any judge can play the guesser's hands
                start[name] = Brain.shipped().judge
            else:
                raise CommandError(f"This needs a {name} to start from, and {folder} has none.")

        with ProcessPoolExecutor() as pool:
            fitting = fit(pool, Brain(**start), names, rounds, seed)
            for brain in tqdm(fitting, total=rounds, unit="round", disable=None):
                for name in names:
                    network.save(name, getattr(brain, name), folder)
        for name in names:
            self.stdout.write(f"Wrote {folder / name}.npz")
