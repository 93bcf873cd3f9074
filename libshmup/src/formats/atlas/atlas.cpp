#include <algorithm>

#include <shmup/formats/atlas.hpp>

namespace shmup {

namespace {

int frame_within(const AtlasSprite& sprite, std::int64_t frame) {
    const std::int64_t count = std::max(sprite.frames, 1);
    return static_cast<int>(sprite.loop ? (frame % count + count) % count
                                        : std::clamp<std::int64_t>(frame, 0, count - 1));
}

}  // namespace

int AtlasSprite::frame_at(std::int64_t age) const {
    return frame_within(*this, std::max<std::int64_t>(age, 0) / std::max(ticks_per_frame, 1));
}

PixelRect AtlasSprite::frame_rect(int frame) const {
    return {rect.x + frame_within(*this, frame) * rect.width, rect.y, rect.width, rect.height};
}

const AtlasSprite* Atlas::find(Name look) const {
    const auto found = std::find_if(sprites.begin(), sprites.end(),
                                    [&](const AtlasSprite& sprite) { return Name(sprite.name) == look; });
    return found == sprites.end() ? nullptr : &*found;
}

}  // namespace shmup
