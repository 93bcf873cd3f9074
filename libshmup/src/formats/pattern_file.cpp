#include <shmup/formats/pattern_file.hpp>

#include "base/internal.hpp"
#include "formats/bulletml/tree.hpp"

namespace shmup {
namespace {

/// Converts UTF-16 to UTF-8, and leaves any other encoding as it is, since BulletML's own words are all
/// ASCII. pugixml could convert as it parses, but would not hand over the text that its offsets count in.
std::string without_utf16(std::string_view text) {
    return detail::is_utf16(text) ? detail::utf8_from_utf16(text) : std::string(detail::without_bom(text));
}

}  // namespace

Result<Script> compile_bulletml(std::string_view text, std::string_view file) {
    if (text.size() > mebibyte) return failure({"the text is longer than 1 MiB", std::string(file)});
    const std::string narrow = without_utf16(text);
    const std::string shown = detail::valid_utf8(narrow, "?");
    const detail::SourceText source(shown, file);
    try {
        return detail::assemble_bulletml(detail::read_bulletml_tree(narrow), source);
    } catch (const detail::Mistake& mistake) {
        return failure(source.error({mistake.offset, detail::valid_utf8(mistake.cause, "?")}));
    }
}

Result<Script> parse_pattern(std::string_view bytes, const Vocabulary& vocabulary, const FilePath& file) {
    const bool bulletml =
        file.extension() == ".xml" || detail::trimmed(without_utf16(bytes)).starts_with('<');
    if (bulletml) return compile_bulletml(bytes, file.text());
    const auto read = [&](const std::string& path) { return read_file(file.with_text(path), mebibyte); };
    return compile_pattern_with_imports(bytes, vocabulary, file.text(),
                                        file.text().empty() ? ImportReader() : read);
}

Result<Script> load_pattern(const FilePath& path, const Vocabulary& vocabulary) {
    return read_file(path, mebibyte).and_then([&](const std::string& bytes) {
        return parse_pattern(bytes, vocabulary, path);
    });
}

}  // namespace shmup
