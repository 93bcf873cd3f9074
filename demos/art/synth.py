"""A small synthesiser. Times are seconds, pitches hertz, and samples run from -1 to 1."""

import subprocess
import wave
from pathlib import Path

import numpy as np

from pixels import Array

RATE = 32000


def times(seconds: float) -> Array:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def hertz(note: float) -> float:
    """The frequency of a MIDI note number."""
    return float(440 * 2 ** ((note - 69) / 12))


def decay(seconds: float, half_life: float, attack: float = 0.002, release: float = 0.01) -> Array:
    """An envelope that starts and ends at zero, so that nothing clicks."""
    time = times(seconds)
    level: Array = np.minimum(time / attack, 1) * 0.5 ** (time / half_life)
    return level * np.clip((seconds - time) / release, 0, 1)


def glide(seconds: float, start: float, end: float, half_life: float) -> Array:
    """The phase, in radians, of a pitch that slides from `start` towards `end`."""
    pitch = end + (start - end) * 0.5 ** (times(seconds) / half_life)
    phase: Array = 2 * np.pi * np.cumsum(pitch) / RATE
    return phase


def harmonics(phase: Array, pitch: float, cutoff: Array | float, step: int = 1) -> Array:
    """A sawtooth (`step` 1) or a square (2) through a low-pass filter, summed so that it cannot alias."""
    total = np.zeros_like(phase)
    for number in range(1, min(40, int(12000 / pitch)) + 1, step):
        total += np.sin(number * phase) / (number * (1 + (number * pitch / cutoff) ** 2))
    return total


def noise(seconds: float, low: float, high: float, seed: int = 1) -> Array:
    """A band of noise of deviation 0.3."""
    white = np.random.default_rng(seed).standard_normal(len(times(seconds)))
    frequency = np.fft.rfftfreq(len(white), 1 / RATE) + 1e-3
    band = np.fft.irfft(np.fft.rfft(white) / (1 + (low / frequency) ** 2) / (1 + (frequency / high) ** 2),
                        len(white))
    scaled: Array = 0.3 * band / band.std()
    return scaled


def layered(*parts: tuple[float, Array]) -> Array:
    """Mixes sounds, each starting at its own time."""
    total = np.zeros(max(round(start * RATE) + len(sound) for start, sound in parts))
    for start, sound in parts:
        total[round(start * RATE):][:len(sound)] += sound
    return total


def reverberation(sound: Array, half_life: float, seed: int) -> Array:
    """The reverb's tail, without the dry sound. It wraps round the end, which is what a loop needs."""
    seconds = min(10 * half_life, len(sound) / RATE)
    response = noise(seconds, 250, 4500, seed) * decay(seconds, half_life, attack=0.02)
    response /= np.sqrt(np.sum(response ** 2))
    return np.fft.irfft(np.fft.rfft(sound) * np.fft.rfft(response, len(sound)), len(sound))


def _pcm(sound: Array, peak: float) -> bytes:
    return bytes(np.rint(sound * (32767 * peak / np.abs(sound).max())).astype("<i2").tobytes())


def write_wav(path: Path, sound: Array, peak: float) -> None:
    """Mono, so that a game can pan it."""
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(_pcm(sound, peak))


def write_ogg(path: Path, stereo: Array, peak: float) -> None:
    raw = ["-t", "raw", "-r", str(RATE), "-e", "signed", "-b", "16", "-L", "-c", "2", "-"]
    subprocess.run(["sox", "-R", *raw, "-C", "1", str(path)], input=_pcm(stereo, peak), check=True)
