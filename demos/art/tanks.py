"""The tank duel's vehicles, which face +x, its arena and its splash picture."""

import numpy as np

from atlas import Sprite, cycle
from canvas import Canvas
from effects import explosion, flash, hostile_shot
from lettering import logo
from palette import (AMBER, AZURE, CARBON, CYAN, FLAME, INK, IRON, MAGENTA, PEARL, ROSE, SILVER, STEEL,
                     VIOLET, WHITE, Colour, mix, rgb)
from pixels import clouds, smoothstep
from shapes import Shape, arc, box, disc, line, oval, polygon, regular, star, symmetric

_PAINT = rgb(0xF2F2F2)
_BRICK = rgb(0xA8683C)


def _forward(shape: Shape) -> Shape:
    """Vehicles are laid out nose up, where `paired` and `symmetric` apply."""
    return shape.turned(-90)


def _add_treads(canvas: Canvas, phase: float) -> None:
    treads = _forward(box(12, -23, 21.5, 23, 3).paired())
    canvas.plate(treads, rgb(0x565A62), dome=2, gloss=0.1)
    canvas.groove(line(1.4, -30, -22, -30, 22).repeated(12, 5, 0).moved(5 * phase, 0) & treads)


def hull(phase: float, detail: float = 2) -> Canvas:
    canvas = Canvas(56, 56, detail)
    _add_treads(canvas, phase)
    canvas.plate(_forward(box(12, -12, 19.5, 11, 1.5).paired()), mix(_PAINT, INK, 0.2), dome=2)
    canvas.plate(_forward(symmetric(8, 23, 14, 15, 14, -18, 11, -22)), _PAINT, dome=3.5)
    canvas.groove(_forward(line(0.9, -7, -15, 7, -15).repeated(3, 0, -2.2) | line(0.6, -13, 14, 13, 14)))
    canvas.neon(_forward(line(1.4, 6, 20.6, 9.4, 17).paired()), WHITE, 1)
    return canvas


def turret(detail: float = 2) -> Canvas:
    canvas = Canvas(76, 32, detail)
    canvas.plate(box(6, -2.4, 32, 2.4), mix(_PAINT, INK, 0.3), 0.5, 1.4)
    canvas.plate(box(28, -3.6, 35, 3.6, 1) | box(7, -4.4, 15, 4.4, 1), mix(_PAINT, INK, 0.5), 0.5, 1.4)
    canvas.plate(_forward(symmetric(5.5, 11, 10.5, 4, 10, -7, 6, -12.5)), _PAINT, dome=3.5)
    canvas.lens(2.8, WHITE, -2, 0, 0.7)
    return canvas


def enemy_gun(barrels: Shape, housing: Shape, colour: Colour) -> Canvas:
    canvas = Canvas(76, 36)
    canvas.plate(_forward(barrels), SILVER, 0.5, 1.4)
    canvas.plate(_forward(housing), colour, dome=4)
    canvas.lens(4.2, ROSE)
    return canvas


def enemy_hull(running_gear: Shape | None, body: Shape, lights: Shape, light: Colour) -> Canvas:
    """A vehicle that is given no wheels or legs has a tank's treads."""
    canvas = Canvas(60, 60)
    if running_gear:
        canvas.plate(_forward(running_gear), STEEL, dome=2)
    else:
        _add_treads(canvas, 0)
    canvas.plate(_forward(body), mix(light, CARBON, 0.55), dome=4)
    canvas.neon(_forward(lights), light, 1.3)
    return canvas


