#include "formats/atlas/aseprite_drawings.hpp"

#include <algorithm>
#include <map>

#include "base/internal.hpp"

// A tag's `from` and `to` count along the timeline of its own file. They are the sheet's frames only if the
// sheet is one whole drawing. It may instead hold each layer apart, several files or only some tags, and may
// leave out empty frames. Two things tell which:
//
// - Frames are by default named "FILE (LAYER) #TAG NUMBER.aseprite", less the parts that are not needed.
// - Each file's tags are listed in order of their first frames, so the order starts again with the next file.

namespace shmup::detail {
namespace {

using AsepriteTags = std::vector<JsonValue>;

struct NamedDrawing : AsepriteDrawing {
    std::map<std::string_view, std::vector<int>> frames_by_tag{};  ///< Empty unless the names have tags.
    std::vector<int> numbers{};                                    ///< Of the frames whose names have one.

    std::string_view file() const {
        return title.ends_with(')') ? title.substr(0, title.rfind(" (")) : title;
    }
};

/// Empty if any name is not in the default form.
std::vector<NamedDrawing> drawings_by_name(const std::vector<SheetFrame>& frames) {
    std::vector<NamedDrawing> drawings;
    std::map<std::string_view, std::size_t> by_title;
    for (const SheetFrame& frame : frames) {
        const SheetFrameName parts = sheet_frame_name(frame.name);
        if (parts.plain == frame.name) return {};
        const std::size_t gap = parts.plain.find_last_not_of("0123456789");
        const bool numbered = parts.number && gap != std::string_view::npos && parts.plain[gap] == ' ';
        const std::string_view name = numbered ? parts.plain.substr(0, gap) : parts.plain;
        const std::string_view title = name.substr(0, name.find(" #"));
        const auto [found, is_new] = by_title.emplace(title, drawings.size());
        if (is_new) drawings.emplace_back().title = title;
        NamedDrawing& drawing = drawings[found->second];
        if (title != name)
            drawing.frames_by_tag[name.substr(title.size() + 2)].push_back(
                static_cast<int>(drawing.frames.size()));
        if (numbered) drawing.numbers.push_back(*parts.number);
        drawing.frames.push_back(frame);
    }
    return drawings;
}

/// How many frames a timeline needs, to hold these tags.
std::size_t frames_under(const AsepriteTags& tags) {
    int count = 0;
    for (const JsonValue& tag : tags)
        count = std::max(count, tag["to"].integer({}, tag["from"].integer({}, 0)) + 1);
    return static_cast<std::size_t>(count);
}

/// Of two tags that start together, Aseprite lists the longer first.
std::vector<AsepriteTags> tags_by_file(const AsepriteTags& tags) {
    const auto order = [](const JsonValue& tag) {
        return std::pair(tag["from"].integer(), -tag["to"].integer());
    };
    std::vector<AsepriteTags> files;
    for (const JsonValue& tag : tags) {
        if (files.empty() || order(tag) <= order(files.back().back())) files.emplace_back();
        files.back().push_back(tag);
    }
    return files;
}

/// Puts back the frames that "Ignore Empty" left out, where the names' numbers show that it did. Their
/// durations are lost, so each takes a neighbour's.
void restore_empty_frames(const JsonValue& meta, std::size_t tagged, std::vector<NamedDrawing>& layers,
                          SheetSprites& sprites) {
    std::size_t length = 0;
    std::size_t longest = 0;
    bool has_gaps = false;
    for (const NamedDrawing& layer : layers) {
        const std::vector<int>& numbers = layer.numbers;
        if (numbers.size() != layer.frames.size() ||
            std::adjacent_find(numbers.begin(), numbers.end(), std::greater_equal()) != numbers.end())
            return;
        // Names may count from 1.
        const std::size_t first = numbers.front() == 1 && tagged <= numbers.size() ? 1 : 0;
        has_gaps = has_gaps || numbers.back() + std::size_t{1} != first + numbers.size() ||
                   numbers.size() != layers.front().numbers.size();
        length = std::max(length, numbers.back() + std::size_t{1});
        longest = std::max(longest, numbers.size());
    }
    // Many releases before 1.3 moved the tags to close the gaps.
    const std::string_view version = meta["version"].spelling();
    if (!has_gaps || (tagged <= longest && (version.starts_with("1.2.") || version.starts_with("1.3-beta"))))
        return;
    length = std::max(length, tagged);
    for (NamedDrawing& layer : layers) {
        sprites.count_frames(meta, length);
        std::vector<SheetFrame> timeline;
        for (std::size_t next = 0; timeline.size() < length;) {
            const bool kept = next < layer.frames.size() && layer.numbers[next] == std::ssize(timeline);
            AtlasSprite::Frame& frame =
                timeline.emplace_back(layer.frames[std::min(next, layer.frames.size() - 1)]).frame;
            if (!kept) frame.rect = {};
            next += kept ? 1 : 0;
        }
        layer.frames = std::move(timeline);
    }
}

/// Gives a drawing tags whose timeline starts at its frame `first`.
void add_tags_by_range(const AsepriteTags& tags, int first, AsepriteDrawing& drawing, SheetSprites& sprites) {
    for (const JsonValue& tag : tags) {
        const int from = first + tag["from"].integer();
        const int to = first + tag["to"].integer();
        if (to >= std::ssize(drawing.frames)) {
            tag["to"].refuse("the tag " + in_quotes(tag["name"].text()) +
                             " ends past the last of the sheet's " + std::to_string(drawing.frames.size()) +
                             " frames: export all the frames, and the empty ones too");
        }
        sprites.count_frames(tag, static_cast<std::size_t>(to - from) + 1);
        std::vector<int>& numbers = drawing.tags.emplace_back(AsepriteDrawing::Tag{tag}).frames;
        for (int number = from; number <= to; ++number) numbers.push_back(number);
    }
}

/// Gives each tag the frames that are named for it. Tags of one name are for one file after another.
void add_tags_by_name(const AsepriteTags& tags, std::vector<NamedDrawing>& drawings) {
    std::map<std::string_view, AsepriteTags> by_name;
    for (const JsonValue& tag : tags) by_name[tag["name"].text()].push_back(tag);
    std::map<std::string_view, std::map<std::string_view, std::size_t>> files_by_name;
    for (NamedDrawing& drawing : drawings) {
        for (const auto& [name, frames] : drawing.frames_by_tag) {
            auto& files = files_by_name[name];
            const std::size_t place = files.emplace(drawing.file(), files.size()).first->second;
            if (place < by_name[name].size()) drawing.tags.push_back({by_name[name][place], frames});
        }
        std::sort(drawing.tags.begin(), drawing.tags.end(),
                  [](const auto& a, const auto& b) { return a.entry.offset() < b.entry.offset(); });
    }
}

[[noreturn]] void refuse_unowned_tags(const JsonValue& meta) {
    meta["frameTags"].refuse(
        "the sheet holds several drawings, and its tags do not say whose they are: export a sheet for each, "
        "or with 'Split Tags' and the default item names");
}

/// All the frames as one drawing, for a sheet whose names tell nothing.
AsepriteDrawing unnamed_drawing(const JsonValue& meta, const AsepriteTags& tags,
                                const std::vector<SheetFrame>& frames, SheetSprites& sprites) {
    AsepriteDrawing drawing{.frames = frames};
    const std::vector<AsepriteTags> files = tags_by_file(tags);
    std::size_t total = 0;
    for (const AsepriteTags& file : files) total += frames_under(file);
    if (total == frames.size() && is_from_aseprite(meta)) {
        // Each file ends with a tag, and so the next starts just after it.
        int first = 0;
        for (const AsepriteTags& file : files) {
            add_tags_by_range(file, first, drawing, sprites);
            first += static_cast<int>(frames_under(file));
        }
        return drawing;
    }
    const auto differs = [&](const SheetFrame& other) {
        return other.frame.width != frames[0].frame.width || other.frame.height != frames[0].frame.height;
    };
    const bool in_order = std::is_sorted(
        tags.begin(), tags.end(),
        [](const JsonValue& a, const JsonValue& b) { return a["from"].integer() < b["from"].integer(); });
    if (!tags.empty() && frames_under(tags) < frames.size() && is_from_aseprite(meta) &&
        (!in_order || std::any_of(frames.begin(), frames.end(), differs)))
        refuse_unowned_tags(meta);
    add_tags_by_range(tags, 0, drawing, sprites);
    return drawing;
}

}  // namespace

std::vector<AsepriteDrawing> aseprite_drawings(const JsonValue& meta, const std::vector<SheetFrame>& frames,
                                               SheetSprites& sprites) {
    AsepriteTags tags;
    for (const JsonValue& tag : meta["frameTags"].items()) tags.push_back(tag);
    const std::size_t tagged = frames_under(tags);
    std::vector<NamedDrawing> drawings = drawings_by_name(frames);
    std::map<std::string_view, std::size_t> files;
    for (const NamedDrawing& drawing : drawings) files.emplace(drawing.file(), files.size());

    const bool split_tags = std::any_of(drawings.begin(), drawings.end(),
                                        [](const NamedDrawing& one) { return !one.frames_by_tag.empty(); });
    if (!split_tags && files.size() == 1 && is_from_aseprite(meta))
        restore_empty_frames(meta, tagged, drawings, sprites);
    // Tags that fit no drawing show that the names only look like the default ones.
    const auto holds_tags = [&](const NamedDrawing& one) { return one.frames.size() >= tagged; };
    if (!split_tags && std::none_of(drawings.begin(), drawings.end(), holds_tags))
        return {unnamed_drawing(meta, tags, frames, sprites)};

    if (drawings.size() > 1000) meta.refuse("the sheet has more than the limit of 1,000 files and layers");
    if (files.size() > 1 && !meta["slices"].items().empty()) {
        meta["slices"].refuse(
            "the sheet holds several drawings, and its slices do not say whose they are: export a sheet for "
            "each");
    }
    if (split_tags) {
        add_tags_by_name(tags, drawings);
    } else if (!tags.empty()) {
        const std::vector<AsepriteTags> by_file =
            files.size() > 1 ? tags_by_file(tags) : std::vector(1, tags);
        if (by_file.size() != files.size()) refuse_unowned_tags(meta);
        for (NamedDrawing& drawing : drawings)
            add_tags_by_range(by_file[files[drawing.file()]], 0, drawing, sprites);
    }
    return {drawings.begin(), drawings.end()};
}

}  // namespace shmup::detail
