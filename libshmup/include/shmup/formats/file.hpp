#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include <shmup/base/result.hpp>

namespace shmup {

/// A file's name, in UTF-8 on every platform. Made from text or from a `std::filesystem::path`.
class FilePath {
public:
    FilePath() = default;
    FilePath(const char* text) : text_(text) {}
    FilePath(std::string text) : text_(std::move(text)) {}
    FilePath(std::string_view text) : text_(text) {}
    template <class Path, class = decltype(std::declval<const Path&>().u8string())>
    FilePath(const Path& path) {
        for (const auto byte : path.u8string()) text_ += static_cast<char>(byte);
    }

    const std::string& text() const { return text_; }
    /// The extension in lower case, with its dot, such as ".tmx". Empty when there is none.
    std::string extension() const;
    /// Resolves a name that is written inside this file: it is relative to this file's folder, unless
    /// absolute. A backslash in `name` separates folders on every platform.
    FilePath beside(std::string_view name) const;
    /// The path of `name` inside this folder.
    FilePath operator/(std::string_view name) const;

    bool operator==(const FilePath&) const = default;

private:
    std::string text_;
};

inline constexpr std::size_t mebibyte = std::size_t{1} << 20;

/// All of a file's bytes, unchanged. A file of more than `limit` bytes is refused.
Result<std::string> read_file(const FilePath& path, std::size_t limit = 64 * mebibyte);

/// Replaces a file atomically: after a failure or a crash it holds all the old bytes or all the new.
/// Its folder must exist. It also removes any temporary files that killed writers left in that folder.
Result<void> write_file(const FilePath& path, std::string_view bytes);

bool file_exists(const FilePath& path);

/// Adds the path to an error that has no file yet: `return in_file(path, parse_thing(*text));`
template <class T>
Result<T> in_file(const FilePath& path, Result<T> result) {
    if (!result && result.error().file.empty()) result.error().file = path.text();
    return result;
}

}  // namespace shmup
