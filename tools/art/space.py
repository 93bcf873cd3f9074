"""Skies, stars and planets, and the station that the shooter flies over."""

import numpy as np

from canvas import Canvas
from palette import AZURE, CARBON, CYAN, INK, IRON, WHITE, mix, rgb
from pixels import clouds, ramp, smoothstep
from shapes import Shape, arc, box, disc, line, polygon, regular, union


def add_stars(canvas: Canvas, count: int, size: float, brightness: float, seed: int) -> None:
    random = np.random.default_rng(seed)
    points = np.zeros((canvas.rows, canvas.columns))
    points[random.integers(0, canvas.rows, count), random.integers(0, canvas.columns, count)] = \
        random.uniform(0.4, 1, count) ** 3
    spots = canvas.soft(points, size)
    canvas.shine(spots / spots.max() * brightness, mix(WHITE, AZURE, 0.3))


def nebula(width: int, height: int, seed: int) -> Canvas:
    """Tiles both ways."""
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


def station() -> Canvas:
    """Girders and docks along both edges, dim so that they stay behind the play. Tiles vertically."""
    height = 960
    canvas = Canvas(512, height, 1)

    def both_edges(shape: Shape) -> Shape:
        sides = shape | shape.scaled(-1, 1).moved(0, height * 0.375)
        return sides.moved(0, -height).repeated(3, 0, height)

    truss = line(4, 178, -480, 222, -440, 178, -400).repeated(12, 0, 80)
    canvas.plate(both_edges(truss) | (box(172, -500, 181, 500) | box(218, -500, 227, 500)).paired(),
                 CARBON, 1, 2, 0.05)
    bridge = box(-190, -426, 190, -420) | box(-190, -392, 190, -386) \
        | line(3, -180, -422, -160, -390, -140, -422).repeated(9, 40, 0)
    canvas.plate(bridge, CARBON, 1, 2, 0.05)
    panels = box(84, 236, 104, 278).repeated(4, 23, 0).repeated(2, 0, 52)
    canvas.plate(both_edges(box(78, 280, 200, 286)), CARBON, 1, 2, 0.05)
    canvas.plate(both_edges(panels), rgb(0x142A58), 0.8, 6, 0.05)
    canvas.groove(both_edges(line(1, 84, 246, 174, 246).repeated(9, 0, 10.4)))
    docks = polygon(260, 110, 190, 110, 150, 70, 150, -60, 172, -82, 172, -150, 260, -190) \
        | regular(8, 62).turned(22.5).moved(204, -330) | box(186, 220, 260, 350, 8)
    canvas.plate(both_edges(docks), mix(CARBON, IRON, 0.35), 1.6, 9, 0.08)
    canvas.groove(both_edges(line(1.2, 150, -50, 260, -50).repeated(3, 0, 56)
                             | line(2, 186, -140, 216, -140).repeated(6, 0, 8)
                             | line(2, 198, 240, 228, 240).repeated(10, 0, 10)))
    canvas.plate(both_edges(box(178, -36, 226, 48, 6) | disc(38, 204, -330)), CARBON, 1.2, 6, 0.08)
    lamps = [line(1.6, 160, -40, 160, -26).repeated(4, 0, 26),
             arc(1.4, 27, 10, 80).around(4).moved(204, -330),
             box(188, -24, 194, -21).repeated(3, 11, 0).repeated(6, 0, 11)]
    canvas.neon(both_edges(union(lamps)), mix(AZURE, INK, 0.1), 3, 0.5)
    canvas.pixels[..., :3] *= 0.8
    return canvas
