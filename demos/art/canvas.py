"""The games' art style: bevelled plates lit from the top left, and neon that glows."""

import cairo
import numpy as np

from palette import BLACK, INK, WHITE, Colour, mix
from pixels import Array, blur, smoothstep
from shapes import Shape, disc, oval

_LIGHT = (-0.42, 0.58, 0.70)
_HALFWAY = (-0.228, 0.315, 0.921)


class Canvas:
    """A picture measured in units, with the origin in its middle. Later strokes cover earlier ones."""

    def __init__(self, width: float, height: float, pixels_per_unit: float = 2) -> None:
        self.scale = pixels_per_unit
        self.rows, self.columns = round(height * self.scale), round(width * self.scale)
        self.pixels: Array = np.zeros((self.rows, self.columns, 4))
        across, down = np.meshgrid(np.arange(self.columns) + 0.5, np.arange(self.rows) + 0.5)
        self.x: Array = (across - self.columns / 2) / self.scale
        self.y: Array = (self.rows / 2 - down) / self.scale

    def mask(self, shape: Shape) -> Array:
        surface = cairo.ImageSurface(cairo.FORMAT_A8, self.columns, self.rows)
        context = cairo.Context(surface)
        context.translate(self.columns / 2, self.rows / 2)
        context.scale(self.scale, -self.scale)
        context.set_line_cap(cairo.LINE_CAP_ROUND)
        context.set_line_join(cairo.LINE_JOIN_ROUND)
        shape.paint(context)
        surface.flush()
        rows = np.frombuffer(surface.get_data(), np.uint8).reshape(self.rows, -1)
        return rows[:, :self.columns].astype(np.float64) / 255

    def soft(self, field: Array, spread: float) -> Array:
        return np.clip(blur(field, spread * self.scale), 0, 1)

    def distance(self, x: float = 0, y: float = 0) -> Array:
        distances: Array = np.hypot(self.x - x, self.y - y)
        return distances

    def cover(self, coverage: Array, colour: Colour | Array) -> None:
        share = np.clip(coverage, 0, 1)[..., None]
        self.pixels *= 1 - share
        self.pixels[..., :3] += np.clip(np.asarray(colour), 0, 1) * share
        self.pixels[..., 3:] += share

    def shine(self, strength: Array, colour: Colour | Array) -> None:
        """Adds light, which shows over clear pixels too."""
        light = np.clip(np.asarray(colour) * strength[..., None], 0, 1)
        self.pixels += (1 - self.pixels) * np.dstack([light, light.max(axis=2)])

    def flat(self, shape: Shape, colour: Colour | Array, opacity: float = 1) -> None:
        self.cover(self.mask(shape) * opacity, colour)

    def plate(self, shape: Shape, colour: Colour | Array, bevel: float = 0.6, dome: float = 3,
              gloss: float = 0.3) -> None:
        """A raised, outlined piece that shades what lies under it. `dome` is the width of its rounding."""
        mask = self.mask(shape)
        edge = self.soft(mask, bevel)
        height = (1.7 * bevel * edge + 1.3 * dome * self.soft(mask, dome)) * self.scale
        down, across = np.gradient(height)
        length = np.sqrt(across ** 2 + down ** 2 + 1)
        diffuse, highlight = ((-across * x + down * y + z) / length for x, y, z in (_LIGHT, _HALFWAY))
        lit = np.asarray(colour) * (0.26 + 1.0 * np.clip(diffuse, 0, 1))[..., None]
        lit += (gloss * np.clip(highlight, 0, 1) ** 40)[..., None]
        lit += np.clip(0.55 - diffuse, 0, 1)[..., None] * np.array([0.02, 0.09, 0.2])  # cool bounce light
        shadow = np.roll(self.soft(mask, 1.8 * bevel), round(1.6 * bevel * self.scale), axis=0)
        self.pixels[..., :3] *= 1 - 0.6 * shadow[..., None]
        self.cover(0.9 * smoothstep(0.06, 0.3, edge), INK)
        self.cover(mask, lit)

    def groove(self, shape: Shape) -> None:
        """A panel line, cut only into what is already painted."""
        mask = self.mask(shape)
        self.pixels[..., :3] *= 1 + 0.3 * np.roll(mask, 1, axis=0)[..., None] - 0.85 * mask[..., None]

    def paint(self, shape: Shape, colour: Colour) -> None:
        """A marking that keeps the shading beneath it."""
        share = self.mask(shape)[..., None]
        tinted = self.pixels[..., :3].max(axis=2, keepdims=True) * np.asarray(colour)
        self.pixels[..., :3] += (tinted - self.pixels[..., :3]) * share

    def neon(self, shape: Shape, colour: Colour, spread: float = 1.6, power: float = 1) -> None:
        mask = self.mask(shape)
        self.shine(1.7 * power * self.soft(mask, spread), colour)
        self.cover(mask, mix(BLACK, colour, min(1, 0.35 + 0.65 * power)))
        self.shine(0.8 * power * mask * smoothstep(0.35, 1.05, self.soft(mask, 0.45 * spread)), WHITE)

    def halo(self, radius: float, colour: Colour, x: float = 0, y: float = 0, power: float = 1) -> None:
        self.shine(power * np.clip(1 - self.distance(x, y) / radius, 0, 1) ** 2, colour)

    def lens(self, radius: float, colour: Colour, x: float = 0, y: float = 0, power: float = 1) -> None:
        """A glass eye, lit from within."""
        self.flat(disc(radius * 1.12 + 0.3, x, y), INK)
        self.flat(disc(radius, x, y), mix(INK, colour, 0.55))
        self.halo(radius * 2.1, colour, x, y, 1.2 * power)
        self.halo(radius * 1.05, WHITE, x, y, 1.2 * power)
        self.flat(oval(radius * 0.3, radius * 0.2, x - radius * 0.35, y + radius * 0.55), WHITE, 0.7)

    def stamp(self, other: "Canvas", x: float = 0, y: float = 0, angle: float = 0, zoom: float = 1,
              tint: Colour = WHITE) -> None:
        """Draws another canvas, turned and scaled, with its origin at (x, y)."""
        cosine, sine = np.cos(np.radians(angle)), np.sin(np.radians(angle))
        near = self.distance(x, y) < np.hypot(other.rows, other.columns) / 2 / other.scale * zoom
        right, up = ((axis[near] - at) * other.scale / zoom for axis, at in ((self.x, x), (self.y, y)))
        source = np.pad(other.pixels, ((1, 2), (1, 2), (0, 0))) * np.array([*tint, 1])
        column = np.clip(right * cosine + up * sine + other.columns / 2 + 0.5, 0, other.columns + 1)
        row = np.clip(right * sine - up * cosine + other.rows / 2 + 0.5, 0, other.rows + 1)
        top, left = row.astype(int), column.astype(int)
        down, across = (row - top)[:, None], (column - left)[:, None]
        upper, lower = (source[r, left] * (1 - across) + source[r, left + 1] * across for r in (top, top + 1))
        sample = upper * (1 - down) + lower * down
        self.pixels[near] = sample + self.pixels[near] * (1 - sample[:, 3:])
