"""Plays a written tune on synthesised instruments, as a seamless stereo loop."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Iterator

import numpy as np

from pixels import Array
from sounds import bell, hiss
from synth import RATE, decay, glide, harmonics, hertz, layered, noise, reverberation, times

_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_STEPS = 16  # steps in one bar


@dataclass(frozen=True)
class Section:
    """Patterns are one bar of sixteenths, where "." is a rest and "-" holds the note before."""
    chords: str  # one to the bar, such as "Am F C G"
    melody: str  # notes with their lengths in sixteenths, such as "A4:6 r:2"; "|" ends a bar
    bass: str  # a pattern of chord tones: 0 is the root, 2 the fifth, 3 the octave
    arpeggio: str  # a pattern of chord tones, as for the bass
    drums: str  # a pattern of k (kick), s (snare), h (closed hat) and o (open hat)
    bells: bool = False  # the melody's instrument, in place of the lead


@dataclass(frozen=True)
class Tune:
    beats_per_minute: int
    sections: list[Section]


def _pitch_class(name: str) -> int:
    return _SEMITONES[name[0]] + ("#" in name) - ("b" in name)


def _chord_tone(chord: str, degree: int, lowest: int) -> int:
    root = lowest + (_pitch_class(chord) - lowest) % 12
    return root + (0, 3 if chord.endswith("m") else 4, 7)[degree % 3] + 12 * (degree // 3)


def _pattern(text: str) -> Iterator[tuple[int, str, int]]:
    """Each note's step, symbol and length."""
    assert len(text) in (0, _STEPS), text
    for step, symbol in enumerate(text):
        if symbol not in ".-":
            rest = text[step + 1:]
            yield step, symbol, 1 + len(rest) - len(rest.lstrip("-"))


def _melody(text: str) -> Iterator[tuple[int, int, int]]:
    """Each note's step, MIDI number and length."""
    step = 0
    for bar, notes in enumerate(text.split("|") if text else []):
        for name, length in (note.split(":") for note in notes.split()):
            if name != "r":
                yield step, _pitch_class(name) + 12 * (int(name[-1]) + 1), int(length)
            step += int(length)
        assert step == (bar + 1) * _STEPS, notes


@lru_cache(maxsize=None)
def _lead(note: int, seconds: float) -> Array:
    time, pitch = times(seconds), hertz(note)
    vibrato = pitch * 0.0011 * np.sin(2 * np.pi * 5.6 * time) * np.clip(4 * time - 0.6, 0, 1)
    phase = 2 * np.pi * pitch * time + vibrato
    cutoff = 1900 + 3200 * decay(seconds, 0.14)
    voices = harmonics(phase, pitch, cutoff, 2) + 0.6 * harmonics(phase * 1.004, pitch, cutoff)
    return voices * decay(seconds, 1.1, attack=0.008, release=0.04)


@lru_cache(maxsize=None)
def _pluck(note: int, seconds: float, brightness: float, half_life: float) -> Array:
    pitch = hertz(note)
    cutoff = 2 * pitch + brightness * decay(seconds, 0.05)
    phase = 2 * np.pi * pitch * times(seconds)
    return harmonics(phase, pitch, cutoff) * decay(seconds, half_life, 0.003, 0.02)


@lru_cache(maxsize=None)
def _pad(note: float, seconds: float) -> Array:
    pitch = hertz(note)
    return harmonics(2 * np.pi * pitch * times(seconds), 3 * pitch, 3600) * decay(seconds, 4, 0.2, 0.3)


@lru_cache(maxsize=None)
def _drum(symbol: str) -> Array:
    if symbol == "k":
        kick: Array = np.tanh(1.6 * np.sin(glide(0.26, 190, 48, 0.016)) * decay(0.26, 0.06, attack=0.001))
        return kick
    if symbol == "s":
        return layered((0, 1.3 * hiss(0.26, 900, 7000)),
                       (0, 0.45 * np.sin(glide(0.14, 290, 180, 0.015)) * decay(0.14, 0.03)))
    if symbol == "c":
        return 0.45 * noise(1.8, 4000, 11000) * decay(1.8, 0.28)
    return 0.4 * hiss(0.25 if symbol == "o" else 0.07, 8000, 14000)


def render(tune: Tune) -> Array:
    step_seconds = 15 / tune.beats_per_minute
    step_samples = round(step_seconds * RATE)
    length = sum(len(section.chords.split()) for section in tune.sections) * _STEPS * step_samples
    names = ("lead", "bass", "arpeggio", "drums", "left_pad", "right_pad", "ducking")
    tracks = {name: np.zeros(length) for name in names}

    def play(track: str, step: int, sound: Array) -> None:
        tracks[track][(step * step_samples + np.arange(len(sound))) % length] += sound

    start = 0
    for section in tune.sections:
        play("drums", start, _drum("c"))
        for step, note, steps in _melody(section.melody):
            seconds = steps * step_seconds
            voice = 1.4 * bell(note, seconds + 0.9) if section.bells else _lead(note, seconds)
            play("lead", start + step, voice)
        chords = section.chords.split()
        for bar, chord in enumerate(chords):
            for step, tone, steps in _pattern(section.bass):
                play("bass", start + step,
                     _pluck(_chord_tone(chord, int(tone), 33), steps * step_seconds, 1500, 0.4))
            for step, tone, _ in _pattern(section.arpeggio):
                play("arpeggio", start + step, _pluck(_chord_tone(chord, int(tone), 55), 0.25, 3800, 0.06))
            for degree in range(3):
                note = 55 + (_chord_tone(chord, degree, 55) - 55) % 12
                for track, detune in (("left_pad", -0.07), ("right_pad", 0.07)):
                    play(track, start, _pad(note + detune, _STEPS * step_seconds + 0.25))
            last = bar == len(chords) - 1
            for step, symbol, _ in _pattern(section.drums[:10] + "s.ssss" if last else section.drums):
                play("drums", start + step, _drum(symbol))
                if symbol == "k":
                    play("ducking", start + step, 0.5 * decay(0.25, 0.07, attack=0.005))
            start += _STEPS
    return _mix_down(tracks, step_samples)


def _mix_down(tracks: dict[str, Array], step_samples: int) -> Array:
    channels = []
    for side, (pad, echo_steps) in enumerate((("left_pad", 3), ("right_pad", 6))):
        tuneful = 0.2 * tracks["lead"] + (0.13, 0.09)[side] * tracks["arpeggio"]
        tuneful += 0.3 * np.roll(tuneful, echo_steps * step_samples)
        backing = (0.055 * tracks[pad] + 0.3 * tracks["bass"]) * (1 - tracks["ducking"])
        room = reverberation(tuneful + 0.05 * tracks[pad] + 0.1 * tracks["drums"], 0.22, seed=side)
        channels.append(np.tanh(tuneful + backing + 0.5 * tracks["drums"] + 0.3 * room))
    return np.column_stack(channels)
