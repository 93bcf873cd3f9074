"""The shooter's enemies, nose down, and their bullets."""

import math

import numpy as np

from atlas import Sprite, cycle
from canvas import Canvas
from effects import hostile_shot
from lettering import word
from palette import (AMBER, CARBON, COPPER, GOLD, IRON, JADE, LIME, MAGENTA, MINT, MOSS, OCHRE, ROSE, SILVER,
                     STEEL, VIOLET, WHITE, Colour)
from pixels import smoothstep
from shapes import arc, box, disc, line, oval, polygon, regular, star, symmetric
from shooter_player import capsule


def _pulse(phase: float) -> float:
    return 0.8 + 0.2 * math.cos(math.tau * phase)


def grunt(phase: float) -> Canvas:
    canvas = Canvas(68, 68)
    swing = math.sin(math.tau * phase + 0.6)
    claw = polygon(-3, 2, 5, 1, 8, -9, 4, -18, -3, -22, 1, -13, 0, -7).turned(12 * swing).moved(12, -7)
    canvas.plate(line(2.6, 10, 0, 23, -1, 27, -9 - 2 * swing).paired(), STEEL, dome=1)
    canvas.plate(claw.paired(), SILVER, dome=1.6)
    canvas.plate(oval(15, 20, 0, 3), CARBON)
    canvas.neon(line(1.6, -5, 0, 5, 0).moved(0, 8).repeated(4, 0, 4), LIME, power=_pulse(phase))
    hinge = 7 + 6 * swing
    shell = polygon(0, -1, 13, -5, 20, 3, 20, 15, 12, 26, 3, 29, 0, 20).turned(-hinge).moved(1, -2)
    canvas.plate(shell.paired(), MOSS, dome=4.5, gloss=0.4)
    canvas.groove((line(0.7, 1, 10, 10, 7, 20, 11) | line(0.7, 10, 7, 9, 27)).turned(-hinge).moved(1, -2)
                  .paired())
    canvas.plate(symmetric(6, 3, 12, -4, 9, -13, 3, -19), IRON)
    canvas.lens(4.4, LIME, 0, -7, _pulse(phase))
    return canvas


def dart(phase: float) -> Canvas:
    canvas = Canvas(44, 48)
    canvas.neon(symmetric(3, 11, 0, 18 + 3 * math.sin(math.tau * phase)), AMBER)
    canvas.plate(polygon(2, 10, 13, 16, 18, 6, 15, -11, 11, 2, 2, -5).paired(), COPPER, dome=2)
    canvas.paint(polygon(13, 17, 19, 6, 15, -12, 14, 6).paired(), SILVER)
    canvas.plate(symmetric(3.5, 13, 6, 3, 3.5, -10, 0, -20), STEEL, dome=2)
    canvas.lens(2.6, GOLD, 0, -1)
    return canvas


def spinner(phase: float) -> Canvas:
    canvas = Canvas(56, 56)
    turn = 90 * phase
    canvas.plate(polygon(6, -6, 17, -8, 25, 2, 22, 11, 18, 3, 7, 6).around(4, turn), JADE, dome=2)
    canvas.neon(line(1, 17, -4, 21.5, 2).around(4, turn), MINT, 1)
    canvas.plate(disc(13), STEEL, dome=4)
    canvas.groove(line(0.7, 7, 0, 13, 0).around(8, -turn / 2))
    canvas.plate(disc(7.5), CARBON)
    canvas.lens(4.6, MINT)
    return canvas


def mine(phase: float) -> Canvas:
    canvas = Canvas(44, 44)
    canvas.plate(star(8, 19.5, 9).turned(45 * phase), SILVER, dome=1.5)
    canvas.plate(disc(12), OCHRE, dome=5, gloss=0.5)
    canvas.paint(polygon(0, 0, 12, -3.4, 12, 3.4).around(4, -90 * phase) & disc(12), IRON)
    canvas.lens(3.8, AMBER, power=_pulse(phase))
    return canvas


def gunship(phase: float, armour: Colour = COPPER, light: Colour = AMBER) -> Canvas:
    canvas = Canvas(88, 76)
    canvas.neon(polygon(20, 22, 28, 22, 24, 31 + 3 * math.sin(math.tau * phase)).paired(), light)
    canvas.plate((box(20.5, -28, 23, 0) | box(25, -28, 27.5, 0)).paired(), SILVER, bevel=0.4, dome=1)
    canvas.plate(symmetric(10, 16, 34, 14, 41, 4, 39, -12, 32, -3, 10, -8), IRON)
    canvas.neon(line(1.2, 34.5, 9, 38, 3, 37.4, -4).paired(), light, 1.2)
    canvas.plate(polygon(19, 24, 29, 24, 32, 12, 31, -10, 28, -17, 20, -17, 17, -10, 16, 12).paired(), armour)
    canvas.groove((line(0.8, 20, 9, 28, 9).repeated(4, 0, 3) | line(0.6, 17, -7, 31, -7)).paired())
    canvas.plate(symmetric(6, 27, 13, 17, 14, -4, 8, -22, 3, -29), STEEL, dome=4)
    canvas.groove(line(0.6, 0, 10, 7, 10, 13, 15).paired() | line(0.6, 0, -19, 9, -16).paired())
    canvas.plate(symmetric(3, 24, 5, 13), armour, dome=1.5)
    canvas.plate(regular(6, 9.5).moved(0, -4), CARBON)
    canvas.lens(5.2, light, 0, -4, _pulse(phase))
    return canvas


