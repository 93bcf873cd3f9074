#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <shmup/app/app.hpp>
#include <shmup/app/audio.hpp>

namespace shmup::detail {

/// The settings of the sound and the screen, each of which is one number. They are applied in this order.
enum class SystemSetting : std::uint8_t {
    sound_volume,
    music_volume,
    monitor,
    rotation,
    window_scale,
    full_screen,
    low_latency
};

struct SystemSettingSpec {
    SystemSetting setting;
    std::string_view key;  ///< In the file, where one from 0 to 1 is a flag.
    std::string_view label;
    int low, high;
};

/// In the menu's order.
inline constexpr auto system_setting_specs = std::to_array<SystemSettingSpec>({
    {SystemSetting::sound_volume, "sound_volume", "Sound", 0, 100},
    {SystemSetting::music_volume, "music_volume", "Music", 0, 100},
    {SystemSetting::full_screen, "full_screen", "Full screen", 0, 1},
    {SystemSetting::window_scale, "window_scale", "Window size", 25, 1600},
    {SystemSetting::monitor, "monitor", "Monitor", 1, 64},
    {SystemSetting::rotation, "rotation", "Rotation", 0, 270},
    {SystemSetting::low_latency, "low_latency", "Low latency", 0, 1},
});

/// Reads and changes them in the app and the audio, which alone hold their values.
class SystemSettings {
public:
    SystemSettings(App& app, Audio& audio);

    int get(SystemSetting setting) const;
    void set(SystemSetting setting, int value);
    /// Sets it as it was when this was made.
    void restore(SystemSetting setting) { set(setting, defaults_[static_cast<std::size_t>(setting)]); }
    /// False for a setting that can do nothing here, such as the window's size in a browser.
    bool offers(SystemSetting setting) const;
    /// What the menu offers, in rising order. The present value is among them.
    std::vector<int> choices(SystemSetting setting) const;
    std::string text(SystemSetting setting, int value) const;

private:
    Vektor2D unscaled_window() const;
    float largest_scale() const;
    std::vector<int> window_scales() const;

    App& app_;
    Audio& audio_;
    float full_sound_, full_music_;
    std::array<int, system_setting_specs.size()> defaults_{};
};

/// The values from 0 to `most` in those steps, and `present`, in rising order.
std::vector<int> steps_and(int present, int most, int step);

}  // namespace shmup::detail
