"""Remakes the demos' pictures and sounds: /usr/bin/python3 demos/art [--only pictures|sounds] [GAME...]"""

import argparse
from pathlib import Path
from typing import Callable

import effects
import shooter_boss
import shooter_enemies
import shooter_player
import shooter_scenery
import sidescroller_cast
import sidescroller_scenery
import sidescroller_tiles
import sounds
import space
import starter
import tanks
import tunes
from atlas import Sprite, write_atlas, write_picture
from band import Tune, render
from lettering import logo
from palette import CYAN, MINT
from pixels import write_png
from synth import write_ogg, write_wav

_MUSIC_PEAK = 0.5
_Music = dict[str, Callable[[], Tune]]


def draw_shooter(folder: Path) -> None:
    cast = shooter_player.sprites() + shooter_enemies.sprites() + shooter_boss.sprites()
    title = Sprite("logo", [logo("NOVA LANCE", 36, CYAN)])
    write_atlas(folder, "sprites", [*cast, *effects.common_sprites(), title])
    write_picture(folder, "nebula", space.nebula(480, 960, seed=20))
    write_picture(folder, "stars", space.stars())
    write_picture(folder, "planet", space.planet(170))
    write_picture(folder, "station", shooter_scenery.station())
    write_picture(folder, "asteroids", shooter_scenery.asteroids())
    write_picture(folder, "fortress", shooter_scenery.fortress())


def draw_sidescroller(folder: Path) -> None:
    title = Sprite("logo", [logo("TRIWHEEL", 48, MINT)])
    write_atlas(folder, "sprites", [*sidescroller_cast.sprites(), *effects.common_sprites(), title])
    write_png(folder / "tiles.png", sidescroller_tiles.tileset())
    write_picture(folder, "sky", sidescroller_scenery.sky())
    write_picture(folder, "mountains", sidescroller_scenery.mountains())
    write_picture(folder, "forest", sidescroller_scenery.forest())
    write_png(folder / "forge_tiles.png", sidescroller_tiles.tileset(scorched=True))
    write_picture(folder, "cavern", sidescroller_scenery.cavern())
    write_picture(folder, "crags", sidescroller_scenery.crags())
    write_picture(folder, "chimneys", sidescroller_scenery.chimneys())


def draw_tanks(folder: Path) -> None:
    title = Sprite("logo", [logo("RICOCHET", 48, CYAN)])
    write_atlas(folder, "sprites", [*tanks.sprites(), *effects.common_sprites(), title])
    write_picture(folder, "splash", tanks.splash())


_GAMES: dict[str, tuple[Callable[[Path], None], Callable[[], sounds.Effects], _Music]] = {
    "shooter": (draw_shooter, sounds.shooter, {"music": tunes.stage, "boss_music": tunes.boss}),
    "sidescroller": (draw_sidescroller, sounds.sidescroller, {"music": tunes.sidescroller}),
    "tanks": (draw_tanks, sounds.tanks, {"music": tunes.tanks}),
    "starter": (starter.draw, starter.sounds, {}),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="demos/art", description="Remakes the demos' pictures and sounds.")
    parser.add_argument("games", nargs="*", metavar="GAME", help=f"{', '.join(_GAMES)}; by default, all")
    parser.add_argument("--only", choices=("pictures", "sounds"))
    arguments = parser.parse_args()
    for game in arguments.games or _GAMES:
        if game not in _GAMES:
            parser.error(f"there is no game called {game}")
        draw, effects_of_game, music = _GAMES[game]
        folder = Path(__file__).resolve().parents[2] / "demos" / game / "assets"
        folder.mkdir(parents=True, exist_ok=True)
        if arguments.only != "sounds":
            draw(folder)
        if arguments.only != "pictures":
            for name, (sound, peak) in effects_of_game().items():
                write_wav(folder / f"{name}.wav", sound, peak)
            for name, compose in music.items():
                write_ogg(folder / f"{name}.ogg", render(compose()), _MUSIC_PEAK)


if __name__ == "__main__":
    main()
