"""The letters of the games' logos and pickups, as strokes on a grid 4 wide and 6 high."""

from canvas import Canvas
from palette import COBALT, INK, PEARL, SILVER, WHITE, Colour, mix
from pixels import ramp
from shapes import Shape, line, union

_BOWL = (0, 0, 0, 6, 3, 6, 4, 5, 4, 3.6, 3, 2.6, 0, 2.6)
_STROKES: dict[str, list[tuple[float, ...]]] = {
    " ": [],
    "A": [(0, 0, 0, 4.6, 1.4, 6, 4, 6, 4, 0), (0, 2.4, 4, 2.4)],
    "B": [(3, 3, 4, 2.2, 4, 1, 3, 0, 0, 0, 0, 6, 3, 6, 3.8, 5.2, 3.8, 3.8, 3, 3, 0, 3)],
    "C": [(4, 6, 1, 6, 0, 5, 0, 1, 1, 0, 4, 0)],
    "E": [(4, 6, 0, 6, 0, 0, 4, 0), (0, 3, 3, 3)],
    "H": [(0, 0, 0, 6), (4, 0, 4, 6), (0, 3, 4, 3)],
    "I": [(2, 0, 2, 6), (0.4, 0, 3.6, 0), (0.4, 6, 3.6, 6)],
    "L": [(0, 6, 0, 0, 4, 0)],
    "N": [(0, 0, 0, 6, 4, 0, 4, 6)],
    "O": [(1, 0, 0, 1, 0, 5, 1, 6, 3, 6, 4, 5, 4, 1, 3, 0, 1, 0)],
    "P": [_BOWL],
    "R": [_BOWL, (2.2, 2.6, 4, 0)],
    "T": [(0, 6, 4, 6), (2, 6, 2, 0)],
    "V": [(0, 6, 0, 4, 2, 0, 4, 4, 4, 6)],
    "W": [(0, 6, 0, 0, 2, 2.4, 4, 0, 4, 6)],
}
_ADVANCE = 6.1


def word(text: str, height: float, weight: float = 1.3) -> Shape:
    """Capitals centred on the origin."""
    letters = union(line(weight, *stroke).moved(i * _ADVANCE, 0)
                    for i, letter in enumerate(text) for stroke in _STROKES[letter])
    return letters.moved(-((len(text) - 1) * _ADVANCE + 4) / 2, -3).scaled(height / 6, height / 6)


def logo(text: str, height: float, accent: Colour) -> Canvas:
    """Slanted chrome capitals over a neon rule."""
    half = len(text) * _ADVANCE * height / 12
    canvas = Canvas(2 * round(half + height), round(height * 2.6))
    letters, backing = (word(text, height, weight).slanted(0.22) for weight in (1.35, 2.1))
    canvas.shine(0.7 * canvas.soft(canvas.mask(backing), height / 6), accent)
    canvas.flat(backing, INK)
    chrome = ramp(canvas.y / height, [(-0.6, mix(accent, WHITE, 0.5)), (-0.06, mix(accent, COBALT, 0.25)),
                                      (0.0, SILVER), (0.15, PEARL), (0.6, WHITE)])
    canvas.plate(letters, chrome, bevel=height / 45, dome=height / 14)
    rule = line(height / 18, -half, 0, half * 0.6, 0) | line(height / 18, half * 0.68, 0, half * 0.72, 0) \
        .repeated(3, half * 0.1, 0)
    canvas.neon(rule.moved(0, -height * 0.88), accent, height / 14)
    return canvas