def enemies() -> list[Sprite]:
    """In pinks and violets, which no player's tank has."""
    single, twin = box(-2.4, 0, 2.4, 34, 1), box(1.6, 0, 5.2, 32, 1).paired()
    prongs = polygon(1.4, 0, 7, 4, 4.5, 24, 1.4, 35).paired()
    looks = {
        "sentry": enemy_hull(box(-5, 10, 5, 26, 2).around(4, 45), regular(8, 22).turned(22.5),
                             arc(1.3, 17, -14, 14).around(4), MAGENTA),
        "sentry_gun": enemy_gun(twin, disc(12), PEARL),
        "charger": enemy_hull(None, symmetric(0, 27, 21, 19, 20, 12, 13, 9, 13, -20),
                              line(1.5, 0, 22, 15, 16.5).paired(), ROSE),
        "charger_gun": enemy_gun(box(-3.6, 0, 3.6, 30, 1), box(-10, -12, 10, 10, 3), ROSE),
        "stalker": enemy_hull(box(13, -21, 22, -9, 3).repeated(3, 0, 15).paired(), oval(17, 24),
                              arc(1.3, 18, 62, 118) | arc(1.3, 18, 250, 290), VIOLET),
        "stalker_gun": enemy_gun(single, regular(6, 12.5), VIOLET),
        "hunter": enemy_hull(polygon(8, 6, 19, 23, 24, 2, 22, -21, 8, -12).paired(),
                             symmetric(0, 26, 14, 4, 16, -15, 7, -23),
                             line(1.3, 19.5, 11, 20, -13).paired(), MAGENTA),
        "hunter_gun": enemy_gun(prongs, symmetric(6, 11, 12, -4, 7, -14, 0, -10), mix(MAGENTA, WHITE, 0.25)),
    }
    return [Sprite(name, [canvas]) for name, canvas in looks.items()]


def floor(variant: int) -> Canvas:
    """Arena pieces are 66 units square: 64, and an overlap that hides the seams between them."""
    canvas = Canvas(66, 66)
    grain = 1 + 0.035 * clouds(canvas.rows, canvas.columns, 60, seed=80 + variant)
    canvas.flat(box(-33, -33, 33, 33), rgb(0x0B101E))
    metal = np.array(rgb(0x1A2338)) * grain[..., None]
    canvas.plate(box(-31.4, -31.4, 31.4, 31.4, 1.5), metal, 0.4, 0.6, 0.02)
    details = (disc(0.9, 26, 26).around(4), line(0.5, 0, 0, 31, 0).around(4),
               line(1.2, -12, -10, 12, -10).repeated(6, 0, 4), arc(0.6, 16) | disc(0.9, 26, 26).around(4))
    canvas.groove(details[variant])
    return canvas


def wall() -> Canvas:
    canvas = Canvas(66, 66)
    canvas.flat(box(-33, -33, 33, 33), INK)
    canvas.plate(box(-31.5, -31.5, 31.5, 31.5, 2), rgb(0x4A5A7C), 1, 3)
    canvas.plate(regular(8, 24).turned(22.5), IRON, 0.8, 4, 0.15)
    canvas.neon(line(1.2, 19, 25, 25, 19).around(4), CYAN, 1.3, 0.8)
    return canvas


def breakable_wall(damage: int) -> Canvas:
    canvas = Canvas(66, 66)
    canvas.flat(box(-33, -33, 33, 33), INK)
    courses = box(-31.3, -31.3, -0.7, -16.7, 1.5).paired() \
        | (box(-31.3, -15.3, -16.7, -0.7, 1.5).paired() | box(-15.3, -15.3, 15.3, -0.7, 1.5))
    grain = 1 + 0.06 * clouds(canvas.rows, canvas.columns, 40, seed=90)
    canvas.plate(courses.repeated(2, 0, 32), np.array(_BRICK) * grain[..., None], 0.7, 2, 0.1)
    crack = line(1.1, 2, 1, 8, 6, 14, 4, 20, 11, 29, 13) | line(0.8, 14, 4, 19, -4, 25, -5)
    if damage:
        canvas.groove(crack.around(1 + 2 * damage, 20))
    if damage > 1:
        canvas.flat(star(7, 10, 5), INK, 0.85)
    return canvas


