#include "script/compiler/source_files.hpp"

#include <algorithm>

namespace shmup::detail {
namespace {

constexpr std::size_t max_imported_files = 100;
constexpr std::size_t max_total_source_bytes = 4 * max_source_bytes;

std::string with_slashes(std::string_view path) {
    std::string portable(path);
    std::replace(portable.begin(), portable.end(), '\\', '/');
    return portable;
}

std::string without_dots(std::string_view path) {
    const std::string portable = with_slashes(path);
    std::vector<std::string_view> parts;
    for (std::string_view rest = portable; !rest.empty();) {
        const std::string_view part = rest.substr(0, rest.find('/'));
        rest.remove_prefix(std::min(part.size() + 1, rest.size()));
        if (part == ".." && !parts.empty() && parts.back() != "..") {
            parts.pop_back();
        } else if (!part.empty() && part != ".") {
            parts.push_back(part);
        }
    }
    std::string key = portable.starts_with('/') ? "/" : "";
    for (const std::string_view part : parts) key.append(part).append("/");
    return key;
}

std::string path_beside(std::string_view file, std::string_view name) {
    std::string path = with_slashes(name);
    const bool absolute = path.starts_with('/') || path.find(":/") == 1;
    return absolute ? path : std::string(file.substr(0, file.find_last_of("/\\") + 1)).append(path);
}

}  // namespace

SourceFiles::SourceFiles(std::string_view text, std::string_view path, ImportReader reader)
    : reader_(reader) {
    files_.push_back({SourceText(text, path), without_dots(path)});
}

Result<std::size_t> SourceFiles::import(std::size_t importer, std::string_view name) {
    if (!reader_) return failure({"this text was given no way to read other files"});
    if (name.empty()) return failure({"the name is empty"});
    std::string path = path_beside(source(importer).file(), name);
    std::string key = without_dots(path);
    for (std::size_t file = 0; file < files_.size(); ++file) {
        if (files_[file].key == key) return file;
    }
    if (files_.size() > max_imported_files) return failure({"a script has at most 100 imported files"});
    Result<std::string> bytes = reader_(path);
    if (!bytes) return failure(bytes.error());
    const std::string& kept_path = strings_.emplace_back(std::move(path));
    SourceText text(strings_.emplace_back(std::move(*bytes)), kept_path);
    if (const auto refusal = text.refusal()) return failure(*refusal);
    const std::size_t start = files_.back().start + files_.back().source.text().size() + 1;
    if (start + text.text().size() > max_total_source_bytes + files_.size())
        return failure({"a script's files are longer than 4 MiB together"});
    files_.push_back({std::move(text), std::move(key), start});
    return files_.size() - 1;
}

std::vector<std::string> SourceFiles::imported_paths() const {
    std::vector<std::string> paths;
    for (std::size_t file = 1; file < files_.size(); ++file) paths.emplace_back(source(file).file());
    return paths;
}

std::size_t SourceFiles::file_at(std::size_t offset) const {
    const auto after = std::partition_point(files_.begin(), files_.end(),
                                            [&](const File& file) { return file.start <= offset; });
    return static_cast<std::size_t>(after - files_.begin()) - 1;
}

Site SourceFiles::site_at(std::size_t offset) {
    const std::size_t index = file_at(offset);
    File& file = files_[index];
    offset -= file.start;
    const int line = file.source.line_at(offset);
    if (line != file.site.line || offset < file.site_offset) {
        file.site = {.line = line, .column = 1};
        file.site_offset = file.source.line_start(line);
    }
    for (; file.site_offset < offset; ++file.site_offset)
        file.site.column += continues_character(file.source.text()[file.site_offset]) ? 0 : 1;
    file.site.file = static_cast<int>(index);
    return file.site;
}

Error SourceFiles::error(const Mistake& mistake) const {
    const File& file = files_[file_at(mistake.offset)];
    return file.source.error({mistake.offset - file.start, mistake.cause});
}

}  // namespace shmup::detail