def supply_ship(phase: float) -> Canvas:
    """A gunship in the colours of the power-up that it carries."""
    canvas = gunship(phase, JADE, MINT)
    canvas.stamp(capsule(word("P", 10), MINT, phase), 0, -2, zoom=0.9)
    return canvas


def sentry(phase: float) -> Canvas:
    canvas = Canvas(60, 72)
    canvas.plate(symmetric(4, 0, 3, -24), CARBON)
    canvas.neon(line(1.2, -3, -13, 3, -13).repeated(3, 0, -4.5), GOLD, power=_pulse(phase))
    canvas.plate(polygon(4, 0, 13, -4, 9, -22, 4, -32).paired(), SILVER, dome=2)
    canvas.plate(polygon(6, 12, 17, 27, 26, 12, 24, -8, 17, 2, 8, -4).paired(), OCHRE)
    canvas.groove(line(0.7, 14, 9, 25, 5).repeated(3, -0.6, 4.4).paired())
    canvas.plate(regular(6, 15).moved(0, 5), IRON, dome=4)
    canvas.lens(6, GOLD, 0, 5, _pulse(phase))
    return canvas


def carrier(phase: float, armour: Colour = MOSS, light: Colour = LIME) -> Canvas:
    canvas = Canvas(160, 124)
    thrust = polygon(0, 40, 10, 40, 5, 54 + 4 * math.sin(math.tau * phase))
    canvas.neon((thrust.moved(12, 0) | thrust.moved(41, -4)).paired(), light, 2)
    canvas.plate(symmetric(26, 42, 30, 26, 64, 24, 76, 6, 73, -24, 62, -10, 24, -18), IRON, 0.8)
    canvas.groove(line(0.9, 24, -12, 36, -12).repeated(9, 0, 4).paired())
    canvas.neon(line(1.4, 64, 17, 71, 5, 70, -12).paired(), light)
    canvas.plate(box(42, -46, 50, -20, 1).paired(), SILVER, dome=2)
    canvas.plate(polygon(39, 39, 53, 39, 60, 22, 59, -18, 53, -34, 39, -34, 34, -18, 33, 22).paired(),
                 armour, 0.8, 5)
    canvas.groove((line(0.7, 33, 18, 60, 18) | line(0.7, 34, -18, 59, -18)
                   | line(1, 41, 24, 51, 24).repeated(3, 0, 4)).paired())
    canvas.plate(symmetric(12, 46, 24, 30, 26, -10, 18, -38, 8, -54), STEEL, 0.8, 6)
    canvas.groove(line(0.7, 12, 20, 24, 26).repeated(3, 0.4, -19).paired())
    canvas.plate(symmetric(6, 41, 12, 28, 11, 14), armour)
    canvas.plate(symmetric(9, -20, 8, -36, 4, -47), CARBON)
    canvas.neon(line(1.3, -4, -25, 0, -28, 4, -25).repeated(3, 0, -6), light, power=_pulse(phase))
    canvas.plate(regular(8, 16).turned(22.5).moved(0, -2) | regular(6, 9).moved(46.5, 0).paired(), CARBON)
    for radius, x, y in ((9, 0, -2), (4.5, -46.5, 0), (4.5, 46.5, 0)):
        canvas.lens(radius, light, x, y, _pulse(phase))
    return canvas


def shuriken(phase: float) -> Canvas:
    turn = 90 * phase
    return hostile_shot(star(4, 10, 4.6).turned(turn), star(4, 5.6, 2.4).turned(turn), VIOLET, 28, 28)


def beam() -> Canvas:
    """A laser, whose middle is stretched along x."""
    canvas = Canvas(32, 24)
    across = np.hypot(np.maximum(np.abs(canvas.x) - 4, 0), canvas.y)
    canvas.cover(1 - smoothstep(5, 11.5, across), MAGENTA)
    canvas.cover(1 - smoothstep(1.5, 6, across), WHITE)
    return canvas


def sprites() -> list[Sprite]:
    return [
        Sprite("grunt", cycle(grunt, 4), ticks_per_frame=5),
        Sprite("dart", cycle(dart, 4), ticks_per_frame=2),
        Sprite("spinner", cycle(spinner, 6), ticks_per_frame=2),
        Sprite("mine", cycle(mine, 6), ticks_per_frame=5),
        Sprite("gunship", cycle(gunship, 4), ticks_per_frame=3),
        Sprite("supply_ship", cycle(supply_ship, 4), ticks_per_frame=3),
        Sprite("sentry", cycle(sentry, 4), ticks_per_frame=5),
        Sprite("carrier", cycle(carrier, 3), ticks_per_frame=4),
        Sprite("flagship", cycle(lambda phase: carrier(phase, OCHRE, GOLD), 3), ticks_per_frame=4),
        Sprite("pellet", [hostile_shot(disc(5.4), disc(2.8), ROSE, 22, 22)]),
        Sprite("orb", [hostile_shot(disc(7), disc(4), MAGENTA, 24, 24)]),
        Sprite("globe", [hostile_shot(disc(13), disc(7) | arc(0.8, 10.4), VIOLET, 38, 38)]),
        Sprite("needle", [hostile_shot(oval(10, 3.4), oval(6.5, 1.4), ROSE, 30, 18)], facing=0),
        Sprite("kite", [hostile_shot(polygon(9, 0, -3, 5.4, -8, 0, -3, -5.4),
                                     polygon(4.5, 0, -2.4, 2.4, -4.6, 0, -2.4, -2.4), MAGENTA, 28, 20)],
               facing=0),
        Sprite("shuriken", cycle(shuriken, 6), ticks_per_frame=2),
        Sprite("beam", [beam()], facing=0),
    ]
