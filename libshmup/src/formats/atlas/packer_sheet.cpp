#include <algorithm>
#include <map>

#include "base/internal.hpp"
#include "formats/atlas/json_sheet.hpp"

// A packer knows only the names of the files that it packed. Each frame is a sprite. Frames whose names
// differ only in a last number are a sequence, and are one more sprite, unless the sheet lists its own
// `animations`. A folder that holds a sequence is a sprite too, with a clip for each sequence or lone frame
// in it.

namespace shmup::detail {
namespace {

/// Sequences by their names, each with its frames in the order of play.
using PackerSequences = std::map<std::string_view, std::vector<const SheetFrame*>>;

PackerSequences numbered_sequences(const std::vector<SheetFrame>& frames) {
    std::map<std::string_view, std::multimap<int, const SheetFrame*>> numbered;
    for (const SheetFrame& frame : frames) {
        const SheetFrameName name = sheet_frame_name(frame.name);
        if (name.number) numbered[name.sequence].emplace(*name.number, &frame);
    }
    PackerSequences sequences;
    for (const auto& [name, members] : numbered) {
        for (const auto& [number, frame] : members) sequences[name].push_back(frame);
    }
    return sequences;
}

PackerSequences listed_sequences(const JsonValue& animations, const std::vector<SheetFrame>& frames) {
    std::map<std::string_view, const SheetFrame*> by_name;
    for (const SheetFrame& frame : frames) by_name.emplace(frame.name, &frame);
    PackerSequences sequences;
    for (const JsonValue& animation : animations.members()) {
        std::vector<const SheetFrame*> members;
        for (const JsonValue& name : animation.items()) {
            const auto found = by_name.find(name.text());
            if (found == by_name.end()) name.refuse("the sheet has no frame " + in_quotes(name.text()));
            members.push_back(found->second);
        }
        if (!members.empty()) sequences[animation.key()] = std::move(members);
    }
    return sequences;
}

std::string_view packer_folder_of(std::string_view name) {
    return name.substr(0, name.rfind('/') == std::string_view::npos ? 0 : name.rfind('/'));
}

/// Adds a sprite that has each sequence as a clip, unless its name is taken.
void add_packer_sequences(const std::string& name, const PackerSequences& sequences, SheetSprites& sprites) {
    if (sprites.has(name)) return;
    const SheetFrame& first = *sequences.begin()->second.front();
    AtlasSprite sprite{.name = name, .borders = first.borders};
    std::vector<SpriteClip> clips;
    for (const auto& [sequence, members] : sequences) {
        sprites.count_frames(first.entry, 2 * members.size());
        for (const SheetFrame* member : members) {
            sprite.packed_frames.push_back(member->frame);
            if (member->borders != first.borders || member->frame.width != first.frame.width ||
                member->frame.height != first.frame.height) {
                sprite.borders.reset();
            }
        }
        clips.push_back(clip_of_frames(sequence.substr(sequence.rfind('/') + 1), sprite.packed_frames,
                                       sprite.packed_frames.size() - members.size(), members.size()));
    }
    sprite.clips = std::move(clips);
    sprites.add(first.entry, std::move(sprite));
}

}  // namespace

void add_packer_sprites(const JsonValue& root, const std::vector<SheetFrame>& frames,
                        const std::string& sheet_name, SheetSprites& sprites) {
    for (const SheetFrame& frame : frames) {
        const std::string plain(sheet_frame_name(frame.name).plain);
        sprites.add(frame.entry, {.name = sprites.has(plain) ? std::string(frame.name) : plain,
                                  .packed_frames = {frame.frame},
                                  .borders = frame.borders});
    }

    const bool listed = root["animations"].type() == JsonType::object;
    PackerSequences sequences =
        listed ? listed_sequences(root["animations"], frames) : numbered_sequences(frames);
    if (auto nameless = sequences.extract(""); nameless)
        sequences.try_emplace(sheet_name, std::move(nameless.mapped()));
    std::map<std::string_view, PackerSequences> folders;
    std::set<const SheetFrame*> in_sequences;
    for (const auto& [name, members] : sequences) {
        if (members.size() == 1 && !listed) continue;
        add_packer_sequences(std::string(name), {{name, members}}, sprites);
        in_sequences.insert(members.begin(), members.end());
        if (!packer_folder_of(name).empty()) folders[packer_folder_of(name)][name] = members;
    }
    for (const SheetFrame& frame : frames) {
        const std::string_view name = sheet_frame_name(frame.name).sequence;
        const auto folder = folders.find(packer_folder_of(name));
        if (folder != folders.end() && !in_sequences.contains(&frame))
            folder->second.try_emplace(name, std::vector{&frame});
    }
    for (const auto& [name, members] : folders) add_packer_sequences(std::string(name), members, sprites);
}

}  // namespace shmup::detail