def rubble() -> Canvas:
    canvas = Canvas(66, 66)
    random = np.random.default_rng(91)
    for x, y, size, angle in random.uniform((-24, -24, 1.5, 0), (24, 24, 5, 360), (14, 4)):
        chip = regular(5, size).scaled(1, 0.7).turned(angle).moved(x, y)
        canvas.plate(chip, mix(_BRICK, CARBON, 0.6), 0.5, 1)
    return canvas


def missile(detail: float = 2) -> Canvas:
    canvas = Canvas(40, 20, detail)
    canvas.neon(polygon(-5, 2, -17, 0, -5, -2), WHITE, 1.4, 0.7)
    canvas.halo(9.5, WHITE, power=0.8)
    canvas.plate(_forward(symmetric(0, 8, 2.2, 5.5, 3, 2, 3, -3, 5, -7, 0, -6)), WHITE, 0.4, 1.2)
    return canvas


def tracks() -> Canvas:
    canvas = Canvas(12, 48)
    canvas.flat(_forward(box(12.5, -3.8, 21, -1.2).repeated(2, 0, 5).paired()), INK, 0.6)
    return canvas


def scorch() -> Canvas:
    canvas = Canvas(80, 80)
    ragged = 1 - canvas.distance() / 36 + 0.07 * clouds(canvas.rows, canvas.columns, 30, seed=92, roughness=2)
    canvas.cover(0.7 * smoothstep(0.1, 0.7, ragged), mix(INK, FLAME, 0.02))
    return canvas


def splash() -> Canvas:
    """A shot that comes off a wall into a rival's flank."""
    canvas = Canvas(1280, 768, 1)
    floors, block, bricks = [floor(variant) for variant in (0, 0, 1, 0, 2, 0, 3)], wall(), breakable_wall(1)
    for column in range(11):
        for row in range(6):
            solid = row == 0 or column in (0, 10)
            tile = block if solid else bricks if (column, row) == (5, 3) else floors[(column + 3 * row) % 7]
            canvas.stamp(tile, 128 * column - 640, 128 * row - 320, zoom=2)
    body, gun = hull(0, 4), turret(4)
    rivals = ((-350, -20, 12, -33, mix(CYAN, AZURE, 0.4)), (370, -10, 200, 168, AMBER))
    for x, y, heading, aim, tint in rivals:
        canvas.halo(230, tint, x, y, 0.4)
        canvas.stamp(body, x, y, heading, 3.6, tint)
        canvas.stamp(gun, x, y, aim, 3.6, mix(tint, PEARL, 0.3))
    canvas.neon(line(3, -238, -93, 8, -253, 200, -128), CYAN, 7)
    for x, y in ((-238, -93), (8, -253)):
        canvas.stamp(flash(), x, y, 15, 3.4)
    canvas.stamp(missile(4), 225, -112, 33, 3.2)
    canvas.stamp(explosion(0.3), -10, 70, 0, 1.5)
    canvas.cover(0.9 * smoothstep(60, 260, canvas.y), INK)
    canvas.cover(0.8 * smoothstep(400, 800, canvas.distance()), INK)
    canvas.stamp(logo("RICOCHET", 48, CYAN), 0, 245, zoom=2)
    return canvas


def sprites() -> list[Sprite]:
    return [
        Sprite("hull", cycle(hull, 4)),
        Sprite("turret", [turret()]),
        *enemies(),
        Sprite("floor", [floor(variant) for variant in range(4)]),
        Sprite("wall", [wall()]),
        Sprite("breakable_wall", [breakable_wall(damage) for damage in range(3)]),
        Sprite("rubble", [rubble()]),
        Sprite("missile", [missile()], facing=0),
        Sprite("enemy_missile", [hostile_shot(oval(9, 4.5), oval(5.5, 2), ROSE, 28, 20)], facing=0),
        Sprite("tracks", [tracks()]),
        Sprite("scorch", [scorch()]),
    ]
