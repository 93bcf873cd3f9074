// Decides when to open the default device again. A failed attempt may make OpenAL Soft and ALSA print, so
// attempts become rarer while the list of devices stays the same. ALC_SOFT_reopen_device is not used:
// versions before 1.22 lack it, and it is no help to a game that started with no device.

#include <algorithm>
#include <atomic>
#include <mutex>
#include <string>
#include <utility>

#include "app/audio/desktop/openal_extension.hpp"
#include "app/audio/sound_device.hpp"

namespace shmup::detail {
namespace {

std::string sound_device_names() {
    // OpenAL keeps the list only until it is next asked for.
    static std::mutex listing;
    const std::lock_guard lock(listing);
    std::string names;
    const char* name = alcGetString(nullptr, ALC_ALL_DEVICES_SPECIFIER);
    for (; name != nullptr && *name != '\0'; name += std::string_view(name).size() + 1) names += name;
    return names;
}

/// How often the system's default device has changed. OpenAL Soft tells from version 1.24, through
/// ALC_SOFT_system_events, which older headers do not declare.
unsigned default_sound_device_changes() {
    static constexpr ALCenum playback = 0x19D4, default_changed = 0x19D6;
    static std::atomic<unsigned> changes;
    using Callback = void(ALC_APIENTRY*)(ALCenum, ALCenum, ALCdevice*, ALCsizei, const ALCchar*, void*);
    using SetCallback = void(ALC_APIENTRY*)(Callback, void*);
    using Enable = ALCboolean(ALC_APIENTRY*)(ALCsizei, const ALCenum*, ALCboolean);

    [[maybe_unused]] static const bool listening = [] {
        if (!has_openal_extension("ALC_SOFT_system_events")) return false;
        const Callback count = [](ALCenum event, ALCenum type, auto... /*details*/) {
            if (event == default_changed && type == playback) ++changes;
        };
        openal_extension<SetCallback>("alcEventCallbackSOFT")(count, nullptr);
        return openal_extension<Enable>("alcEventControlSOFT")(1, &default_changed, ALC_TRUE) == ALC_TRUE;
    }();
    return changes;
}

class SoundDeviceWatch {
public:
    explicit SoundDeviceWatch(SoundDevice& device) : device_(&device) {}

    double operator()() {
        const bool connected = device_->check_output();
        const unsigned changes = default_sound_device_changes();
        const bool moved = std::exchange(changes_, changes) != changes;
        const double waited = sound_clock() - tried_at_;
        if (connected && waited > steady) patience_ = shortest_wait;
        if (moved || (!connected && (list_has_changed() || waited >= patience_))) {
            device_->reopen();
            tried_at_ = sound_clock();
            patience_ = std::min(2 * patience_, longest_wait);
        }
        return period;
    }

private:
    // These are in seconds.
    static constexpr double period = 0.2;
    static constexpr double listing_period = 1;
    static constexpr double shortest_wait = 0.5;
    static constexpr double longest_wait = 60;
    static constexpr double steady = 2;  // A device that has lasted this long is taken to work.

    bool list_has_changed() {
        if (sound_clock() - listed_at_ < listing_period) return false;
        listed_at_ = sound_clock();
        const std::string names = sound_device_names();
        const bool changed = std::exchange(names_, names).value_or(names) != names;
        if (changed) patience_ = shortest_wait;
        return changed;
    }

    SoundDevice* device_;
    unsigned changes_ = default_sound_device_changes();
    std::optional<std::string> names_;
    double tried_at_ = sound_clock();
    double listed_at_ = tried_at_ - listing_period;
    double patience_ = shortest_wait;
};

}  // namespace

std::unique_ptr<BackgroundJob> watch_sound_device(SoundDevice& device) {
    return BackgroundJob::start(SoundDeviceWatch(device));
}

}  // namespace shmup::detail
