#include "formats/atlas/clip_table.hpp"

namespace shmup::detail {
namespace {

SpriteClip read_one_clip(const std::string& name, const TomlTable& table, int frame_count,
                         int default_ticks) {
    const auto play = static_cast<SpriteClip::Play>(table.choice("play", {"loop", "once", "ping_pong"}));
    SpriteClip clip{.name = Name(name), .play = play};
    const std::vector<int> frames = table.integers("frames");
    const std::vector<int> ticks = table.type_of("ticks") == TomlTable::Type::list
                                       ? table.integers("ticks")
                                       : std::vector(frames.size(), table.integer("ticks", default_ticks, 1));
    if (table.require("frames") && frames.empty()) table.refuse("frames", "a clip needs at least one frame");
    if (ticks.size() != frames.size()) {
        table.refuse("ticks", "'ticks' must be one number, or one for each of the clip's frames");
        return clip;
    }
    for (std::size_t index = 0; index < frames.size(); ++index) {
        if (frames[index] < 0 || frames[index] >= frame_count) {
            table.refuse("frames", "each of 'frames' must be from 0 to " + std::to_string(frame_count - 1));
            break;
        }
        if (ticks[index] < 1) {
            table.refuse("ticks", "each of 'ticks' must be at least 1");
            break;
        }
        clip.frames.push_back({frames[index], ticks[index]});
    }
    return clip;
}

}  // namespace

SpriteClips read_clip_table(const TomlTable& clips, int frame_count, int default_ticks) {
    std::vector<SpriteClip> all;
    for (const std::string& name : clips.keys())
        all.push_back(read_one_clip(name, clips.table(name), frame_count, default_ticks));
    return all;
}

}  // namespace shmup::detail
