"""The side-scroller's parallax layers. Each tiles horizontally."""

import numpy as np

from canvas import Canvas
from palette import AMBER, CYAN, FLAME, MINT, rgb
from pixels import Array, clouds, ramp, smoothstep
from shapes import box, curve, disc, line, oval, symmetric, union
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


def cavern() -> Canvas:
    canvas = Canvas(_WIDTH, 720, 1)
    haze = canvas.y + 22 * clouds(720, _WIDTH, 500, 80, 2.4)
    glow = ramp(haze, [(-330, rgb(0x9A3A14)), (-40, rgb(0x4E1812)), (360, rgb(0x160A12))])
    canvas.cover(np.ones_like(haze), glow)
    for seed, (root, colour) in enumerate(((250, rgb(0x260E12)), (330, rgb(0x14080E)))):
        canvas.cover(canvas.y - root + 55 * np.abs(_skyline(170, 81 + seed, 2)) ** 1.4, colour)
    return canvas


def crags() -> Canvas:
    canvas = Canvas(_WIDTH, 480, 1)
    ridge = 120 - 70 * np.abs(_skyline(380, 85, 2)) + 5 * _skyline(50, 86, 1.5)
    canvas.cover(ridge - canvas.y, ramp(canvas.y, [(-240, rgb(0x7A2A12)), (60, rgb(0x351112))]))
    return canvas


def chimneys() -> Canvas:
    canvas = Canvas(_WIDTH, 480, 1)
    random = np.random.default_rng(90)
    works = [box(-1.5 * _WIDTH, -240, -0.5 * _WIDTH, -170), box(-1.5 * _WIDTH, -96, -0.5 * _WIDTH, -84)]
    works.append(line(5, -1.5 * _WIDTH, -170, 40 - 1.5 * _WIDTH, -90, 80 - 1.5 * _WIDTH, -170)
                 .repeated(_WIDTH // 80, 80, 0))
    windows = []
    for i in range(6):
        x = (i + random.uniform(0.25, 0.75)) * _WIDTH / 6 - 1.5 * _WIDTH
        top, width = random.uniform(20, 210), random.uniform(16, 28)
        stack = symmetric(width, top, 1.5 * width, -240) | box(-width - 6, top - 26, width + 6, top - 14)
        works.append((stack | box(-3 * width, -240, 3 * width, top / 3 - 80, 8)).moved(x, 0))
        windows.append(box(-3, 0, 3, 16, 2).repeated(4, width, 0).moved(x - 1.5 * width, top / 3 - 116))
    canvas.flat(union(works).repeated(3, _WIDTH, 0), rgb(0x1E0B10))
    lit = canvas.mask(union(windows).repeated(3, _WIDTH, 0))
    canvas.shine(0.35 * lit, AMBER)
    canvas.shine(0.7 * canvas.soft(lit, 7), FLAME)
    return canvas
