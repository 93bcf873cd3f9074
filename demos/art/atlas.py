"""Packs sprites into an image and writes the atlas file that names them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Callable

import numpy as np

from canvas import Canvas
from pixels import write_png

_GAP = 4
# Released replays hash the atlas files, so this line must stay as it is, old path and all.
_HEADING = "# Made by tools/art."


@dataclass(frozen=True)
class Sprite:
    name: str
    frames: list[Canvas]
    ticks_per_frame: int = 1
    loop: bool = True
    origin: tuple[float, float] | None = None
    facing: int | None = None
    additive: bool = False


def cycle(draw: Callable[[float], Canvas], count: int) -> list[Canvas]:
    """Frames at evenly spaced phases from 0 up to, but short of, 1."""
    return [draw(i / count) for i in range(count)]


def _entry(sprite: Sprite, x: int, y: int) -> list[str]:
    first = sprite.frames[0]
    lines = ["", f"[sprites.{sprite.name}]", f"rect = [{x}, {y}, {first.columns}, {first.rows}]"]
    if len(sprite.frames) > 1:
        lines.append(f"frames = {len(sprite.frames)}")
    if sprite.ticks_per_frame != 1:
        lines.append(f"ticks_per_frame = {sprite.ticks_per_frame}")
    if not sprite.loop:
        lines.append("loop = false")
    if sprite.origin:
        lines.append(f"origin = [{sprite.origin[0]:.4f}, {sprite.origin[1]:.4f}]")
    if sprite.facing is not None:
        lines.append(f"facing = {sprite.facing}")
    if sprite.additive:
        lines.append('blend = "additive"')
    return lines


def write_atlas(folder: Path, name: str, sprites: list[Sprite], width: int = 2048) -> None:
    """Lays the sprites on shelves, tallest first. All must be drawn at the same pixels per unit."""
    places: dict[str, tuple[int, int]] = {}
    x = y = bottom = _GAP
    for sprite in sorted(sprites, key=lambda sprite: -sprite.frames[0].rows):
        length = sprite.frames[0].columns * len(sprite.frames) + _GAP
        if x + length > width:
            x, y = _GAP, bottom
        places[sprite.name] = x, y
        x, bottom = x + length, max(bottom, y + sprite.frames[0].rows + _GAP)

    sheet = np.zeros((bottom, width, 4))
    lines = [_HEADING, f'image = "{name}.png"', f"pixels_per_unit = {sprites[0].frames[0].scale:g}"]
    for sprite in sprites:
        x, y = places[sprite.name]
        for i, frame in enumerate(sprite.frames):
            left = x + i * frame.columns
            # The outermost pixels stay clear, so that filtering never reads the next frame.
            sheet[y + 1:y + frame.rows - 1, left + 1:left + frame.columns - 1] = frame.pixels[1:-1, 1:-1]
        lines += _entry(sprite, *places[sprite.name])
    write_png(folder / f"{name}.png", sheet)
    (folder / f"{name}.toml").write_text("\n".join(lines) + "\n")


def write_picture(folder: Path, name: str, picture: Canvas) -> None:
    """An image of its own, with an atlas file whose one sprite has the same name."""
    write_png(folder / f"{name}.png", picture.pixels)
    lines = [_HEADING, f'image = "{name}.png"', f"pixels_per_unit = {picture.scale:g}", ""]
    (folder / f"{name}.toml").write_text("\n".join([*lines, f"[sprites.{name}]"]) + "\n")
