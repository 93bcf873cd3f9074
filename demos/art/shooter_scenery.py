"""What the shooter flies over, a picture a sector. Each tiles vertically, and is dim, to stay behind."""

import numpy as np

from canvas import Canvas
from palette import AZURE, CARBON, INK, IRON, mix, rgb
from pixels import clouds, smoothstep
from shapes import Shape, arc, box, disc, line, polygon, regular, symmetric, union

_HEIGHT = 960


def _hazed(canvas: Canvas) -> Canvas:
    """Makes it look far below, so that nobody takes it for a wall."""
    canvas.pixels[..., :3] *= 0.75
    canvas.pixels[..., :3] += canvas.pixels[..., 3:] * np.asarray(rgb(0x000712))
    return canvas


def station() -> Canvas:
    """Girders and docks along both edges."""
    canvas = Canvas(512, _HEIGHT, 1)

    def both_edges(shape: Shape) -> Shape:
        sides = shape | shape.scaled(-1, 1).moved(0, _HEIGHT * 0.375)
        return sides.moved(0, -_HEIGHT).repeated(3, 0, _HEIGHT)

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
    return _hazed(canvas)


def rock(radius: float, seed: int) -> Canvas:
    random = np.random.default_rng(seed)
    canvas = Canvas(round(2.8 * radius), round(2.8 * radius), 1)
    lumps, grit = (clouds(canvas.rows, canvas.columns, size * radius, seed + i, roughness)
                   for i, (size, roughness) in enumerate(((2.6, 3.4), (0.8, 2.2))))
    reach = np.hypot(canvas.x, canvas.y * random.uniform(1, 1.3)) / radius + 0.09 * lumps
    height = radius * (0.8 * np.sqrt(np.clip(1.02 - reach ** 2, 0, 1)) + 0.012 * grit)
    for _ in range(7):
        size = radius * random.uniform(0.1, 0.26)
        across_crater = canvas.distance(*random.uniform(-0.7 * radius, 0.7 * radius, 2)) / size
        height += 0.3 * size * (smoothstep(0.3, 1, across_crater) - 0.4 * smoothstep(1, 1.5, across_crater))
    down, across = np.gradient(height)
    light = np.clip((0.7 * across + 0.55 * down + 0.4) / np.sqrt(across ** 2 + down ** 2 + 1), 0, 1)
    canvas.cover(np.clip((1 - reach) * radius, 0, 1),
                 np.asarray(INK) + np.asarray(rgb(0x2C3A54)) * (light ** 1.3)[..., None])
    return canvas


def asteroids() -> Canvas:
    """Far rubble all over, and boulders towards the edges."""
    canvas = Canvas(512, _HEIGHT, 1)
    random = np.random.default_rng(6)
    rubble = [(random.uniform(-250, 250), random.uniform(-480, 480), random.uniform(4, 11))
              for _ in range(44)]
    boulders = [(-205, 390, 74), (215, 270, 48), (-130, 220, 24), (-232, 70, 42), (190, -10, 88),
                (95, 110, 20), (-175, -190, 60), (150, -215, 27), (228, -370, 56),
                (-70, -380, 22), (120, 430, 30)]
    for seed, (x, y, radius) in enumerate([*rubble, *boulders]):
        stone = rock(radius, 10 * seed)
        stone.pixels[..., :3] *= min(1, 0.6 + radius / 120)
        for shift in (-_HEIGHT, 0, _HEIGHT):
            if abs(y + shift) < _HEIGHT / 2 + 1.4 * radius:
                canvas.stamp(stone, x, y + shift)
    return canvas


def fortress() -> Canvas:
    """Armoured decks on both sides of an open trench."""
    canvas = Canvas(512, _HEIGHT // 2, 1)

    def tiled(shape: Shape) -> Shape:
        return shape.paired().moved(0, -_HEIGHT / 2).repeated(3, 0, _HEIGHT / 2)

    ribs = box(0, 96, 130, 108) | box(0, -150, 130, -144) | box(0, -130, 130, -124)
    canvas.plate(tiled(ribs | box(84, -241, 90, 241) | box(96, -241, 130, 241)),
                 mix(CARBON, INK, 0.3), 1, 2, 0.03)
    deck = polygon(270, 241, 112, 241, 112, 150, 136, 126, 136, -30, 104, -62, 104, -190, 112, -198,
                   112, -241, 270, -241)
    canvas.plate(tiled(deck), CARBON, 1.6, 7, 0.05)
    canvas.groove(tiled(line(1.2, 100, -210, 270, -210).repeated(6, 0, 80) | line(1.2, 226, -241, 226, 241)))
    armour = polygon(132, 222, 132, 160, 158, 134, 214, 134, 214, 222) \
        | regular(8, 46).turned(22.5).moved(190, 40) \
        | symmetric(26, 62, 44, 44, 44, -62).moved(168, -122) | box(234, -170, 270, 110, 6)
    canvas.plate(tiled(armour), mix(CARBON, IRON, 0.3), 1.4, 6, 0.06)
    canvas.groove(tiled(line(2, 160, 156, 200, 156).repeated(6, 0, 10)
                        | line(2, 240, -150, 270, -150).repeated(13, 0, 20)))
    hatches = disc(28, 190, 40) | box(140, -170, 164, -136, 3).repeated(2, 32, 0).repeated(2, 0, 44)
    canvas.plate(tiled(hatches), mix(CARBON, INK, 0.25), 1, 4, 0.05)
    lamps = [arc(1.4, 19, 8, 52).around(6).moved(190, 40), line(1.6, 113, -176, 113, -166).repeated(5, 0, 24),
             disc(1.4, 20, 102).repeated(2, 40, 0), line(1.6, 121, 166, 121, 216)]
    canvas.neon(tiled(union(lamps)), mix(AZURE, INK, 0.1), 3, 0.5)
    return _hazed(canvas)
