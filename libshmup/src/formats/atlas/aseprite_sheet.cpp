#include <algorithm>
#include <map>

#include "base/internal.hpp"
#include "formats/atlas/aseprite_drawings.hpp"
#include "formats/atlas/aseprite_slices.hpp"

// An Aseprite drawing is one sprite, and its tags are that sprite's clips. Each tag and slice is a sprite
// too.

namespace shmup::detail {
namespace {

/// A tool that saves a hash again may sort its keys, which puts "hero 10" before "hero 2". So the frames of
/// each sequence go back in order of number, in the places that they had. Only what looks like a frame number
/// counts.
std::vector<SheetFrame> in_order_of_number(const std::vector<SheetFrame>& frames) {
    std::map<std::string_view, std::vector<std::size_t>> places;
    for (std::size_t place = 0; place < frames.size(); ++place)
        places[sheet_frame_name(frames[place].name).sequence].push_back(place);
    std::vector<SheetFrame> ordered = frames;
    for (const auto& [sequence, taken] : places) {
        std::map<int, std::size_t> by_number;
        for (const std::size_t place : taken) {
            if (const auto number = sheet_frame_name(frames[place].name).number)
                by_number.emplace(*number, place);
        }
        const std::string_view name = frames[taken.front()].name;
        const bool has_extension = sheet_frame_name(name).plain != name;
        if (by_number.size() != taken.size() || !(has_extension || by_number.contains(0))) continue;
        auto next = taken.begin();
        for (const auto& [number, place] : by_number) ordered[*next++] = frames[place];
    }
    return ordered;
}

/// The frames of `passes` passes. In ping-pong each pass goes the other way, and shows no end twice.
std::vector<SpriteClip::Frame> unrolled_passes(const std::vector<SpriteClip::Frame>& pass, int passes,
                                               bool ping_pong) {
    std::vector<SpriteClip::Frame> frames = pass;
    const std::ptrdiff_t skipped = ping_pong && pass.size() > 1 ? 1 : 0;
    for (int done = 1; done < passes; ++done) {
        if (ping_pong && done % 2 == 1) {
            frames.insert(frames.end(), pass.rbegin() + skipped, pass.rend());
        } else {
            frames.insert(frames.end(), pass.begin() + skipped, pass.end());
        }
    }
    return frames;
}

SpriteClip clip_of_tag(const JsonValue& tag, const std::vector<int>& numbers, const AtlasSprite& drawing,
                       SheetSprites& sprites) {
    const std::string_view direction = tag["direction"].text("forward");
    const bool ping_pong = direction == "pingpong" || direction == "pingpong_reverse";
    const bool reverse = direction == "reverse" || direction == "pingpong_reverse";
    if (!ping_pong && !reverse && direction != "forward")
        tag["direction"].refuse_needing("'forward', 'reverse', 'pingpong' or 'pingpong_reverse'");
    // Aseprite writes this number as text, and leaves it out for a tag that repeats for ever.
    const std::optional<std::int64_t> passes = tag["repeat"] ? integer_from(tag["repeat"].spelling()) : 0;
    if (!passes || *passes < 0 || *passes > 65535)
        tag["repeat"].refuse_needing("a whole number from 0 to 65535");
    sprites.count_frames(tag, numbers.size() * static_cast<std::size_t>(std::max<std::int64_t>(*passes, 1)));

    SpriteClip clip{.name = Name(tag["name"].text())};
    for (const int number : numbers) clip.frames.push_back({number, drawing.packed_frames[number].ticks});
    if (reverse) std::reverse(clip.frames.begin(), clip.frames.end());
    if (*passes > 0) clip.frames = unrolled_passes(clip.frames, static_cast<int>(*passes), ping_pong);
    using Play = SpriteClip::Play;
    clip.play = *passes > 0 ? Play::once : ping_pong ? Play::ping_pong : Play::loop;
    return clip;
}

/// A sprite that plays the clip by its age.
AtlasSprite sprite_of_clip(std::string name, const SpriteClip& clip, const AtlasSprite& drawing) {
    std::vector<SpriteClip::Frame> round = clip.frames;
    if (clip.play == SpriteClip::Play::ping_pong && round.size() > 1) {
        round = unrolled_passes(round, 2, true);
        round.pop_back();
    }
    AtlasSprite sprite{
        .name = std::move(name), .loop = clip.play != SpriteClip::Play::once, .borders = drawing.borders};
    for (const SpriteClip::Frame& shown : round)
        sprite.packed_frames.push_back(drawing.packed_frames[shown.frame]);
    return sprite;
}

}  // namespace

void add_aseprite_sprites(const JsonValue& root, const std::vector<SheetFrame>& frames,
                          const std::string& sheet_name, SheetSprites& sprites) {
    const JsonValue slices = root["meta"]["slices"];
    const bool hash = root["frames"].type() == JsonType::object;
    const std::vector<AsepriteDrawing> drawings =
        aseprite_drawings(root["meta"], hash ? in_order_of_number(frames) : frames, sprites);
    for (const AsepriteDrawing& drawing : drawings) {
        AtlasSprite whole{.name = drawings.size() == 1 ? sheet_name : std::string(drawing.title),
                          .borders = drawing.frames.front().borders};
        for (const SheetFrame& frame : drawing.frames) whole.packed_frames.push_back(frame.frame);
        apply_aseprite_slices(slices, whole, sprites);

        std::vector<SpriteClip> clips;
        for (const AsepriteDrawing::Tag& tag : drawing.tags)
            clips.push_back(clip_of_tag(tag.entry, tag.frames, whole, sprites));
        if (clips.empty())
            clips.push_back(clip_of_frames(whole.name, whole.packed_frames, 0, drawing.frames.size()));
        whole.clips = std::move(clips);
        sprites.add(drawing.frames.front().entry, whole);

        for (std::size_t index = 0; index < drawing.tags.size(); ++index) {
            const JsonValue& tag = drawing.tags[index].entry;
            const std::string name = std::string(whole.name).append("/").append(tag["name"].text());
            if (!sprites.has(name)) sprites.add(tag, sprite_of_clip(name, whole.clips.all()[index], whole));
        }
        add_aseprite_slices(slices, whole, sprites);
    }
}

}  // namespace shmup::detail
