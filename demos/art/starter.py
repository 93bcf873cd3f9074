"""The starter project's sprites and sounds. Its atlas file is written by hand, as a user's would be."""

import math
from pathlib import Path

import numpy as np

from canvas import Canvas
from effects import hostile_shot
from palette import AZURE, CARBON, COPPER, CYAN, INK, IRON, OCHRE, PEARL, ROSE, STEEL, WHITE, mix
from pixels import write_png
from shapes import arc, disc, line, oval, polygon, symmetric
from sounds import Effects, bell, blast, zap


def _rock(radius: float, size: float, seed: int) -> Canvas:
    canvas = Canvas(size, size)
    random = np.random.default_rng(seed)
    corners = [float(reach * along(math.tau * i / 11))
               for i, reach in enumerate(radius * random.uniform(0.85, 1.05, 11))
               for along in (math.cos, math.sin)]
    stone = mix(STEEL, COPPER, 0.45)
    canvas.plate(polygon(*corners), stone, bevel=radius / 14, dome=radius / 4)
    for x, y, width in ((-0.35, 0.3, 0.24), (0.4, -0.1, 0.17), (-0.1, -0.5, 0.12)):
        canvas.paint(disc(width * radius, x * radius, y * radius), mix(stone, INK, 0.4))
    return canvas


def _ship() -> Canvas:
    canvas = Canvas(56, 56)
    canvas.neon(polygon(-4, -14, 4, -14, 0, -24), AZURE)
    canvas.plate(symmetric(0, 10, 20, -8, 21, -17, 8, -11, 0, -13), OCHRE)
    canvas.plate(symmetric(0, 24, 5, 12, 7, -6, 4, -15), PEARL, dome=2)
    canvas.lens(3.2, CYAN, 0, 2)
    return canvas


def _drone() -> Canvas:
    canvas = Canvas(56, 56)
    canvas.plate(arc(6, 19, -60, 60).paired(), STEEL, dome=1.5)
    canvas.plate(oval(19, 5), CARBON)
    canvas.plate(disc(11), IRON)
    canvas.lens(5.5, ROSE)
    return canvas


def _bolt() -> Canvas:
    canvas = Canvas(16, 32)
    canvas.neon(line(3, 0, -9, 0, 9), CYAN)
    canvas.flat(line(1.2, 0, -5, 0, 9), WHITE)
    return canvas


def draw(folder: Path) -> None:
    """One row, from left to right, with no gaps."""
    orb = hostile_shot(disc(6), disc(3.4), ROSE, 24, 24)
    frames = [_rock(31, 72, seed=1), _ship(), _drone(), _rock(13.5, 32, seed=2), orb, _bolt()]
    rows = max(frame.rows for frame in frames)
    padded = [np.pad(frame.pixels, ((0, rows - frame.rows), (0, 0), (0, 0))) for frame in frames]
    write_png(folder / "sprites.png", np.concatenate(padded, axis=1))


def sounds() -> Effects:
    return {
        "sounds/menu": (bell(79, 0.09), 0.25),
        "sounds/shot": (zap(0.08, 1500, 380, 0.6), 0.12),
        "sounds/explosion": (blast(0.4, 120), 0.45),
        "sounds/hurt": (zap(0.45, 900, 60, 3), 0.6),
    }
