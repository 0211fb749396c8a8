"""A minimal neural network library: layers with backpropagation, and an optimiser.

A layer returns its output and a function that turns the slope (gradient) of the error at that
output into the slope at its input. That function also appends the slope of the layer's own weights
to a list, which so ends up with the last layer first.
"""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from .masks import Floats

Weights = list[Floats]  # one matrix a layer, with the biases as its last row
Back = Callable[[Floats, Weights], Floats]

FOLDER = Path(__file__).parent / "weights"


def layer(weights: Floats, inputs: Floats, *, last: bool = False) -> tuple[Floats, Back]:
    rows = inputs.reshape(-1, inputs.shape[-1])
    outputs = rows @ weights[:-1]
    outputs += weights[-1]
    if not last:
        np.maximum(outputs, 0, out=outputs)

    def back(slope: Floats, slopes: Weights) -> Floats:
        slope = slope.reshape(outputs.shape)
        if not last:
            slope = slope * (outputs > 0)
        slopes.append(np.vstack([rows.T @ slope, np.ones(len(slope), np.float32) @ slope]))
        return (slope @ weights[:-1].T).reshape(inputs.shape)

    return outputs.reshape(*inputs.shape[:-1], weights.shape[1]), back


def untrained(shapes: list[tuple[int, int]], rng: np.random.Generator) -> Weights:
    """Random layers, given the number of inputs and outputs of each."""
    return [
        rng.normal(0, inputs**-0.5, (inputs + 1, outputs)).astype(np.float32)
        for inputs, outputs in shapes
    ]


class Learner:
    """Adam with weight decay. `average` is a moving average of the weights, and jitters less."""

    def __init__(self, weights: Weights, trail: int) -> None:
        self._trail = trail  # the most steps that the average looks back over
        self.weights = [matrix.copy() for matrix in weights]
        self.average = [matrix.copy() for matrix in weights]
        self._means = [np.zeros_like(matrix) for matrix in weights]
        self._squares = [np.zeros_like(matrix) for matrix in weights]
        self._steps = 0

    def step(self, slopes: Weights, rate: float) -> None:
        self._steps += 1
        rate *= min(1, self._steps / 200)  # warm up, because the running means start at zero
        for weights, average, mean, square, slope in zip(
            self.weights, self.average, self._means, self._squares, slopes, strict=True
        ):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            weights -= rate * (mean / (np.sqrt(square) + 1e-8) + 0.03 * weights)
            average += max(1 / self._trail, 5 / (self._steps + 4)) * (weights - average)


def load(name: str, folder: Path = FOLDER) -> Weights:
    with np.load(folder / f"{name}.npz") as layers:
        return list(layers.values())


def save(name: str, weights: Weights, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    np.savez(folder / f"{name}.npz", *weights)
