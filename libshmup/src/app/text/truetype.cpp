#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_assert(condition) static_cast<void>(0)
#include <algorithm>
#include <unordered_map>

#include <stb_truetype.h>

#include "app/text/typeface.hpp"

namespace shmup::detail {
namespace {

class TrueTypeFace final : public Typeface {
public:
    explicit TrueTypeFace(std::string bytes) : bytes_(std::move(bytes)) {}

    /// stb_truetype checks no lengths, so this refuses what is cut short or is something else.
    Result<void> open(int index) {
        if (!is_truetype(bytes_)) return failure({.cause = "not a TrueType or OpenType font"});
        const auto* data = reinterpret_cast<const unsigned char*>(bytes_.data());
        const int count = stbtt_GetNumberOfFonts(data);
        if (index < 0 || index >= count) {
            return failure({.cause = "there is no font at index " + std::to_string(index) +
                                     ": the file has " + std::to_string(count)});
        }
        const bool listed = 16 + 4 * static_cast<std::uint64_t>(index) <= bytes_.size();
        const int start = listed ? stbtt_GetFontOffsetForIndex(data, index) : -1;
        if (start < 0 || !tables_fit(start)) return failure({.cause = "the font is cut short"});
        if (stbtt_InitFont(&info_, data, start) == 0)
            return failure({.cause = "the font lacks outlines or a Unicode table"});
        em_ = stbtt_ScaleForMappingEmToPixels(&info_, 1);
        if (!std::isfinite(em_)) return failure({.cause = "the font's em has no size"});
        int top = 0;
        if (stbtt_GetCodepointBox(&info_, 'H', nullptr, nullptr, nullptr, &top) != 0 && top > 0)
            cap_height_ = static_cast<float>(top) * em_;
        return {};
    }

    float cap_height() const override { return cap_height_; }

    bool has(char32_t letter) override { return glyph_of(letter) != 0; }

    float advance(char32_t letter) override {
        int width = 0;
        stbtt_GetGlyphHMetrics(&info_, glyph_of(letter), &width, nullptr);
        return static_cast<float>(width) * em_;
    }

    float kerning(char32_t left, char32_t right) override {
        return static_cast<float>(stbtt_GetGlyphKernAdvance(&info_, glyph_of(left), glyph_of(right))) * em_;
    }

    GlyphBitmap render(char32_t letter, int texels_per_em) override {
        const float scale = em_ * static_cast<float>(texels_per_em);
        const int glyph = glyph_of(letter);
        int left = 0, top = 0, right = 0, bottom = 0;
        stbtt_GetGlyphBitmapBox(&info_, glyph, scale, scale, &left, &top, &right, &bottom);
        const int width = right - left, height = bottom - top;
        if (std::min(width, height) <= 0 || std::max(width, height) > 8 * texels_per_em) return {};
        // The bitmap has a clear border of one texel, so that filtering does not pick up its neighbours.
        GlyphBitmap bitmap{width + 2, height + 2, {}, Vektor2D(left - 1, -bottom - 1)};
        bitmap.values.resize(static_cast<std::size_t>(bitmap.width) * bitmap.height);
        stbtt_MakeGlyphBitmap(&info_, &bitmap.values[bitmap.width + 1], width, height, bitmap.width, scale,
                              scale, glyph);
        return bitmap;
    }

private:
    /// The letter's index in the font, which is 0 if the font lacks it. The search is slow in a large font.
    int glyph_of(char32_t letter) {
        const auto [entry, fresh] = glyphs_.try_emplace(letter);
        if (fresh) entry->second = stbtt_FindGlyphIndex(&info_, static_cast<int>(letter));
        return entry->second;
    }

    std::uint64_t big_endian(std::size_t at, std::size_t size) const {
        std::uint64_t value = 0;
        for (const char byte : std::string_view(bytes_).substr(at, size))
            value = value << 8 | static_cast<unsigned char>(byte);
        return value;
    }

    bool tables_fit(std::size_t start) const {
        if (start > bytes_.size() || bytes_.size() - start < 12) return false;
        const std::size_t end = start + 12 + 16 * static_cast<std::size_t>(big_endian(start + 4, 2));
        if (end > bytes_.size()) return false;
        for (std::size_t entry = start + 12; entry < end; entry += 16)
            if (big_endian(entry + 8, 4) + big_endian(entry + 12, 4) > bytes_.size()) return false;
        return true;
    }

    std::string bytes_;
    stbtt_fontinfo info_{};
    std::unordered_map<char32_t, int> glyphs_;
    float em_ = 1;  ///< The size in ems of one of the font's units.
    float cap_height_ = 0.7F;
};

}  // namespace

bool is_truetype(std::string_view bytes) {
    return bytes.size() >= 16 &&
           stbtt_GetFontOffsetForIndex(reinterpret_cast<const unsigned char*>(bytes.data()), 0) >= 0;
}

Result<std::unique_ptr<Typeface>> parse_truetype(std::string bytes, int index) {
    auto face = std::make_unique<TrueTypeFace>(std::move(bytes));
    if (const Result<void> opened = face->open(index); !opened) return failure(opened.error());
    return std::unique_ptr<Typeface>(std::move(face));
}

}  // namespace shmup::detail
