"""The games' music."""

from dataclasses import replace

from band import Section, Tune


def stage() -> Tune:
    verse = Section(
        chords="Am F C G Am F G E",
        melody="A4:3 E5:3 A5:4 G5:2 E5:2 G5:2 | A5:6 F5:2 C5:4 D5:2 F5:2 | E5:3 G5:3 C6:4 B5:2 G5:2 E5:2 |"
               "D5:10 r:2 B4:2 G4:2 | A4:3 E5:3 A5:4 G5:2 A5:2 B5:2 | C6:6 A5:2 F5:4 A5:2 C6:2 |"
               "D6:3 B5:3 G5:4 A5:2 B5:4 | G#5:8 E5:4 B4:4",
        bass="0-030-030-030-23", arpeggio="0123012301234321", drums="k.h.s.hkk.h.s.ho")
    chorus = replace(
        verse, chords="F G Em Am Dm G C E", bass="0.300.300.300.32", drums="khoksho.khokshoh",
        melody="A5:6 G5:2 A5:4 C6:4 | B5:6 A5:2 G5:4 D5:4 | E5:3 G5:3 B5:4 D6:2 C6:2 B5:2 | C6:6 B5:2 A5:8 |"
               "F5:3 A5:3 D6:4 C6:2 A5:4 | B5:3 G5:3 D6:4 C6:2 B5:4 | C6:4 D6:4 E6:8 | E6:4 D6:4 B5:4 G#5:4")
    bridge = Section(
        chords="Dm Am Bb F Dm Am Bb E",
        melody="F5:6 E5:2 D5:8 | E5:6 C5:2 A4:8 | D5:4 F5:4 Bb5:6 A5:2 | A5:12 G5:4 |"
               "F5:6 A5:2 D6:8 | C6:6 B5:2 A5:4 E5:4 | F5:4 Bb5:4 D6:8 | B5:8 G#5:4 E5:4",
        bass="0-----0-0-----2-", arpeggio="0.2.3.4.5.4.3.2.", drums="k...h...s...h.h.", bells=True)
    return Tune(150, [replace(verse, chords="Am Am F G", melody=""), verse, chorus, bridge, verse, chorus])


def boss() -> Tune:
    assault = Section(
        chords="Dm Dm Eb Dm Dm Bb Gm A",
        melody="D5:2 r:1 D5:1 A5:2 D5:2 G#5:2 A5:2 F5:2 E5:2 | D5:3 F5:3 A5:2 D6:6 r:2 |"
               "Eb6:3 Bb5:3 G5:2 Eb5:2 G5:2 Bb5:4 | A5:10 F5:2 E5:2 C#5:2 |"
               "D5:2 r:1 D5:1 A5:2 D5:2 G#5:2 A5:2 C6:2 A5:2 | Bb5:3 F5:3 D6:6 C6:2 Bb5:2 |"
               "G5:3 Bb5:3 D6:2 G5:2 A5:2 Bb5:4 | A5:4 C#6:4 E6:8",
        bass="0030030030030230", arpeggio="3202320232024323", drums="khhkshkhkhhkshsh")
    climax = replace(
        assault, chords="Gm Dm Bb F Gm Dm Eb A", bass="0303030303030323",
        melody="Bb5:8 A5:4 G5:4 | A5:6 F5:2 D5:8 | F5:4 Bb5:4 D6:4 C6:2 Bb5:2 | C6:8 A5:8 |"
               "Bb5:6 C6:2 D6:8 | F6:6 E6:2 D6:4 A5:4 | G5:4 Bb5:4 Eb6:8 | C#6:4 A5:4 G5:4 E5:4")
    return Tune(168, [replace(assault, chords="Dm Dm Eb A", melody=""), assault, climax])


def sidescroller() -> Tune:
    stroll = Section(
        chords="D E G D Bm E G A",
        melody="F#5:2 A5:2 r:2 A5:2 B5:3 A5:3 F#5:2 | G#5:3 E5:3 B4:6 r:2 E5:2 |"
               "D5:2 G5:2 r:2 G5:2 B5:3 A5:3 G5:2 | F#5:10 r:2 D5:2 E5:2 |"
               "F#5:2 B5:2 r:2 B5:2 D6:3 C#6:3 B5:2 | G#5:3 B5:3 E6:6 D6:2 C#6:2 |"
               "B5:3 G5:3 D5:2 E5:2 G5:2 B5:4 | A5:12 r:4",
        bass="0-.0..2-0-.3.2-.", arpeggio="..3.2..3..4.3.2.", drums="k.h.s.hk.kh.s.h.", bells=True)
    climb = replace(
        stroll, chords="G A F#m Bm Em F#m G A", arpeggio="0232023202324232", bells=False,
        melody="B4:4 D5:4 G5:6 F#5:2 | E5:6 C#5:2 A4:8 | C#5:4 F#5:4 A5:6 F#5:2 | D5:6 C#5:2 B4:8 |"
               "G5:3 F#5:3 E5:2 B5:8 | A5:3 F#5:3 C#5:2 A5:8 | B5:4 A5:4 G5:4 B5:4 | C#6:8 A5:4 E5:4")
    opening = replace(stroll, chords="D E G D", melody="")
    return Tune(120, [opening, stroll, climb, replace(stroll, bells=False)])


def tanks() -> Tune:
    march = Section(
        chords="Em Em C D Em Em Am B",
        melody="E4:3 E4:1 B4:4 r:2 A4:2 G4:2 A4:2 | B4:3 G4:3 E4:6 r:4 | E4:3 G4:1 C5:4 r:2 B4:2 G4:2 E4:2 |"
               "F#4:3 A4:3 D5:6 r:4 | E5:3 E5:1 B4:4 r:2 D5:2 E5:2 F#5:2 | G5:3 F#5:3 E5:6 B4:4 |"
               "C5:3 E5:3 A5:4 G5:2 E5:4 | F#5:6 D#5:2 B4:8",
        bass="0-.00-.00-.02-3-", arpeggio="0..0..2...0.3.2.", drums="k.hks.h.k.kks.hs")
    standoff = replace(
        march, chords="C G Am Em C G B B", arpeggio="0230230230234320", drums="k.h.h.k.s.h.h.o.", bells=True,
        melody="G5:6 E5:2 C6:8 | B5:6 G5:2 D5:8 | E5:4 A5:4 C6:4 B5:2 A5:2 | B5:12 r:4 |"
               "G5:6 C6:2 E6:8 | D6:6 B5:2 G5:8 | F#5:4 B5:4 D#6:8 | B5:4 A5:4 F#5:4 D#5:4")
    return Tune(112, [replace(march, chords="Em Em C B", melody=""), march, standoff, march])
