"""The shooter's boss: a hull, two wings and a gun pod."""

import math

from atlas import Sprite, cycle
from canvas import Canvas
from palette import AMBER, CARBON, COPPER, GOLD, IRON, OCHRE, SILVER, STEEL
from shapes import arc, box, disc, line, polygon, regular, symmetric


def hull(phase: float) -> Canvas:
    canvas = Canvas(160, 176)
    pulse = 0.85 + 0.15 * math.cos(math.tau * phase)
    thrust = polygon(-7, 58, 7, 58, 0, 78 + 4 * math.sin(math.tau * phase))
    canvas.neon(thrust.moved(18, 0).paired() | thrust.moved(42, -12).paired(), AMBER, 2.4)
    canvas.plate((box(9, 40, 27, 63, 2) | box(33, 30, 51, 51, 2)).paired(), IRON, 0.8)
    canvas.plate(symmetric(40, 34, 76, 22, 76, -10, 40, -28), CARBON, 0.8)
    canvas.plate(line(4, 40, -3, 75, -3).repeated(3, 0, 9).paired(), STEEL, dome=1.5)
    canvas.plate(polygon(18, -30, 46, -22, 48, -50, 36, -72, 22, -83, 29, -60).paired(), SILVER, 0.9, 4)
    canvas.neon(line(1.4, 39, -38, 40, -50, 32, -67).paired(), AMBER)
    canvas.plate(symmetric(14, 56, 44, 42, 60, 18, 57, -16, 36, -42, 14, -52), IRON, 1, 8)
    canvas.plate(polygon(20, 49, 43, 38, 57, 17, 55, 4, 39, 11, 20, 31).paired(), COPPER, 0.9, 4)
    canvas.groove(line(0.8, 28, 25, 38, 40).repeated(3, 6, -6).paired())
    canvas.plate(polygon(38, 5, 55, -2, 53, -16, 35, -38, 24, -28, 36, -12).paired(), STEEL, 0.9, 4)
    canvas.neon(line(1.6, 41, -7, 49, -10).repeated(3, -3, -5.5).paired(), AMBER, power=pulse)
    canvas.plate(box(3, -72, 9, -40, 1).paired(), STEEL, dome=1.5)
    canvas.plate(symmetric(19, -26, 16, -50, 8, -60, 0, -56), COPPER, 0.9, 4)
    canvas.groove(line(0.9, -9, -40, 0, -44, 9, -40).repeated(2, 0, -6))
    canvas.plate(symmetric(0, 72, 9, 56, 15, 28), SILVER, 0.9, 4)
    canvas.neon(line(1.5, 0, 38, 0, 56), AMBER)
    canvas.plate(regular(8, 34).turned(22.5), STEEL, 1, 5)
    canvas.plate(disc(26), CARBON, 0.8)
    canvas.plate(arc(4, 22.5, 0, 38).around(6, 60 * phase), OCHRE, dome=1.5)
    canvas.lens(15, AMBER, power=pulse)
    return canvas


def wing(side: int) -> Canvas:
    """`side` is -1 for the left wing and 1 for the right."""
    canvas = Canvas(104, 148)
    canvas.plate((box(-17, -56, -11, 0, 1) | box(-7, -62, -1, 0, 1)).scaled(side, 1), SILVER, dome=1.5)
    for step, colour in ((2, IRON), (1, STEEL), (0, SILVER)):
        feather = polygon(-2, 30, 12, 38, 22, 8, 19, -36, 9, -68, 6, -24).scaled(1, 1 - 0.17 * step)
        canvas.plate(feather.moved(12.5 * step, 7 * step).scaled(side, 1), colour, 0.8)
        canvas.neon(line(1.3, 17, 4, 15, -24).moved(12.5 * step, 9 * step).scaled(side, 1), AMBER)
    canvas.plate(polygon(-42, 26, -20, 44, 10, 42, 16, 4, 6, -36, -22, -38, -42, -12).scaled(side, 1),
                 IRON, 1, 6)
    canvas.plate(polygon(-38, 27, -18, 48, 20, 68, 34, 52, 14, 24, -18, 17).scaled(side, 1), COPPER, 0.9, 5)
    canvas.groove(line(0.8, -18, 46, -8, 20).repeated(3, 13, 6).scaled(side, 1))
    canvas.groove(line(1.1, -18, -25, 0, -25).repeated(3, 0, -4).scaled(side, 1))
    canvas.plate(regular(6, 17).moved(-10 * side, -3), STEEL, 0.8)
    canvas.lens(8.5, GOLD, -10 * side, -3)
    return canvas


def pod(phase: float) -> Canvas:
    canvas = Canvas(48, 48)
    canvas.plate(polygon(6, -6, 21, -3, 21, 3, 6, 6).around(3, 120 * phase), SILVER, dome=1.5)
    canvas.plate(disc(14), COPPER, dome=5)
    canvas.groove(line(0.8, 7, 0, 14, 0).around(3, 60 + 120 * phase))
    canvas.lens(6, GOLD)
    return canvas


def sprites() -> list[Sprite]:
    return [
        Sprite("boss", cycle(hull, 4), ticks_per_frame=4),
        Sprite("left_wing", [wing(-1)]),
        Sprite("right_wing", [wing(1)]),
        Sprite("pod", cycle(pod, 6), ticks_per_frame=3),
    ]
