"""Images as arrays: blur, tiling noise and PNG files."""

import struct
import zlib
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from palette import Colour

# Rows by columns, top row first. A picture has a third axis: premultiplied red, green, blue and alpha.
Array = NDArray[np.float64]


@lru_cache(maxsize=None)
def _gaussian(size: int, sigma: float) -> Array:
    places = np.arange(size, dtype=np.float64)
    weights: Array = np.exp(-0.5 * (np.minimum(places, size - places) / sigma) ** 2)
    spectrum: Array = np.fft.fft(weights / weights.sum()).real
    return spectrum


def blur(field: Array, sigma: float) -> Array:
    """A Gaussian blur that wraps round the edges, so what tiles keeps tiling."""
    rows, columns = field.shape
    kernel = np.outer(_gaussian(rows, sigma), _gaussian(columns, sigma)[:columns // 2 + 1])
    return np.fft.irfft2(np.fft.rfft2(field) * kernel, field.shape)


def smoothstep(low: float, high: float, field: Array) -> Array:
    share = np.clip((field - low) / (high - low), 0, 1)
    eased: Array = share * share * (3 - 2 * share)
    return eased


def clouds(rows: int, columns: int, size: float, seed: int, roughness: float = 1.6) -> Array:
    """Tiling noise of mean 0 and deviation 1 whose largest features span about `size` pixels."""
    white = np.random.default_rng(seed).standard_normal((rows, columns))
    frequency = np.hypot(np.fft.fftfreq(rows, 1)[:, None], np.fft.rfftfreq(columns, 1)[None, :])
    falloff = (1 + (frequency * size) ** 2) ** (-roughness / 2)
    field = np.fft.irfft2(np.fft.rfft2(white) * falloff, (rows, columns))
    normalised: Array = (field - field.mean()) / field.std()
    return normalised


def ramp(field: Array, stops: list[tuple[float, Colour]]) -> Array:
    """Colours a field by interpolating between (value, colour) stops."""
    values = [value for value, _ in stops]
    return np.dstack([np.interp(field, values, [colour[i] for _, colour in stops]) for i in range(3)])


def write_png(path: Path, picture: Array) -> None:
    """Writes straight alpha. Clear pixels take their neighbours' colour, or filtering leaves dark fringes."""
    alpha = picture[..., 3]
    if alpha.min() > 0.998:
        channels = picture[..., :3]
    else:
        visible = alpha > 0.002
        colour = picture[..., :3] / np.maximum(alpha, 1e-6)[..., None] * visible[..., None]
        for shift, axis in ((1, 0), (-1, 0), (1, 1), (-1, 1)):
            colour = np.where(visible[..., None], colour, np.roll(colour, shift, axis))
            visible = visible | np.roll(visible, shift, axis)
        channels = np.dstack([colour, alpha])
    data = np.rint(np.clip(channels, 0, 1) * 255).astype(np.uint8)
    rows, columns, depth = data.shape
    differences = np.diff(data, axis=1, prepend=np.zeros((rows, 1, depth), np.uint8)).reshape(rows, -1)
    lines = np.hstack([np.ones((rows, 1), np.uint8), differences])  # filter 1: subtract the left pixel
    header = struct.pack(">IIBBBBB", columns, rows, 8, 2 if depth == 3 else 6, 0, 0, 0)
    with path.open("wb") as file:
        file.write(b"\x89PNG\r\n\x1a\n")
        for kind, body in ((b"IHDR", header), (b"IDAT", zlib.compress(lines.tobytes(), 7)), (b"IEND", b"")):
            file.write(struct.pack(">I", len(body)) + kind + body)
            file.write(struct.pack(">I", zlib.crc32(kind + body)))
