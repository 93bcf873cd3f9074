"""The side-scroller's alien, enemies and props. All face right."""

import math

from atlas import Sprite, cycle
from canvas import Canvas
from effects import hostile_shot
from palette import (AMBER, AZURE, CARBON, COBALT, COPPER, CYAN, GOLD, INK, IRON, LIME, MAGENTA, MINT, OCHRE,
                     PEARL, ROSE, SILVER, STEEL, WHITE, Colour, mix, rgb)
from shapes import Shape, arc, box, curve, disc, line, oval, polygon, regular, star, symmetric
from shooter_player import capsule, gem

_SKIN = rgb(0x7FD94A)


def alien(zoom: float, mood: str) -> Canvas:
    """Fills a body of 47.5 by 62.5 times `zoom`, but for the wheels. Moods: awake, blinking and hurt."""
    canvas = Canvas(56, 72, 2 * zoom)
    for side in (-1, 1):
        canvas.plate(curve(1.3, 4 * side, 20, 5 * side, 25, 7 * side, 27, 10 * side, 28.5), _SKIN, 0.3, 0.6)
        canvas.neon(disc(2, 10 * side, 29), GOLD, 1.2)
    canvas.plate(line(2.4, -15.5, -24, -9, -14) | line(2.4, 15.5, -24, 9, -14) | line(2.4, 0, -24, 0, -14),
                 STEEL, 0.35, 1)
    canvas.plate(oval(8, 9, 0, -3), COBALT, 0.35, 3)
    canvas.plate(oval(15.5, 11, 1, 13) | oval(11, 9, 2.5, 8), _SKIN, 0.35, 4.5, 0.25)
    canvas.paint(disc(1.5, -9, 17) | disc(1, -11, 13) | disc(1, -5.5, 20), rgb(0x4FB84A))
    for x, size in ((1, 4.5), (10.6, 3.8)):
        if mood == "awake":
            canvas.plate(oval(size, size * 1.2, x, 13.5), WHITE, 0.25, 1.5)
            canvas.flat(oval(size * 0.56, size * 0.72, x + 1.2, 13.2), INK)
            canvas.flat(disc(size * 0.22, x + 0.4, 14.8), WHITE)
        elif mood == "blinking":
            canvas.flat(curve(0.9, x - 3, 13.5, x - 1, 11, x + 1, 11, x + 3, 13.5), INK)
        else:
            canvas.flat(line(1.1, -2.4, -2.4, 2.4, 2.4).paired().moved(x, 13), INK)
    canvas.flat(oval(2, 1.7, 6, 4.4) if mood == "hurt" else curve(0.8, 2, 5.5, 4, 3, 8, 3, 9.6, 5.6), INK)
    canvas.plate(box(12, -8, 25, -3.4, 1.2), STEEL, 0.35, 1.2)
    canvas.neon(line(1, 24.4, -7, 24.4, -4.4), CYAN, 0.9)
    canvas.plate(symmetric(17, -3, 21.5, -6.5, 23, -11, 17, -17.5, 8, -19), PEARL, 0.35, 3)
    canvas.paint(box(-24, -20, 24, -13.5), COBALT)
    canvas.plate(box(-18.5, -4.6, 18.5, -1.6, 1.5), SILVER, 0.3, 1)
    canvas.flat(line(3.6, -16, -9.4, 16, -9.4), CARBON)
    canvas.neon(line(1.3, -15, -9.4, -11, -9.4).repeated(4, 8.7, 0), CYAN, 1)
    canvas.scale = 2
    return canvas


def wheel(zoom: float) -> Canvas:
    """A wheel of radius 7.5 times `zoom`."""
    canvas = Canvas(18, 18, 2 * zoom)
    canvas.plate(disc(7.5) - box(6.7, -0.5, 8, 0.5).around(12), mix(IRON, STEEL, 0.6), 0.3, 1.5, 0.15)
    canvas.flat(disc(5), INK)
    canvas.neon(arc(0.8, 3.7, 28, 92).around(3), CYAN, 0.7)
    canvas.plate(line(1.7, 0, 0, 4.4, 0).around(3) | disc(1.9), PEARL, 0.25, 0.8)
    canvas.scale = 2
    return canvas


