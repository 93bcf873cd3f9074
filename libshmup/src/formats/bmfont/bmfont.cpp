#include "formats/bmfont/bmfont.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "base/internal.hpp"
#include "formats/bmfont/pages.hpp"
#include "formats/bmfont/records.hpp"

namespace shmup::detail {
namespace {

constexpr int bm_max_pages = 256, bm_max_length = 65535;
constexpr std::size_t bm_max_pixels = std::size_t{8192} * 8192;

/// An empty value, as in `unicode=""`, counts as none.
const BmField* bm_field(const BmRecord& record, std::string_view key) {
    const auto found = std::find_if(record.fields.begin(), record.fields.end(), [&](const BmField& field) {
        return field.key == key && field.value != BmField().value;
    });
    return found == record.fields.end() ? nullptr : &*found;
}

std::string_view bm_text(const BmRecord& record, std::string_view key) {
    const BmField* field = bm_field(record, key);
    const auto* text = field != nullptr ? std::get_if<std::string_view>(&field->value) : nullptr;
    return text != nullptr ? *text : "";
}

/// With no fallback, the field must be there.
double bm_number(const BmRecord& record, std::string_view key, std::optional<double> fallback = {},
                 std::int64_t low = -bm_max_length, std::int64_t high = bm_max_length, bool whole = false) {
    const BmField* field = bm_field(record, key);
    if (field == nullptr && fallback) return *fallback;
    const auto subject = [&] { return in_quotes(key) + " of " + in_quotes(record.tag); };
    if (field == nullptr) throw BmFault{record.offset, subject() + " is missing"};
    const auto* text = std::get_if<std::string_view>(&field->value);
    const std::optional<double> number = text != nullptr ? real_from(*text) : std::get<double>(field->value);
    if (number && *number >= static_cast<double>(low) && *number <= static_cast<double>(high) &&
        (!whole || *number == std::floor(*number)))
        return *number;
    throw BmFault{field->offset, subject() +
                                     (whole ? " must be a whole number from " : " must be a number from ") +
                                     std::to_string(low) + " to " + std::to_string(high) +
                                     (text != nullptr ? ", not " + in_quotes(*text) : "")};
}

int bm_count(const BmRecord& record, std::string_view key, std::optional<double> fallback = {},
             int high = bm_max_length) {
    return static_cast<int>(bm_number(record, key, fallback, 0, high, true));
}

char32_t bm_code(const BmRecord& record, std::string_view key) {
    return static_cast<char32_t>(static_cast<std::int64_t>(bm_number(record, key, {}, -1, 0xFFFFFFFF, true)));
}

/// Whether the ids are those of a Windows code page that differs from Unicode. Many tools write `unicode=0`
/// over ids that are Unicode's, so only a code page's name or number says so.
bool bm_has_code_page(const BmRecord& info) {
    constexpr auto names = std::to_array<std::string_view>(
        {"shiftjis", "hangul", "johab", "gb2312", "chinesebig5", "greek", "turkish", "vietnamese", "hebrew",
         "arabic", "baltic", "russian", "thai", "easteurope", "oem", "mac"});
    const BmField* charset = bm_field(info, "charset");
    if (charset == nullptr || bm_number(info, "unicode", 0) != 0) return false;
    if (const double* number = std::get_if<double>(&charset->value)) return *number > 2;
    return std::find(names.begin(), names.end(), lower_case(bm_text(info, "charset"))) != names.end();
}

/// Gathers the records, and then checks them against the pages.
class BmBuilder {
public:
    void add(const BmRecord& record) {
        if (record.tag == "char") {
            add_char(record);
        } else if (record.tag == "kerning") {
            const char32_t first = bm_code(record, "first"), second = bm_code(record, "second");
            font_.kerning[{first, second}] = static_cast<float>(bm_number(record, "amount"));
        } else if (record.tag == "info") {
            // A negative size is the height of the letters, and a positive one that of their cells.
            size_ = std::abs(bm_number(record, "size", 0));
            font_.smooth = bm_number(record, "smooth", 1) != 0;
            code_page_ = bm_has_code_page(record);
        } else if (record.tag == "common") {
            line_height_ = bm_number(record, "lineHeight");
            base_ = bm_number(record, "base", line_height_);
            packed_ = bm_number(record, "packed", 0) != 0;
            outlined_ = bm_number(record, "alphaChnl", 0) == 2;
        } else if (record.tag == "page") {
            const int id = bm_count(record, "id", {}, bm_max_pages - 1);
            if (bm_text(record, "file").empty()) throw BmFault{record.offset, "'file' of 'page' is missing"};
            pages_[id] = {std::string(bm_text(record, "file")), record.offset};
        } else if (record.tag == "chars") {
            promised_ = bm_number(record, "count", 0, -1, 0x110000);
            promised_at_ = record.offset;
        }
    }

