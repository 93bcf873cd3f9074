#pragma once

#include <set>

#include <shmup/formats/atlas.hpp>

#include "formats/json/json.hpp"

// Aseprite and TexturePacker write the same list of frames, which json_sheet.cpp reads. They differ in how
// frames make sprites: by tags in aseprite_sheet.cpp, and by names in packer_sheet.cpp.

namespace shmup::detail {

struct SheetFrame {
    JsonValue entry{};
    std::string_view name{};  ///< As the file has it.
    AtlasSprite::Frame frame{};
    std::optional<AtlasSprite::Borders> borders{};
};

/// Collects a sheet's sprites, within its limits. An error is placed at the `source` of the call.
class SheetSprites {
public:
    /// Counts frames against the limit. Call it before making them, since one short tag can ask for many.
    void count_frames(const JsonValue& source, std::size_t frames);
    bool has(const std::string& name) const { return names_.contains(name); }
    /// Fills in the fields that follow from the sprite's `packed_frames`, of which it must have some.
    void add(const JsonValue& source, AtlasSprite sprite);
    std::vector<AtlasSprite> take() { return std::move(sprites_); }

private:
    std::vector<AtlasSprite> sprites_;
    std::set<std::string> names_;
    std::size_t frames_ = 0;
};

/// A frame's name, taken apart: "hero/run_07.png" is number 7 of the sequence "hero/run".
struct SheetFrameName {
    std::string_view plain{};     ///< Without a picture's extension.
    std::string_view sequence{};  ///< `plain`, without a last number and what separates it.
    std::optional<int> number{};
};
SheetFrameName sheet_frame_name(std::string_view name);

bool is_from_aseprite(const JsonValue& meta);
/// Reads `x`, `y`, `w` and `h`.
PixelRect read_sheet_rect(const JsonValue& value);
/// The borders around a nine-slice panel's centre, which must lie inside the frame.
AtlasSprite::Borders borders_around(const JsonValue& centre, int width, int height);
/// An origin for a pivot that is given in pixels from the top left of the frame.
Vektor2D origin_at(double x, double y, const AtlasSprite::Frame& frame);
/// A loop of `count` of the frames, from `first`.
SpriteClip clip_of_frames(std::string_view name, const std::vector<AtlasSprite::Frame>& frames,
                          std::size_t first, std::size_t count);

/// `sheet_name` is for a sprite to which the file gives no name.
void add_aseprite_sprites(const JsonValue& root, const std::vector<SheetFrame>& frames,
                          const std::string& sheet_name, SheetSprites& sprites);
void add_packer_sprites(const JsonValue& root, const std::vector<SheetFrame>& frames,
                        const std::string& sheet_name, SheetSprites& sprites);

/// The picture of one page. `page` has its `image`, which a sheet need not name, and its `size`.
Image load_sheet_picture(const JsonValue& page);
/// Puts another page's picture below those before it.
void append_sheet_picture(const JsonValue& page, const Image& picture, Image& all);

Result<Atlas> parse_json_atlas(std::string_view text, const FilePath& file);
Result<Atlas> parse_toml_atlas(std::string_view text, const FilePath& file);

}  // namespace shmup::detail
