"""Sound effects. Each has its own peak level, so that a game can play them all at full volume."""

import numpy as np

from pixels import Array
from synth import decay, glide, harmonics, hertz, layered, noise, reverberation, times

Effects = dict[str, tuple[Array, float]]


def zap(seconds: float, start: float, end: float, edge: float = 1) -> Array:
    phase = glide(seconds, start, end, seconds / 5)
    sound: Array = np.sin(phase + edge * np.sin(2 * phase) * decay(seconds, seconds / 3))
    return sound * decay(seconds, seconds / 4)


def hiss(seconds: float, low: float, high: float, seed: int = 1) -> Array:
    return noise(seconds, low, high, seed) * decay(seconds, seconds / 6)


def blast(seconds: float, pitch: float) -> Array:
    crackle = np.abs(noise(seconds, 8, 45, seed=4)) + 0.6
    roar = 3 * hiss(seconds, 30, 5 * pitch, seed=2) * crackle
    mixed = layered((0, roar), (0, 1.2 * hiss(seconds / 2.5, 400, 3000, seed=3)),
                    (0, zap(seconds * 0.6, 2 * pitch, pitch / 2, 0.3)))
    saturated: Array = np.tanh(1.2 * mixed)
    return saturated


def bell(note: float, seconds: float) -> Array:
    phase = 2 * np.pi * hertz(note) * times(seconds)
    sound: Array = np.sin(phase + 1.1 * np.sin(3 * phase) * decay(seconds, seconds / 9))
    return sound * decay(seconds, seconds / 6)


def chime(notes: list[int], gap: float, ring: float) -> Array:
    return layered(*((i * gap, bell(note, ring)) for i, note in enumerate(notes)))


def horn(note: int, seconds: float) -> Array:
    pitch, time = hertz(note), times(seconds)
    cutoff = 900 + 2600 * decay(seconds, 0.4, attack=0.04)
    voices = harmonics(2 * np.pi * pitch * time, pitch, cutoff) \
        + harmonics(2 * np.pi * pitch * 1.005 * time, pitch, cutoff)
    return voices * decay(seconds, 0.6, attack=0.012, release=seconds / 3)


def fanfare(chords: list[tuple[list[int], float]]) -> Array:
    """Chords of MIDI notes, each with its length."""
    starts = np.cumsum([0] + [seconds for _, seconds in chords])
    dry = layered(*((start, horn(note, seconds + 0.03)) for start, (notes, seconds) in zip(starts, chords)
                    for note in notes), (starts[-1], times(0.5) * 0))
    return dry + 0.35 * reverberation(dry, 0.07, seed=1)


def siren() -> Array:
    time = times(0.62)
    phase = glide(0.62, 260, 520, 0.12)
    call = (harmonics(phase, 500, 1600) + harmonics(0.749 * phase, 400, 1200)) * decay(0.62, 1, 0.03, 0.15)
    return layered(*((0.75 * i, call * (1 + 0.2 * np.sin(190 * time))) for i in range(3)))


def laser() -> Array:
    phase = glide(0.9, 420, 110, 0.04)
    buzz = harmonics(phase, 120, 2200) + harmonics(1.51 * phase, 180, 1500) + noise(0.9, 2000, 6000)
    return buzz * decay(0.9, 0.35, release=0.3)


def victory() -> Array:
    return fanfare([([67, 60], 0.13), ([72, 64], 0.13), ([76, 67], 0.13), ([79, 72, 48], 0.39),
                    ([80, 75, 72, 44], 0.3), ([82, 77, 74, 46], 0.3), ([84, 79, 76, 48], 1.1)])


def defeat() -> Array:
    return fanfare([([69, 64, 45], 0.36), ([65, 62, 50], 0.36), ([64, 56, 40], 0.36), ([60, 57, 33], 1.1)])


def _menus() -> Effects:
    return {"menu": (bell(81, 0.09), 0.25), "select": (chime([76, 83], 0.06, 0.25), 0.35)}


def shooter() -> Effects:
    return {
        **_menus(),
        "shot": (zap(0.09, 1900, 420, 0.8), 0.14),
        "enemy_shot": (zap(0.12, 700, 190, 1.8), 0.17),
        "hit": (layered((0, hiss(0.05, 1200, 4000)), (0, 0.4 * zap(0.05, 500, 240))), 0.14),
        "graze": (layered((0, hiss(0.07, 5000, 11000)), (0, 0.3 * bell(100, 0.07))), 0.25),
        "explosion": (blast(0.55, 130), 0.45),
        "big_explosion": (blast(1.5, 75), 0.75),
        "bomb": (layered((0, 0.5 * zap(0.5, 120, 1800, 2)), (0.1, blast(1.8, 60))), 0.8),
        "death": (layered((0, 0.7 * zap(0.9, 1500, 50, 3)), (0.03, blast(1.2, 90))), 0.8),
        "gem": (chime([93, 100], 0.03, 0.1), 0.14),
        "power": (chime([69, 73, 76, 81, 85, 88], 0.045, 0.25), 0.45),
        "laser": (laser(), 0.35),
        "warning": (siren(), 0.45),
        "victory": (victory(), 0.7),
        "game_over": (defeat(), 0.6),
    }


def sidescroller() -> Effects:
    return {
        **_menus(),
        "jump": (zap(0.2, 190, 720, 0.7), 0.35),
        "landing": (layered((0, zap(0.1, 190, 70, 0.4)), (0, hiss(0.07, 200, 1400))), 0.35),
        "hard_landing": (blast(0.4, 90) + 0.3 * bell(50, 0.4) + 0.2 * bell(56.5, 0.4), 0.7),
        "shot": (zap(0.13, 1500, 330), 0.25),
        "enemy_shot": (zap(0.16, 650, 170, 1.8), 0.25),
        "hit": (layered((0, hiss(0.12, 700, 3500)), (0, 0.7 * zap(0.16, 520, 110, 2.5))), 0.45),
        "explosion": (blast(0.55, 130), 0.5),
        "pickup": (chime([86, 93], 0.06, 0.3), 0.35),
        "checkpoint": (chime([74, 78, 81, 86], 0.085, 0.6), 0.5),
        "death": (layered(*((0.13 * i, zap(0.3, 800 - 150 * i, 300 - 60 * i, 2)) for i in range(4))), 0.55),
        "goal": (victory(), 0.7),
    }


def tanks() -> Effects:
    knocks = ((0.05 * i + 0.02 * (i % 3), 0.8 ** i * hiss(0.16, 200, 1500 - 120 * i, i)) for i in range(8))
    return {
        **_menus(),
        "shot": (layered((0, blast(0.32, 150)), (0, 0.4 * zap(0.2, 1100, 160))), 0.55),
        "bounce": (layered((0, zap(0.26, 3100, 1300, 0.35)), (0, 1.5 * hiss(0.04, 1500, 7000))), 0.3),
        "explosion": (blast(1.3, 80), 0.8),
        "crumble": (layered((0, 0.3 * blast(0.4, 100)), *knocks), 0.55),
        "victory": (victory(), 0.7),
        "defeat": (defeat(), 0.6),
    }
