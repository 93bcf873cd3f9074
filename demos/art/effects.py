"""Explosions, sparks and shots, which all three games use."""

import numpy as np

from atlas import Sprite, cycle
from canvas import Canvas
from palette import AMBER, CARBON, FLAME, GOLD, INK, WHITE, Colour, mix, rgb
from pixels import clouds, ramp, smoothstep
from shapes import Shape, line, oval, star, union


def explosion(age: float) -> Canvas:
    """A fireball that swells, cools and tears into wisps as `age` goes from 0 to 1."""
    canvas = Canvas(72, 72)
    billows = clouds(canvas.rows, canvas.columns, 36, seed=5, roughness=3.2)
    grain = clouds(canvas.rows, canvas.columns, 18, seed=6, roughness=2.6)
    radius = 11 + 18 * (1 - (1 - age) ** 3)
    depth = 1 - canvas.distance() / radius + (0.04 + 0.07 * age) * billows + 0.025 * grain
    hollow = smoothstep(-0.25, 0.25, 1.25 - 1.75 * age + 0.2 * billows - 0.5 * age * depth + 0.1 * grain)
    heat = np.sqrt(np.clip(depth, 0, 1)) * (1 - 0.6 * age) + 0.5 - 0.85 * age + 0.1 * np.abs(grain)
    fire = ramp(heat, [(-0.1, CARBON), (0.15, rgb(0x6B2410)), (0.42, FLAME), (0.68, AMBER), (0.9, GOLD),
                       (1.2, WHITE)])
    canvas.halo(35, AMBER, power=1.6 * (1 - age) ** 3)
    canvas.cover(smoothstep(0, 0.12, depth) * hollow * (1 - age ** 3), fire)
    random = np.random.default_rng(7)
    reach = 33 * (1 - (0.8 * (1 - age)) ** 2)
    embers = union(line(0.9, reach * far * (0.72 + 0.28 * age), 0, reach * far, 0).turned(angle)
                   for far, angle in zip(random.uniform(0.6, 1, 14), random.uniform(0, 360, 14)))
    canvas.shine(canvas.mask(embers) * (1 - age), mix(GOLD, WHITE, 0.4))
    return canvas


def glow() -> Canvas:
    canvas = Canvas(32, 32)
    canvas.halo(15.5, WHITE, power=1.2)
    return canvas


def spark() -> Canvas:
    canvas = Canvas(16, 8)
    canvas.neon(oval(6, 0.9), WHITE, 1)
    return canvas


def flash() -> Canvas:
    canvas = Canvas(32, 32)
    canvas.halo(13, WHITE)
    canvas.neon(star(4, 14, 2) | star(4, 7, 2).turned(45), WHITE, 1)
    return canvas


def shockwave() -> Canvas:
    canvas = Canvas(128, 128)
    distance = canvas.distance()
    canvas.shine(np.clip(distance / 60, 0, 1) ** 9 * (1 - smoothstep(60, 62.5, distance)), WHITE)
    return canvas


def smoke() -> Canvas:
    canvas = Canvas(32, 32)
    billows = clouds(canvas.rows, canvas.columns, 24, seed=9, roughness=3)
    canvas.cover(0.7 * smoothstep(0.1, 0.8, 1 - canvas.distance() / 14 + 0.08 * billows), WHITE)
    return canvas


def hostile_shot(shape: Shape, core: Shape, colour: Colour, width: float, height: float) -> Canvas:
    """A white core in a saturated body in a dark rim, so that it reads over anything."""
    canvas = Canvas(width, height)
    mask = canvas.mask(shape)
    canvas.shine(0.9 * canvas.soft(mask, 2), colour)
    canvas.cover(0.9 * smoothstep(0.05, 0.2, canvas.soft(mask, 0.8)), mix(INK, colour, 0.12))
    canvas.cover(mask, colour)
    canvas.shine(canvas.soft(canvas.mask(core), 0.9) * mask, WHITE)
    canvas.flat(core, WHITE)
    return canvas


def common_sprites() -> list[Sprite]:
    """All but the explosion are white, to be tinted."""
    return [
        Sprite("explosion", cycle(explosion, 14), ticks_per_frame=2, loop=False),
        Sprite("glow", [glow()], additive=True),
        Sprite("spark", [spark()], facing=0, additive=True),
        Sprite("flash", [flash()], additive=True),
        Sprite("shockwave", [shockwave()], additive=True),
        Sprite("smoke", [smoke()]),
    ]
