"""Skies, stars and planets."""

import numpy as np

from canvas import Canvas
from palette import AZURE, CYAN, WHITE, mix, rgb
from pixels import clouds, ramp, smoothstep
from shapes import disc


def add_stars(canvas: Canvas, count: int, size: float, brightness: float, seed: int) -> None:
    random = np.random.default_rng(seed)
    points = np.zeros((canvas.rows, canvas.columns))
    points[random.integers(0, canvas.rows, count), random.integers(0, canvas.columns, count)] = \
        random.uniform(0.4, 1, count) ** 3
    spots = canvas.soft(points, size)
    canvas.shine(spots / spots.max() * brightness, mix(WHITE, AZURE, 0.3))


def nebula(width: int, height: int, seed: int) -> Canvas:
    """The picture repeats seamlessly in both directions."""
    canvas = Canvas(width, height, 1)
    gas, hue, dust = (clouds(height, width, size, seed + i, roughness)
                      for i, (size, roughness) in enumerate(((600, 1.9), (700, 3), (320, 1.8))))
    blue = ramp(gas, [(-2, rgb(0x03050E)), (0, rgb(0x08102A)), (1.2, rgb(0x122458)), (3, rgb(0x2A4C94))])
    teal = ramp(gas, [(-2, rgb(0x02060C)), (0, rgb(0x051622)), (1.2, rgb(0x0A3648)), (3, rgb(0x1B6A78))])
    canvas.cover(np.ones_like(gas), blue)
    canvas.cover(smoothstep(-0.8, 1.2, hue), teal)
    canvas.cover(0.65 * smoothstep(0.2, 1.6, dust), rgb(0x03050C))
    add_stars(canvas, width * height // 700, 0.55, 0.6, seed)
    return canvas


def stars() -> Canvas:
    canvas = Canvas(480, 640, 1)
    add_stars(canvas, 70, 0.8, 0.8, seed=3)
    return canvas


def planet(radius: int) -> Canvas:
    canvas = Canvas(2 * radius + 60, 2 * radius + 60, 1)
    reach = canvas.distance() / radius
    depth = np.sqrt(np.clip(1 - reach ** 2, 0, 1))
    light = (-0.72 * canvas.x + 0.6 * canvas.y) / radius + 0.25 * depth
    latitude = (canvas.y - 0.35 * canvas.x) / radius + 0.22 * depth
    latitude += 0.016 * clouds(canvas.rows, canvas.columns, 90, seed=11, roughness=2.6)
    bands = np.sin(13 * latitude) + 0.6 * np.sin(31 * latitude + 1) + 0.3 * np.sin(67 * latitude)
    surface = ramp(bands, [(-2, rgb(0x12305E)), (0, rgb(0x1C5078)), (2, rgb(0x3A8494))])
    air = np.exp(-np.abs(reach - 1) * radius / 7) * smoothstep(-0.5, 1, light)
    canvas.flat(disc(radius), surface * (0.1 + 0.9 * smoothstep(-0.25, 0.95, light))[..., None])
    canvas.shine(0.6 * air * (1 - smoothstep(radius + 12, radius + 28, canvas.distance())), CYAN)
    return canvas
