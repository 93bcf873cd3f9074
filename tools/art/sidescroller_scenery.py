"""The side-scroller's parallax layers. Each tiles horizontally."""

import numpy as np

from canvas import Canvas
from palette import CYAN, MINT, rgb
from pixels import Array, clouds, ramp, smoothstep
from shapes import box, curve, disc, oval, union
from space import nebula, planet

_WIDTH = 1280


def _skyline(size: float, seed: int, roughness: float) -> Array:
    return clouds(1, _WIDTH, size, seed, roughness)


def sky() -> Canvas:
    canvas = nebula(_WIDTH, 720, seed=40)
    canvas.stamp(planet(130), 270, 150)
    canvas.stamp(planet(34), -330, 230)
    canvas.cover(0.85 * smoothstep(-140, 360, -canvas.y), rgb(0x1C5674))
    return canvas


def mountains() -> Canvas:
    canvas = Canvas(_WIDTH, 480, 1)
    ranges = ((190, rgb(0x1B4068), rgb(0x1B5070)), (70, rgb(0x122A50), rgb(0x16405E)))
    for seed, (peak, rock, mist) in enumerate(ranges):
        ridge = peak - 75 * np.abs(_skyline(700, 50 + seed, 2.1)) + 4 * _skyline(60, 60 + seed, 1.5)
        depth = ridge - canvas.y
        colour = ramp(canvas.y, [(peak - 260, mist), (peak - 40, rock)])
        canvas.cover(depth, colour * (1 + 0.45 * np.exp(-np.abs(depth) / 5))[..., None])
    return canvas


def forest() -> Canvas:
    canvas = Canvas(_WIDTH, 480, 1)
    random = np.random.default_rng(70)
    for count, tallest, colour, light in ((11, 90, rgb(0x102C48), 0.12), (6, 170, rgb(0x0A1A32), 0.3)):
        trunks, spots = [], []
        for i in range(count):
            x = (i + random.uniform(0.2, 0.8)) * _WIDTH / count - 1.5 * _WIDTH
            top, lean = tallest - random.uniform(0, 170), random.uniform(-26, 26)
            size = 50 + top / 4 + random.uniform(0, 14)
            cap = oval(size, size * 0.55) & box(-size, 0, size, size) | oval(size, size * 0.12)
            trunks += [curve(size / 4.4, x, -240, x - lean, -140, x, top - 70, x + lean, top),
                       cap.turned(-lean / 2.5).moved(x + lean, top)]
            dots = disc(size / 28, -0.72 * size, 0.06 * size).repeated(5, 0.36 * size, 0)
            spots.append(dots.turned(-lean / 2.5).moved(x + lean, top))
        canvas.flat(union(trunks).repeated(3, _WIDTH, 0), colour)
        lit = canvas.mask(union(spots).repeated(3, _WIDTH, 0))
        canvas.shine(light * (1.4 * lit + 3 * canvas.soft(lit, 5)), MINT if count > 6 else CYAN)
        canvas.cover(-110 - tallest / 4 + 14 * _skyline(500, count, 3) - canvas.y, colour)
    return canvas