def crawler(phase: float) -> Canvas:
    canvas = Canvas(64, 48)
    for leg in range(4):
        stride = math.tau * (phase + leg / 2)
        hip = -15 + 9.5 * leg
        foot = hip * 1.3 + 3.5 * math.cos(stride), -16.5 + 2.5 * max(0, -math.sin(stride))
        canvas.plate(line(2.6, hip, -3, hip * 1.3 + 2, -8, *foot), SILVER, dome=1)
    canvas.plate(polygon(-4, 16, -3, 27, 4, 16).turned(48).moved(-2, -6)
                 | polygon(-4, 16, -3, 27, 4, 16).turned(12).moved(-2, -6), SILVER, dome=1)
    canvas.plate(oval(10, 8.5, 17, -1), IRON)
    canvas.plate(oval(21, 20, -3, -6) & box(-30, -7, 30, 30), COPPER, dome=5, gloss=0.4)
    canvas.groove(curve(0.8, -11, -7, -12, 2, -10, 8, -7, 14).repeated(2, 14, 0))
    canvas.neon(line(1.3, -19, -3.5, 12, -3.5), AMBER, 1.2)
    canvas.lens(3.4, GOLD, 21, 0)
    return canvas


def flyer(phase: float) -> Canvas:
    canvas = Canvas(64, 56)
    wing = polygon(0, 2, 9, 10, 21, 7, 16, 3, 17, -1, 11, -1, 9, -5, 0, -3)
    canvas.plate(wing.turned(24 * math.sin(math.tau * phase)).moved(8, 2).paired(), OCHRE, dome=2)
    canvas.plate(polygon(3, -8, 9, -7, 5, -19).paired(), SILVER, dome=1)
    canvas.plate(disc(12), STEEL, dome=5)
    canvas.groove(line(0.7, -10, 7, 10, 7))
    canvas.lens(5, AMBER, 2.5, -1)
    return canvas


def turret(phase: float) -> Canvas:
    canvas = Canvas(64, 56)
    canvas.plate(box(4, -1, 26, 7, 1), SILVER, dome=2)
    canvas.plate(box(22, -2.5, 28, 8.5, 1), IRON, dome=2)
    canvas.plate(disc(16, -2, 1), COPPER, dome=6, gloss=0.4)
    canvas.plate(symmetric(15, -9, 23, -18, 23, -24), IRON)
    canvas.neon(line(1.4, -13, -18, -9, -18).repeated(3, 11, 0), AMBER)
    canvas.lens(5.5, GOLD, 0, 3, 0.75 + 0.25 * math.cos(math.tau * phase))
    return canvas


def platform() -> Canvas:
    """Drawn to fill a box of 192 by 32."""
    canvas = Canvas(200, 64)
    canvas.neon(polygon(52, -15, 72, -15, 62, -27).paired(), AZURE, 2)
    canvas.plate(symmetric(94, 10, 94, 0, 80, -14, 40, -16), IRON, 0.8)
    canvas.plate(box(49, -17, 75, -3, 2).paired(), STEEL)
    canvas.plate(box(-96, 6, 96, 16, 2), SILVER, 0.8)
    canvas.paint(polygon(70, 6, 75, 6, 80, 16, 75, 16).repeated(2, 10, 0).paired(), GOLD)
    canvas.neon(line(2.2, -34, -4, -22, -4).repeated(4, 18.7, 0), CYAN)
    return canvas


