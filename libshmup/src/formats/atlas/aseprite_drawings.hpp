#pragma once

#include "formats/atlas/json_sheet.hpp"

namespace shmup::detail {

/// The frames of one Aseprite file, or of one of its layers.
struct AsepriteDrawing {
    struct Tag {
        JsonValue entry{};
        std::vector<int> frames{};  ///< Never empty.
    };

    std::string_view title{};  ///< "FILE (LAYER)". Empty if the frames' names do not tell.
    std::vector<SheetFrame> frames{};
    std::vector<Tag> tags{};
};

/// Divides a sheet into its drawings, and finds the frames of each tag. Refuses one that leaves that in
/// doubt.
std::vector<AsepriteDrawing> aseprite_drawings(const JsonValue& meta, const std::vector<SheetFrame>& frames,
                                               SheetSprites& sprites);

}  // namespace shmup::detail
