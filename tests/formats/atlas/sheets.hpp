#pragma once

#include <shmup/formats/atlas.hpp>

#include "formats/helpers.hpp"
#include "formats/image/stb.hpp"
#include "support/memory_folder.hpp"

namespace shmup::test {

/// A PNG whose pixels are letters. A '.' is clear.
inline std::string png_of_letters(const Rows& rows) {
    Image image{static_cast<int>(rows[0].size()), static_cast<int>(rows.size())};
    for (const std::string& row : rows) {
        for (const char letter : row)
            image.pixels.push_back(letter == '.' ? Pixel{0, 0, 0, 0}
                                                 : Pixel{static_cast<std::uint8_t>(letter)});
    }
    return detail::encode_png(image);
}

/// Loads "hero.json", which has "art.png" beside it.
inline Result<Atlas> sheet_of(const std::string& json, const Rows& picture = {"abcdefgh"}) {
    return load_atlas(memory_folder({{"hero.json", json}, {"art.png", png_of_letters(picture)}}, "") /
                      "hero.json");
}

/// A frame as it is drawn.
inline Rows letters_of(const Atlas& atlas, const char* look, int frame = 0) {
    if (atlas.find(look) == nullptr) return {"no such sprite"};
    const Image image = atlas.image_of(atlas.find(look)->frame(frame));
    Rows rows(image.height);
    for (std::size_t index = 0; index < image.pixels.size(); ++index)
        rows[index / image.width] +=
            image.pixels[index].alpha == 0 ? '.' : static_cast<char>(image.pixels[index].red);
    return rows;
}

/// The first row of each of a sprite's frames.
inline std::string frames_of(const Atlas& atlas, const char* look) {
    std::string letters = letters_of(atlas, look)[0];
    for (int frame = 1; atlas.find(look) != nullptr && frame < atlas.find(look)->frames; ++frame)
        letters += letters_of(atlas, look, frame)[0];
    return letters;
}

inline Rows sprite_names(const Result<Atlas>& atlas) {
    if (!atlas) return {error_of(atlas)};
    Rows names;
    for (const AtlasSprite& sprite : atlas->sprites) names.push_back(sprite.name);
    return names;
}

/// A hash of frames of one pixel, from left to right, each with the members in `more`.
inline std::string pixel_frames(const Rows& names, const Rows& more = {}) {
    std::string json = R"("frames": {)";
    for (std::size_t index = 0; index < names.size(); ++index) {
        json.append(index > 0 ? ",\n\"" : "\n\"").append(names[index]).append(R"(": {"frame": {"x": )");
        json.append(std::to_string(index)).append(R"(, "y": 0, "w": 1, "h": 1})");
        json.append(index < more.size() ? ", " + more[index] : "").append("}");
    }
    return json + "}";
}

}  // namespace shmup::test
