"""The shooter's ship, its shots and what it collects."""

import math

from atlas import Sprite, cycle
from canvas import Canvas
from lettering import word
from palette import (AZURE, CARBON, COBALT, CYAN, GOLD, INK, IRON, LIME, MINT, PEARL, SILVER, STEEL, WHITE,
                     Colour, mix)
from shapes import Shape, arc, box, disc, line, oval, polygon, star, symmetric


def ship(bank: float) -> Canvas:
    """`bank` runs from -1, rolled left, to 1."""
    canvas = Canvas(56, 56)
    for side in (-1, 1):
        dip = side * bank
        width = side * (1 - 0.14 * abs(bank) - 0.15 * dip)
        shade = 0.3 * max(dip, 0)
        canvas.plate(polygon(3, 15, 10, 8, 10, 5, 3, 6).scaled(width, 1), mix(COBALT, INK, shade))
        canvas.plate(polygon(4, 5, 21, -9, 22, -16, 13, -13, 4, -14).scaled(width, 1), mix(PEARL, INK, shade))
        canvas.paint(polygon(13, -2, 17, -5.4, 17, -15, 13, -13).scaled(width, 1), COBALT)
        canvas.groove(line(0.5, 8, -9, 21, -12.5).scaled(width, 1))
        canvas.plate(polygon(20, -17, 20, -4, 21.5, 5, 23.2, -4, 23.2, -15).scaled(width, 1), SILVER, dome=1)
        canvas.neon(line(0.9, 21.6, -12, 21.6, -6).scaled(width, 1), CYAN, 1)
        canvas.plate(box(4.5, -20, 9.5, -13, 1).scaled(width, 1), IRON, dome=1.5)
        canvas.plate(polygon(4, -16, 4, 2, 8, 1, 10.5, -4, 10.5, -16).scaled(width, 1), STEEL, dome=2)
        canvas.neon(line(1.3, 5.6, -19.6, 8.4, -19.6).scaled(width, 1), CYAN, 1.2)
    canvas.plate(symmetric(0, 25, 2.4, 19, 4.6, 7, 5.8, -6, 3.6, -15, 0, -18).moved(bank, 0), PEARL, dome=2)
    canvas.plate(symmetric(0, -3, 1.5, -8, 0.8, -19).moved(2.4 * bank, 0), COBALT, bevel=0.4, dome=1)
    canvas.plate(oval(2.6, 7, 1.8 * bank, 6), mix(AZURE, INK, 0.3), bevel=0.4, dome=1.6, gloss=0.9)
    canvas.halo(5, CYAN, 1.8 * bank, 4, 0.9)
    return canvas


def exhaust(phase: float) -> Canvas:
    canvas = Canvas(32, 32)
    length = 19 + 4 * math.sin(math.tau * phase)
    canvas.neon(polygon(4.8, 10, 9.2, 10, 8.6, 3, 7, 10 - length, 5.4, 3).paired(), AZURE, 1.8)
    canvas.neon(polygon(5.8, 10, 8.2, 10, 7, 10 - length / 2).paired(), WHITE, 0.8)
    return canvas


def option(phase: float) -> Canvas:
    canvas = Canvas(24, 24)
    canvas.plate(disc(5.5), IRON)
    canvas.plate(arc(2.8, 7, 0, 70).around(3, 120 * phase), PEARL, bevel=0.4, dome=1)
    canvas.lens(3, CYAN)
    return canvas


def hitbox() -> Canvas:
    canvas = Canvas(16, 16)
    canvas.flat(disc(5.6), INK, 0.9)
    canvas.neon(disc(4.2), MINT, 1.2)
    canvas.flat(disc(3), WHITE)
    return canvas


def focus_ring() -> Canvas:
    canvas = Canvas(64, 64)
    canvas.neon(arc(0.7, 24, 12, 78).around(4) | polygon(22, 0, 27, 2, 27, -2).around(4), CYAN, 1.2, 0.7)
    return canvas


def shield() -> Canvas:
    canvas = Canvas(72, 72)
    canvas.shine(canvas.mask(disc(31)) * (canvas.distance() / 31) ** 5 * 0.6, AZURE)
    canvas.neon(arc(0.8, 31), CYAN, 1.4, 0.8)
    return canvas


def bolt(shape: Shape, colour: Colour) -> Canvas:
    """Fades towards its tail, so that a stream of them never hides a bullet."""
    canvas = Canvas(16, 40)
    canvas.neon(shape, colour, 1.5)
    canvas.pixels *= ((canvas.y + 20) / 38).clip(0, 0.85)[..., None]
    return canvas


def capsule(emblem: Shape, colour: Colour, phase: float) -> Canvas:
    canvas = Canvas(36, 36)
    canvas.halo(17.5, colour, power=1.5 + 0.7 * math.sin(math.tau * phase))
    canvas.plate(box(-11, -11, 11, 11, 4), mix(colour, PEARL, 0.35), dome=1.5)
    canvas.flat(box(-8.4, -8.4, 8.4, 8.4, 2.4), mix(CARBON, colour, 0.08))
    canvas.neon(emblem, mix(colour, WHITE, 0.4), 1.3)
    return canvas


def gem(phase: float, size: float = 1, colour: Colour = GOLD) -> Canvas:
    canvas = Canvas(20 * size, 22 * size)
    ridge = 5.5 * (2 * phase - 1)
    canvas.halo(10 * size, colour, power=0.7)
    canvas.plate(polygon(0, 8, 5.5, 0, 0, -8, -5.5, 0).scaled(size, size), mix(colour, INK, 0.2), 0.4)
    canvas.flat(polygon(0, 8, ridge, 0, -5.5, 0).scaled(size, size), mix(colour, WHITE, 0.65))
    canvas.flat(polygon(0, 8, ridge, 0, 5.5, 0).scaled(size, size), colour)
    canvas.flat(polygon(0, -8, ridge, 0, -5.5, 0).scaled(size, size), colour)
    return canvas


def mote() -> Canvas:
    canvas = Canvas(14, 14)
    canvas.neon(star(4, 5, 1.6), GOLD, 1.2, 0.8)
    return canvas


def sprites() -> list[Sprite]:
    return [
        Sprite("ship", [ship(bank) for bank in (-1, -0.5, 0, 0.5, 1)]),
        Sprite("exhaust", cycle(exhaust, 4), ticks_per_frame=2, additive=True),
        Sprite("option", cycle(option, 6), ticks_per_frame=3),
        Sprite("hitbox", [hitbox()]),
        Sprite("focus_ring", [focus_ring()], additive=True),
        Sprite("shield", [shield()], additive=True),
        Sprite("bolt", [bolt(symmetric(0, 17, 3.2, 10, 1, -18), CYAN)], facing=90, additive=True),
        Sprite("lance", [bolt(symmetric(0, 17, 1.7, 8, 0.5, -18), AZURE)], facing=90, additive=True),
        Sprite("power", cycle(lambda phase: capsule(word("P", 10), MINT, phase), 4), ticks_per_frame=6),
        Sprite("bomb", cycle(lambda phase: capsule(word("B", 10), AZURE, phase), 4), ticks_per_frame=6),
        Sprite("life", cycle(lambda phase: capsule(star(5, 7.4, 3.2), LIME, phase), 4), ticks_per_frame=6),
        Sprite("gem", cycle(gem, 6), ticks_per_frame=4),
        Sprite("mote", [mote()], additive=True),
    ]
