#include <algorithm>

#include <shmup/formats/atlas.hpp>

namespace shmup {

namespace {

std::int64_t frame_count_of(const AtlasSprite& sprite) {
    return sprite.packed_frames.empty() ? std::max(sprite.frames, 1) : std::ssize(sprite.packed_frames);
}

int frame_within(const AtlasSprite& sprite, std::int64_t frame) {
    const std::int64_t count = frame_count_of(sprite);
    return static_cast<int>(sprite.loop ? (frame % count + count) % count
                                        : std::clamp<std::int64_t>(frame, 0, count - 1));
}

std::int64_t ticks_of_packed_frames(const AtlasSprite& sprite, std::int64_t count) {
    std::int64_t ticks = 0;
    for (std::int64_t index = 0; index < count; ++index)
        ticks += std::max(sprite.packed_frames[static_cast<std::size_t>(index)].ticks, 1);
    return ticks;
}

}  // namespace

int AtlasSprite::frame_at(std::int64_t age) const {
    age = std::max<std::int64_t>(age, 0);
    if (packed_frames.empty()) return frame_within(*this, age / std::max(ticks_per_frame, 1));
    if (loop) age %= ticks_of_packed_frames(*this, std::ssize(packed_frames));
    int number = 0;
    for (; number + 1 < std::ssize(packed_frames); ++number) {
        age -= std::max(packed_frames[number].ticks, 1);
        if (age < 0) break;
    }
    return number;
}

std::int64_t AtlasSprite::age_at(int frame) const {
    if (packed_frames.empty()) return std::int64_t{frame} * std::max(ticks_per_frame, 1);
    const std::int64_t count = std::ssize(packed_frames);
    const std::int64_t rest = (frame % count + count) % count;
    const std::int64_t rounds = (frame - rest) / count;
    return (rounds == 0 ? 0 : rounds * ticks_of_packed_frames(*this, count)) +
           ticks_of_packed_frames(*this, rest);
}

AtlasSprite::Frame AtlasSprite::frame(int number) const {
    number = frame_within(*this, number);
    if (!packed_frames.empty()) return packed_frames[number];
    return {.rect = {rect.x + number * rect.width, rect.y, rect.width, rect.height},
            .width = rect.width,
            .height = rect.height,
            .origin = origin,
            .ticks = ticks_per_frame};
}

PixelRect AtlasSprite::frame_rect(int frame) const {
    return this->frame(frame).rect;
}

const AtlasSprite* Atlas::find(Name look) const {
    const auto found = std::find_if(sprites.begin(), sprites.end(),
                                    [&](const AtlasSprite& sprite) { return Name(sprite.name) == look; });
    return found == sprites.end() ? nullptr : &*found;
}

Image Atlas::image_of(const AtlasSprite::Frame& frame) const {
    Image upright{std::max(frame.width, 0), std::max(frame.height, 0)};
    upright.pixels.assign(static_cast<std::size_t>(upright.width) * upright.height, Pixel{0, 0, 0, 0});
    const PixelRect& rect = frame.rect;
    for (int y = std::max(rect.y, 0); y < image.height && y - std::int64_t{rect.y} < rect.height; ++y) {
        for (int x = std::max(rect.x, 0); x < image.width && x - std::int64_t{rect.x} < rect.width; ++x) {
            const std::int64_t across = x - rect.x;
            const std::int64_t down = y - rect.y;
            const std::int64_t column = frame.trimmed_left + (frame.rotated ? down : across);
            const std::int64_t row = frame.trimmed_top + (frame.rotated ? rect.width - 1 - across : down);
            if (column >= 0 && column < upright.width && row >= 0 && row < upright.height)
                upright.at(static_cast<int>(column), static_cast<int>(row)) = image.at(x, y);
        }
    }
    return upright;
}

}  // namespace shmup
