#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <shmup/base/result.hpp>

namespace shmup {

/// Files that a game supplies in the place of the disk's: from an archive, from memory or from an engine
/// (docs/formats.md). Each function gets a name from the root, such as "levels/one.tmx", with `/` between
/// folders and no `.` or `..`; the root itself is "". They run on whichever thread loads.
struct VirtualFileSystem {
    /// What errors call the root, such as "assets.zip". Give each file system a name of its own, since an
    /// `App` keeps a level's pictures by their paths.
    std::string name{};
    /// All of a file's bytes. More than `limit` are refused, so it may stop after `limit + 1`.
    std::function<Result<std::string>(const std::string& file, std::size_t limit)> read{};
    /// The names of what is directly inside a folder, in any order. Only `list_folder` needs it.
    std::function<Result<std::vector<std::string>>(const std::string& folder)> list{};
    /// Without it, `file_exists` tries to read the file.
    std::function<bool(const std::string& file)> exists{};
};

/// A file's name, in UTF-8 on every platform. Made from text or from a `std::filesystem::path`, it is on the
/// disk. Made from a `VirtualFileSystem`, it is in that file system, and so is every path that is made from
/// it.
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
    /// The file system's root folder: `load_level(root / "one.tmx")`. The file system lives as long as any
    /// path in it.
    explicit FilePath(VirtualFileSystem file_system);

    const std::string& text() const { return text_; }
    /// Null for a path on the disk.
    const VirtualFileSystem* file_system() const { return file_system_.get(); }
    /// The path that has this one's file system and another `text`, such as one of `Script::imports`.
    FilePath with_text(std::string text) const;
    /// The name without its folders and its extension.
    std::string stem() const;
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
    std::shared_ptr<const VirtualFileSystem> file_system_;
};

inline constexpr std::size_t mebibyte = std::size_t{1} << 20;

/// All of a file's bytes, unchanged. A file of more than `limit` bytes is refused.
Result<std::string> read_file(const FilePath& path, std::size_t limit = 64 * mebibyte);

/// Replaces a file atomically: after a failure or a crash it holds all the old bytes or all the new.
/// Its folder must exist. It also removes any temporary files that killed writers left in that folder.
/// It fails for a path in a `VirtualFileSystem`.
Result<void> write_file(const FilePath& path, std::string_view bytes);

bool file_exists(const FilePath& path);

/// The files and folders that are directly inside a folder, sorted by the bytes of their names.
Result<std::vector<FilePath>> list_folder(const FilePath& folder);

/// Adds the path to an error that has no file yet: `return in_file(path, parse_thing(*text));`
template <class T>
Result<T> in_file(const FilePath& path, Result<T> result) {
    if (!result && result.error().file.empty()) result.error().file = path.text();
    return result;
}

}  // namespace shmup
