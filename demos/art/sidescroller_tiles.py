"""The side-scroller's tileset: 8 columns of 64-pixel tiles, with no margin or spacing."""

import numpy as np

from canvas import Canvas
from palette import (AMBER, AZURE, CYAN, FLAME, GOLD, INK, IRON, JADE, MINT, PEARL, ROSE, SILVER, STEEL,
                     WHITE, Colour, mix, rgb)
from pixels import Array, ramp, smoothstep
from shapes import box, curve, disc, line, oval, polygon, symmetric

_TILE = 64
_COLUMNS = 8
_MARGIN = 16  # drawn round each tile and cut off, so that bevels and glows carry on into its neighbours


def _blank() -> Canvas:
    return Canvas(_TILE + 2 * _MARGIN, _TILE + 2 * _MARGIN, 1)


def _rock(canvas: Canvas) -> Array:
    """Cobbles that repeat every tile."""
    stones = ((-22, 20), (3, 25), (24, 11), (-8, 1), (-27, -9), (15, -13), (-8, -22), (31, -27))
    distances = np.dstack([canvas.distance(x + i * _TILE, y + j * _TILE)
                           for x, y in stones for i in (-1, 0, 1) for j in (-1, 0, 1)])
    nearest = np.sort(distances, axis=2)
    height = smoothstep(0, 6, nearest[..., 1] - nearest[..., 0])
    down, across = np.gradient(height)
    shade = 0.35 * height + 0.55 * (down + 0.6 * across) + 0.025 * (distances.argmin(axis=2) // 9 % 4)
    return ramp(shade, [(-0.15, rgb(0x111730)), (0.4, rgb(0x283356)), (0.75, rgb(0x44568A))])


def _add_turf(canvas: Canvas, left: float, right: float) -> None:
    """Turf under the line that is `left` and `right` above the tile's bottom corners."""
    depth = (left + right - _TILE) / 2 + canvas.x * (right - left) / _TILE - canvas.y
    wave = np.pi * canvas.x / _TILE
    fringe = 11 + 4 * np.abs(np.sin(4 * wave)) + 1.5 * np.sin(2 * wave)
    canvas.pixels[..., :3] *= 1 - 0.65 * (1 - smoothstep(0, 9, depth - fringe))[..., None]
    canvas.cover(fringe - depth, ramp(depth, [(1, mix(MINT, WHITE, 0.55)), (3, MINT), (5, JADE),
                                              (16, rgb(0x14535E))]))
    canvas.pixels *= np.clip(depth + 0.5, 0, 1)[..., None]


def ground(open_sides: int) -> Canvas:
    """`open_sides` adds 1 for the top, 2 for the right, 4 for the bottom and 8 for the left."""
    canvas = _blank()
    top, right, bottom, left = (32 if open_sides >> bit & 1 else 80 for bit in range(4))
    canvas.cover(np.ones_like(canvas.x), _rock(canvas))
    distance: Array = np.minimum(np.minimum(right - canvas.x, canvas.x + left), canvas.y + bottom)
    canvas.cover(0.6 * (1 - smoothstep(4, 10, distance)), INK)
    canvas.cover(5.0 - distance, ramp(distance, [(0.5, INK), (2, rgb(0x5B74B0)), (5, rgb(0x2C3A66))]))
    if open_sides & 1:
        _add_turf(canvas, _TILE, _TILE)
    canvas.pixels *= canvas.mask(box(-left, -bottom, right, top, 5))[..., None]
    return canvas


def slope(left: float, right: float) -> Canvas:
    canvas = ground(0)
    _add_turf(canvas, left, right)
    return canvas


def ledge(left: float, right: float) -> Canvas:
    canvas = _blank()
    struts = line(2.4, -48, 22, -32, 9, -16, 22, 0, 9, 16, 22, 32, 9, 48, 22) | line(2.4, -48, 9, 48, 9)
    canvas.plate(struts & polygon(left + 2, 24, right - 2, 24, right - 12, 0, left + 12, 0), IRON, 0.7, 1)
    canvas.plate(box(left, 20, right, 32, 3), STEEL, 0.8, 2.5)
    canvas.neon(line(2, -22, 26, -10, 26).paired(), CYAN, 2)
    return canvas


def spikes(angle: float) -> Canvas:
    canvas = _blank()
    teeth = symmetric(0, 0, 7.5, -28).moved(-24, 0).repeated(4, 16, 0)
    canvas.plate(teeth.turned(angle), SILVER, 0.7, 2)
    canvas.neon((teeth & box(-32, -11, 32, 0)).turned(angle), ROSE, 2)
    canvas.plate(box(-48, -40, 48, -26).turned(angle), IRON)
    return canvas


def lava(surface: float) -> Canvas:
    canvas = _blank()
    wave = np.pi * canvas.x / 32
    depth = surface + 2 * np.sin(2 * wave) - canvas.y
    canvas.shine(0.6 * smoothstep(-18, 2, depth) ** 2, FLAME)
    heat = np.minimum(depth, 26) + 2.5 * np.sin(wave + 2 * np.sin(np.pi * canvas.y / 16))
    canvas.cover(depth, ramp(heat, [(0, WHITE), (3, GOLD), (10, AMBER), (22, FLAME), (32, rgb(0xC2300C))]))
    return canvas


def mushrooms(colour: Colour) -> Canvas:
    canvas = _blank()
    for x, top, size in ((-7, 4, 16), (15, -15, 10)):
        canvas.plate(curve(size / 3.4, x + 2, -36, x + 4, -22, x - 2, top - 8, x, top), SILVER, dome=1.5)
        canvas.neon(oval(size * 0.85, 1.8, x, top), colour, 3)
        canvas.plate(oval(size, size * 0.8, x, top) & box(-32, top, 32, 32), mix(colour, INK, 0.4), dome=4)
        canvas.neon(disc(size / 9, x - size / 2.5, top + size / 3) | disc(size / 8, x + 4, top + size / 2.2),
                    colour)
    return canvas


def crystals() -> Canvas:
    canvas = _blank()
    for angle, size in ((32, 0.62), (-30, 0.74), (3, 1)):
        shard, facet = (shape.scaled(size, size).turned(angle).moved(-angle / 6, -36)
                        for shape in (symmetric(0, 46, 8, 35, 5, 0), polygon(0, 46, -8, 35, -5, 0, 1, 33)))
        canvas.shine(canvas.soft(canvas.mask(shard), 3), AZURE)
        canvas.plate(shard, AZURE, dome=1.5)
        canvas.flat(facet, mix(CYAN, WHITE, 0.4), 0.6)
    return canvas


def fronds(angle: float) -> Canvas:
    canvas = _blank()
    for x, top in ((-20, -12), (-10, 6), (2, -6), (11, 12), (21, -9)):
        canvas.plate(curve(2.2, x / 2, -34, x / 3, -20, x / 2, top - 8, x, top).turned(angle), JADE, dome=1)
        canvas.neon(disc(2, x, top).turned(angle), MINT, 2)
    return canvas


def boulders() -> Canvas:
    canvas = _blank()
    canvas.plate(polygon(-25, -40, -23, -17, -10, -7, 7, -11, 15, -40), rgb(0x39466F), 1, 4, 0.1)
    canvas.plate(polygon(4, -40, 9, -22, 21, -20, 28, -40), rgb(0x44537F), 1, 4, 0.1)
    return canvas


def sign() -> Canvas:
    canvas = _blank()
    canvas.plate(box(-2.5, -40, 2.5, 0), STEEL, dome=1)
    canvas.plate(box(-20, -8, 20, 17, 4), IRON)
    canvas.neon(line(2.4, -10, 10, -5, 4.5, -10, -1).repeated(3, 8, 0), GOLD)
    return canvas


def lamp() -> Canvas:
    canvas = _blank()
    canvas.plate(symmetric(1.8, 6, 3.5, -40), STEEL, dome=1)
    canvas.halo(22, CYAN, 0, 10)
    canvas.neon(box(-3.5, 4, 3.5, 17, 3), mix(CYAN, PEARL, 0.3), 2.5)
    return canvas


def backdrop() -> Canvas:
    canvas = ground(0)
    canvas.pixels[..., :3] *= 0.45
    return canvas


def _scorch(tile: Canvas) -> None:
    """Blue rock becomes red, and turf becomes ash."""
    _, green, blue = np.dsplit(tile.pixels[..., :3], 3)
    red = np.maximum(0.9 * green, 0.8 * blue)
    tile.pixels[..., :3] = np.dstack([red, 0.76 * green, 0.42 * green + 0.28 * blue])


def tileset(scorched: bool = False) -> Array:
    slopes = ((0, 64), (64, 0), (0, 32), (32, 64), (64, 32), (32, 0))
    beneath = ((64, 128), (128, 64), (64, 96), (96, 64))
    tiles = [
        *(ground(open_sides) for open_sides in range(16)),
        *(slope(left, right) for left, right in slopes + beneath),
        *(ledge(left, right) for left, right in ((-31, 60), (-60, 60), (-60, 31), (-31, 31))),
        spikes(0), spikes(180), lava(16), lava(90), backdrop(), mushrooms(CYAN), mushrooms(MINT), crystals(),
        fronds(0), fronds(180), boulders(), sign(), lamp(),
    ]
    for index in (*range(26), 34, 40) if scorched else ():
        _scorch(tiles[index])
    sheet = np.zeros((-(-len(tiles) // _COLUMNS) * _TILE, _COLUMNS * _TILE, 4))
    for index, tile in enumerate(tiles):
        y, x = index // _COLUMNS * _TILE, index % _COLUMNS * _TILE
        sheet[y:y + _TILE, x:x + _TILE] = tile.pixels[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN]
    return sheet