    BmFont finish(FunctionRef<Result<Image>(std::string_view)> load_page) {
        if (!base_) throw BmFault{0, "the file is not a BMFont: it has no 'common' record"};
        if (chars_.empty()) throw BmFault{0, "the font has no 'char' records"};
        // Some tools count a letter or two that they do not write.
        if (promised_ > static_cast<double>(chars_.size() + 2)) {
            throw BmFault{promised_at_, "the font has only " + std::to_string(chars_.size()) +
                                            " 'char' records: it is cut short, or this count is wrong"};
        }
        font_.size = static_cast<float>(std::max(size_ > 0 ? size_ : line_height_, 1.0));
        for (Char& one : chars_) {
            one.glyph.corner.y += static_cast<float>(*base_);
            if (one.glyph.rect.width > 0 && one.glyph.rect.height > 0)
                place(one, load_page);
            else
                one.glyph.rect = {};
            font_.glyphs[one.code] = one.glyph;
        }
        return std::move(font_);
    }

private:
    struct Page {
        std::string file;
        std::size_t offset = 0;
    };
    struct Char {
        char32_t code = 0;
        BmGlyph glyph{};
        int page = 0, channel = 0;
        std::size_t offset = 0;
    };

    void add_char(const BmRecord& record) {
        Char one{.code = bm_code(record, "id"), .offset = record.offset};
        if (code_page_ && one.code > 127 && one.code != BmFont::missing)
            throw BmFault{record.offset,
                          "the ids are those of a Windows charset: export the font as Unicode"};
        one.glyph.rect = {bm_count(record, "x"), bm_count(record, "y"), bm_count(record, "width"),
                          bm_count(record, "height")};
        one.glyph.corner.x = static_cast<float>(bm_number(record, "xoffset"));
        one.glyph.corner.y = -static_cast<float>(bm_number(record, "yoffset") + one.glyph.rect.height);
        one.glyph.advance = static_cast<float>(bm_number(record, "xadvance"));
        one.page = bm_count(record, "page", 0, bm_max_pages - 1);
        one.channel = bm_count(record, "chnl", 15, 255);
        chars_.push_back(one);
    }

    /// Finds the glyph's picture, which is loaded when the first glyph needs it.
    void place(Char& one, FunctionRef<Result<Image>(std::string_view)> load_page) {
        const auto page = pages_.find(one.page);
        if (page == pages_.end()) throw BmFault{one.offset, "there is no page " + std::to_string(one.page)};
        const auto subject = [&] { return "the page " + in_quotes(page->second.file); };
        const bool single = one.channel == 1 || one.channel == 2 || one.channel == 4 || one.channel == 8;
        const int channel = packed_ && single ? one.channel : 15;
        const auto [known, fresh] = pictures_.try_emplace({one.page, channel}, font_.pages.size());
        if (fresh) {
            Result<Image> image = load_page(page->second.file);
            if (!image) throw BmFault{page->second.offset, subject() + ": " + image.error().cause};
            pixels_ += image->pixels.size();
            if (pixels_ > bm_max_pixels)
                throw BmFault{page->second.offset,
                              "the pages are over the limit of 8,192 squared pixels in all"};
            font_.pages.push_back(channel == 15 ? bmfont_page(std::move(*image))
                                                : bmfont_channel(std::move(*image), channel, outlined_));
        }
        one.glyph.page = known->second;
        const Image& picture = font_.pages[one.glyph.page];
        const PixelRect& rect = one.glyph.rect;
        if (rect.x + rect.width > picture.width || rect.y + rect.height > picture.height) {
            throw BmFault{one.offset, "the letter lies outside " + subject() + ", which is " +
                                          std::to_string(picture.width) + " by " +
                                          std::to_string(picture.height)};
        }
    }

    BmFont font_;
    std::vector<Char> chars_;
    std::map<int, Page> pages_;                            ///< By id.
    std::map<std::pair<int, int>, std::size_t> pictures_;  ///< Indices of `font_.pages`, by id and channel.
    std::optional<double> base_;
    double size_ = 0, line_height_ = 0, promised_ = 0;
    std::size_t promised_at_ = 0, pixels_ = 0;
    bool code_page_ = false, packed_ = false, outlined_ = false;
};

}  // namespace

bool is_bmfont(std::string_view bytes) {
    const std::string_view text = trimmed(without_bom(bytes));
    const auto starts = {"BMF", "info ", "common ", "<"};
    return is_utf16(bytes) || std::any_of(starts.begin(), starts.end(),
                                          [&](const char* start) { return text.starts_with(start); });
}

Result<BmFont> parse_bmfont(std::string_view bytes, FunctionRef<Result<Image>(std::string_view)> load_page) {
    if (bytes.size() > 16 * mebibyte) return failure({.cause = "the font is over the limit of 16 MiB"});
    const bool binary = bytes.starts_with("BMF");
    const std::string converted = is_utf16(bytes) ? utf8_from_utf16(bytes) : "";
    const std::string_view text = without_bom(is_utf16(bytes) ? std::string_view(converted) : bytes);
    if (trimmed(text).starts_with('{'))
        return failure({.cause = "the font is JSON: export it as text, XML or binary"});
    try {
        BmBuilder builder;
        const auto add = [&](const BmRecord& record) { builder.add(record); };
        if (binary)
            read_bmfont_binary(bytes, add);
        else if (trimmed(text).starts_with('<'))
            read_bmfont_xml(text, add);
        else
            read_bmfont_text(text, add);
        return builder.finish(load_page);
    } catch (const BmFault& fault) {
        if (binary) return failure({.cause = "at byte " + std::to_string(fault.offset) + ": " + fault.cause});
        return failure(error_at_offset(text, fault.offset, fault.cause));
    }
}

}  // namespace shmup::detail
