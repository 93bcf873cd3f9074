"""Flat shapes in units, x right and y up, and the ways to combine them."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Callable, Iterable

import cairo

Paint = Callable[[cairo.Context], None]


@dataclass(frozen=True)
class Shape:
    paint: Paint

    def __or__(self, other: Shape) -> Shape:
        return union([self, other])

    def __sub__(self, other: Shape) -> Shape:
        return self._combined(other, cairo.OPERATOR_DEST_OUT)

    def __and__(self, other: Shape) -> Shape:
        return self._combined(other, cairo.OPERATOR_DEST_IN)

    def moved(self, x: float, y: float) -> Shape:
        return self._transformed(cairo.Matrix(x0=x, y0=y))

    def turned(self, degrees: float) -> Shape:
        return self._transformed(cairo.Matrix.init_rotate(math.radians(degrees)))

    def scaled(self, x: float, y: float) -> Shape:
        return self._transformed(cairo.Matrix(xx=x, yy=y))

    def slanted(self, slope: float) -> Shape:
        return self._transformed(cairo.Matrix(xy=slope))

    def paired(self) -> Shape:
        """This shape and its image in the y axis."""
        return self | self.scaled(-1, 1)

    def around(self, count: int, start: float = 0) -> Shape:
        """Copies spread evenly round the origin."""
        return union(self.turned(start + 360 * i / count) for i in range(count))

    def repeated(self, count: int, x: float, y: float) -> Shape:
        return union(self.moved(x * i, y * i) for i in range(count))

    def _transformed(self, matrix: cairo.Matrix) -> Shape:
        def paint(context: cairo.Context) -> None:
            context.save()
            context.transform(matrix)
            self.paint(context)
            context.restore()
        return Shape(paint)

    def _combined(self, other: Shape, operator: cairo.Operator) -> Shape:
        def paint(context: cairo.Context) -> None:
            context.push_group()
            self.paint(context)
            context.push_group()
            other.paint(context)
            context.pop_group_to_source()
            context.set_operator(operator)
            context.paint()
            context.mask(context.pop_group())
        return Shape(paint)


def union(shapes: Iterable[Shape]) -> Shape:
    parts = list(shapes)

    def paint(context: cairo.Context) -> None:
        for part in parts:
            part.paint(context)
    return Shape(paint)


def polygon(*xy: float) -> Shape:
    def paint(context: cairo.Context) -> None:
        for x, y in zip(xy[::2], xy[1::2]):
            context.line_to(x, y)
        context.fill()
    return Shape(paint)


def symmetric(*xy: float) -> Shape:
    """A polygon from its right half."""
    left = [value for x, y in reversed(list(zip(xy[::2], xy[1::2]))) for value in (-x, y)]
    return polygon(*xy, *left)


def line(width: float, *xy: float) -> Shape:
    def paint(context: cairo.Context) -> None:
        for x, y in zip(xy[::2], xy[1::2]):
            context.line_to(x, y)
        context.set_line_width(width)
        context.stroke()
    return Shape(paint)


def curve(width: float, x: float, y: float, *controls: float) -> Shape:
    """A cubic Bezier from (x, y) through two control points to an end point."""
    def paint(context: cairo.Context) -> None:
        context.move_to(x, y)
        context.curve_to(*controls)
        context.set_line_width(width)
        context.stroke()
    return Shape(paint)


def arc(width: float, radius: float, start: float = 0, end: float = 360) -> Shape:
    def paint(context: cairo.Context) -> None:
        context.arc(0, 0, radius, math.radians(start), math.radians(end))
        context.set_line_width(width)
        context.stroke()
    return Shape(paint)


def disc(radius: float, x: float = 0, y: float = 0) -> Shape:
    def paint(context: cairo.Context) -> None:
        context.arc(x, y, radius, 0, math.tau)
        context.fill()
    return Shape(paint)


def oval(half_width: float, half_height: float, x: float = 0, y: float = 0) -> Shape:
    return disc(1).scaled(half_width, half_height).moved(x, y)


def box(left: float, bottom: float, right: float, top: float, corner: float = 0) -> Shape:
    def paint(context: cairo.Context) -> None:
        centres = ((right - corner, top - corner), (left + corner, top - corner),
                   (left + corner, bottom + corner), (right - corner, bottom + corner))
        for quarter, (x, y) in enumerate(centres):
            context.arc(x, y, corner, quarter * math.pi / 2, (quarter + 1) * math.pi / 2)
        context.fill()
    return Shape(paint)


def star(points: int, outer: float, inner: float) -> Shape:
    """A star with one point upwards."""
    xy: list[float] = []
    for i in range(2 * points):
        radius, angle = (outer, inner)[i % 2], math.pi * i / points
        xy += [radius * math.sin(angle), radius * math.cos(angle)]
    return polygon(*xy)


def regular(sides: int, radius: float) -> Shape:
    return star(sides, radius, radius * math.cos(math.pi / sides))
