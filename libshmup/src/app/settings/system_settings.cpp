#include "app/settings/system_settings.hpp"

#include <algorithm>
#include <cmath>

#include "app/settings/monitor_area.hpp"

namespace shmup::detail {
namespace {

int whole_percent(float share) {
    return static_cast<int>(std::lround(100 * share));
}

std::vector<int> sorted_with(std::vector<int> values, int present) {
    const auto place = std::lower_bound(values.begin(), values.end(), present);
    if (place == values.end() || *place != present) values.insert(place, present);
    return values;
}

}  // namespace

std::vector<int> steps_and(int present, int most, int step) {
    std::vector<int> values;
    for (int value = 0; value <= most; value += step) values.push_back(value);
    return sorted_with(values, present);
}

SystemSettings::SystemSettings(App& app, Audio& audio)
    : app_(app),
      audio_(audio),
      full_sound_(audio.sound_volume() > 0 ? audio.sound_volume() : 1),
      full_music_(audio.music_volume() > 0 ? audio.music_volume() : 1) {
    for (std::size_t index = 0; index < defaults_.size(); ++index)
        defaults_[index] = get(static_cast<SystemSetting>(index));
}

/// One pixel for each screen unit.
Vektor2D SystemSettings::unscaled_window() const {
    const Vektor2D size = app_.screen().size() + Vektor2D(0, app_.footer().size().y);
    return app_.screen_rotation() % 180 == 0 ? size : Vektor2D(size.y, size.x);
}

/// The scale at which the window fills its monitor's desktop.
float SystemSettings::largest_scale() const {
    const Vektor2D room = monitor_work_area(app_.monitor()).value_or(Vektor2D(0, 0)) / unscaled_window();
    return room.x > 0 && room.y > 0 ? std::min(room.x, room.y) : 1;
}

std::vector<int> SystemSettings::window_scales() const {
    // A small screen is likely to be pixel art, which needs whole numbers.
    const Vektor2D size = unscaled_window();
    const int step = std::min(size.x, size.y) < 480 ? 100 : 25;
    const float most = std::min(100 * largest_scale(), 1600.0F);
    std::vector<int> scales;
    for (int scale = std::max(step, 50); static_cast<float>(scale) <= most; scale += step)
        scales.push_back(scale);
    return scales;
}

int SystemSettings::get(SystemSetting setting) const {
    switch (setting) {
        case SystemSetting::sound_volume:
            return whole_percent(std::min(audio_.sound_volume() / full_sound_, 1.0F));
        case SystemSetting::music_volume:
            return whole_percent(std::min(audio_.music_volume() / full_music_, 1.0F));
        case SystemSetting::monitor: return app_.monitor() + 1;
        case SystemSetting::rotation: return app_.screen_rotation();
        case SystemSetting::full_screen: return app_.full_screen() ? 1 : 0;
        case SystemSetting::low_latency: return app_.low_latency() ? 1 : 0;
        case SystemSetting::window_scale: break;
    }
    const Vektor2D scale = app_.window_size() / unscaled_window();
    return whole_percent(std::min(scale.x, scale.y));
}

void SystemSettings::set(SystemSetting setting, int value) {
    const float share = static_cast<float>(value) / 100;
    switch (setting) {
        case SystemSetting::sound_volume: return audio_.set_sound_volume(share * full_sound_);
        case SystemSetting::music_volume: return audio_.set_music_volume(share * full_music_);
        case SystemSetting::monitor: return app_.set_monitor(value - 1);
        case SystemSetting::rotation: return app_.set_screen_rotation(value);
        case SystemSetting::window_scale:
            return app_.set_window_size(std::min(share, largest_scale()) * unscaled_window());
        case SystemSetting::full_screen: return app_.set_full_screen(value != 0);
        case SystemSetting::low_latency: return app_.set_low_latency(value != 0);
    }
}

bool SystemSettings::offers(SystemSetting setting) const {
    if (setting == SystemSetting::monitor) return app_.monitor_names().size() > 1;
    return setting != SystemSetting::window_scale || monitor_work_area(0).has_value();
}

std::vector<int> SystemSettings::choices(SystemSetting setting) const {
    const int present = get(setting);
    if (setting == SystemSetting::window_scale) return sorted_with(window_scales(), present);
    if (setting == SystemSetting::rotation) return steps_and(present, 270, 90);
    if (setting <= SystemSetting::music_volume) return steps_and(present, 100, 10);
    if (setting != SystemSetting::monitor) return {0, 1};
    std::vector<int> monitors = steps_and(present, static_cast<int>(app_.monitor_names().size()), 1);
    monitors.erase(monitors.begin());
    return monitors;
}

// The signs for degrees and for times are written as UTF-8, which no compiler changes.
std::string SystemSettings::text(SystemSetting setting, int value) const {
    std::string number = std::to_string(value);
    if (setting == SystemSetting::monitor) return number;
    if (setting == SystemSetting::rotation) return number.append("\xC2\xB0");
    if (setting >= SystemSetting::full_screen) return value != 0 ? "On" : "Off";
    if (setting != SystemSetting::window_scale) return number.append("%");
    const Vektor2D size = static_cast<float>(value) / 100 * unscaled_window();
    return std::to_string(std::lround(size.x))
        .append(" \xC3\x97 ")
        .append(std::to_string(std::lround(size.y)));
}

}  // namespace shmup::detail
