#include <pugixml.hpp>

#include <shmup/formats/pattern_file.hpp>

#include "formats/bulletml/tree.hpp"
#include "formats/text.hpp"

namespace shmup {
namespace {

/// UTF-16 as UTF-8, and any other text as it is: BulletML's own words are all ASCII. pugixml could convert
/// as it parses, but would not hand over the text that its offsets count in.
std::string narrow_text(std::string_view text) {
    const bool big_endian = text.starts_with("\xFE\xFF");
    if (!big_endian && !text.starts_with("\xFF\xFE")) return std::string(detail::without_bom(text));
    const auto unit_at = [&](std::size_t index) -> unsigned {
        if (index + 1 >= text.size()) return 0;
        const auto high = static_cast<unsigned char>(text[big_endian ? index : index + 1]);
        const auto low = static_cast<unsigned char>(text[big_endian ? index + 1 : index]);
        return high << 8U | low;
    };
    std::wstring wide;  // UTF-16 on Windows, and UTF-32 elsewhere.
    for (std::size_t index = 2; index + 1 < text.size(); index += 2) {
        const unsigned unit = unit_at(index);
        if (unit >> 10U != 0x36 || unit_at(index + 2) >> 10U != 0x37) {
            const bool half_a_pair = unit >> 11U == 0x1B;
            wide += half_a_pair ? L'?' : static_cast<wchar_t>(unit);
            continue;
        }
        index += 2;
        if constexpr (sizeof(wchar_t) == 2) {
            wide += {static_cast<wchar_t>(unit), static_cast<wchar_t>(unit_at(index))};
        } else {
            wide += static_cast<wchar_t>(0x10000 + ((unit & 0x3FFU) << 10U | (unit_at(index) & 0x3FFU)));
        }
    }
    return pugi::as_utf8(wide);
}

/// For showing text of any encoding: each byte that is not UTF-8 becomes `?`.
std::string legible(std::string text) {
    for (std::size_t index = 0; index < text.size();) {
        const std::size_t size = detail::character_size(std::string_view(text).substr(index));
        if (size == 0) text[index] = '?';
        index += size;
    }
    return text;
}

}  // namespace

Result<Script> compile_bulletml(std::string_view text, std::string_view file) {
    if (text.size() > mebibyte) return failure({"the text is longer than 1 MiB", std::string(file)});
    const std::string narrow = narrow_text(text);
    const std::string shown = legible(narrow);
    const detail::SourceText source(shown, file);
    try {
        return detail::assemble_bulletml(detail::read_bulletml_tree(narrow), source);
    } catch (const detail::Mistake& mistake) {
        return failure(source.error({mistake.offset, legible(mistake.cause)}));
    }
}

Result<Script> load_pattern(const FilePath& path, const Vocabulary& vocabulary) {
    const Result<std::string> text = read_file(path, mebibyte);
    if (!text) return failure(text.error());
    const bool bulletml = path.extension() == ".xml" || detail::trimmed(narrow_text(*text)).starts_with('<');
    return bulletml ? compile_bulletml(*text, path.text()) : compile_pattern(*text, vocabulary, path.text());
}

}  // namespace shmup
