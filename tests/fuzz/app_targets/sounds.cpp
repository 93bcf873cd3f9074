#include <cstdlib>

#include <shmup/app/audio.hpp>

#include "fuzz/targets/invariants.hpp"
#include "support/memory_folder.hpp"

namespace shmup::fuzz {

bool try_sound(std::string_view bytes) {
    const Result<Sound> sound = parse_sound(bytes);
    if (!sound) check_error(sound.error(), bytes);
    if (sound) {
        require(!sound->samples.empty() && sound->samples.size() % sound->channels == 0,
                "a sound has whole frames");
    }

    setenv("ALSOFT_DRIVERS", "null", 1);
    static Audio audio({.max_voices = 1, .output = AudioOutput::loopback});
    const Result<void> loaded =
        audio.load_music("tune", test::memory_folder({{"tune", std::string(bytes)}}) / "tune");
    if (!loaded) {
        check_error(loaded.error(), bytes);
        return false;
    }
    require(audio.start_music("tune"), "music that loads can be started");
    audio.render(500);
    audio.seek_music(static_cast<double>(bytes.size()) / 1000);
    audio.render(500);
    require(audio.music_position() >= 0, "music is somewhere");
    audio.stop_music();
    return true;
}

}  // namespace shmup::fuzz
