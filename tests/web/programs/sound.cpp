// Starts music at once, and asks for a shot in every frame until the first key. After that it does what the
// page puts in `window.asks`, and prints the outcome. `window.musicPosition` follows the music.

#include <cstdio>
#include <sstream>

#include <emscripten.h>

#include <shmup/app.hpp>

using namespace shmup;

// clang-format off
EM_JS(int, take_ask, (char* text, int size), { return stringToUTF8((window.asks || []).shift() || "", text, size); })
EM_JS(void, show_position, (double seconds), { window.musicPosition = seconds; })
// clang-format on

namespace {

/// As a line of tests/app/audio/decoded_sounds.txt.
std::string describe(const std::string& file) {
    const Result<Sound> sound = load_sound(file);
    if (!sound) return sound.error().cause;
    std::int64_t sum = 0;
    for (const std::int16_t sample : sound->samples) sum += std::abs(sample);
    std::ostringstream line;
    line << sound->rate << ' ' << sound->channels << ' ' << sound->samples.size() / sound->channels << ' '
         << sum / static_cast<std::int64_t>(sound->samples.size());
    return line.str();
}

std::string answer(Audio& audio, const std::string& ask) {
    static VoiceId hum;
    std::istringstream words(ask);
    std::string verb, name;
    float value = 0, pitch = 1;
    words >> verb >> name >> value >> pitch;
    if (verb == "describe") return describe(name);
    if (verb == "play") audio.play(name, {.pan = value});
    if (verb == "loop") hum = audio.play(name, {.pan = value, .loop = true});
    if (verb == "change") audio.change(hum, {.pan = value, .pitch = pitch, .loop = name == "looping"});
    if (verb == "start") audio.start_music(name, {.fade_ticks = static_cast<int>(value)});
    if (verb == "fade") audio.fade_out_music(static_cast<int>(value));
    if (verb == "mute") audio.set_muted(value != 0);
    if (verb == "pause" && name == "music") audio.set_music_paused(value != 0);
    if (verb == "pause" && name == "voices") audio.set_voices_paused(value != 0);
    if (verb == "volume" && name == "music") audio.set_music_volume(value);
    if (verb == "volume" && name == "voices") audio.set_sound_volume(value);
    return std::to_string(audio.voice_count());
}

}  // namespace

int main() {
    App app = App::open({.size = {32, 32}}).value();
    Audio audio;
    require_success(audio.load_music("streamed", "/tune.wav"));
    require_success(audio.load("whole", "/tune.wav"));
    require_success(audio.load("shot", "/shot.wav"));
    audio.start_music("streamed");
    for (bool touched = false; app.next_frame();) {
        touched = touched || app.any_pressed();
        if (!touched) audio.play("shot", {.pan = -1});
        if (char ask[256]; take_ask(ask, sizeof ask) > 0) std::puts(answer(audio, ask).c_str());
        // Last, so that whoever has read an answer reads the position that follows from it.
        show_position(audio.music_position());
    }
}