def checkpoint(colour: Colour, power: float) -> Canvas:
    canvas = Canvas(56, 104)
    canvas.plate(symmetric(3.5, 16, 6, -42), STEEL, dome=2)
    canvas.neon(line(1.6, 0, -30, 0, 6), colour, power=power)
    canvas.plate(symmetric(9, -36, 16, -43, 16, -48), IRON)
    canvas.plate(arc(3.4, 14, 140, 400).moved(0, 27), SILVER, dome=1.5)
    canvas.halo(24, colour, 0, 27, power)
    canvas.lens(7, colour, 0, 27, power)
    return canvas


def goal(phase: float) -> Canvas:
    canvas = Canvas(136, 144)
    swirl = curve(1.8, 6, 0, 16, 16, 6, 34, -20, 41).around(6, 60 * phase)
    canvas.flat(disc(48), mix(INK, COBALT, 0.5), 0.9)
    canvas.halo(54, CYAN, power=1.3)
    canvas.neon(swirl, CYAN, 3, 0.8)
    canvas.halo(22, WHITE, power=1.6)
    canvas.plate(arc(11, 52), STEEL, 0.8)
    canvas.plate(polygon(45, -5, 61, -9, 61, 9, 45, 5).around(6, 30), PEARL)
    canvas.neon(arc(2, 52, -12, 12).around(6), MINT)
    canvas.plate(symmetric(32, -50, 48, -60, 48, -68), IRON, 0.8)
    return canvas


def heart() -> Shape:
    return disc(3.4, 2.9, 2).paired() | symmetric(5.7, 0, 0, -6)


def shot() -> Canvas:
    canvas = Canvas(32, 20)
    canvas.neon(disc(4, 6, 0) | polygon(6, 4, -12, 0, 6, -4), CYAN, 1.8)
    return canvas


def sprites() -> list[Sprite]:
    moods = ("awake", "blinking", "hurt")
    soles = (0.5, 4.75 / 72)
    checkpoints = [checkpoint(STEEL, 0.15), checkpoint(MINT, 1)]
    spiked = hostile_shot(star(8, 11, 7) | regular(8, 7), disc(4.4), MAGENTA, 32, 32)
    return [
        Sprite("alien", [alien(4, mood) for mood in moods], origin=soles),
        Sprite("wheel", [wheel(4)]),
        Sprite("small_alien", [alien(1, mood) for mood in moods], origin=soles),
        Sprite("small_wheel", [wheel(1)]),
        Sprite("crawler", cycle(crawler, 6), ticks_per_frame=5),
        Sprite("flyer", cycle(flyer, 6), ticks_per_frame=4),
        Sprite("turret", cycle(turret, 4), ticks_per_frame=8),
        Sprite("platform", [platform()]),
        Sprite("checkpoint", checkpoints, origin=(0.5, 4 / 104)),
        Sprite("goal", cycle(goal, 6), ticks_per_frame=4, origin=(0.5, 4 / 144)),
        Sprite("gem", cycle(lambda phase: gem(phase, 1.5), 6), ticks_per_frame=5),
        Sprite("heart", cycle(lambda phase: capsule(heart(), LIME, phase), 4), ticks_per_frame=6),
        Sprite("shot", [shot()], facing=0, additive=True),
        Sprite("enemy_shot", [hostile_shot(disc(7), disc(3.8), ROSE, 24, 24)]),
        Sprite("spore", [spiked]),
        Sprite("block", [block()]),
    ]


def block() -> Canvas:
    """Drawn to fill a box of 64 by 64."""
    canvas = Canvas(68, 68)
    canvas.plate(box(-32, -32, 32, 32, 3), IRON, 0.9, 4)
    canvas.plate(box(-22, -22, 22, 22, 3), CARBON, 0.9, 4, 0.1)
    canvas.plate(disc(1.8, 27, 27).around(4), SILVER, 0.4, 1)
    canvas.neon(line(1.4, 8, 15, 15, 15, 15, 8).around(4), CYAN)
    return canvas
