#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <shmup/base/result.hpp>
#include <shmup/formats/file.hpp>

namespace shmup {

/// Where a game keeps profiles, scores and settings. The folder is made by the first write.
/// A file's name is UTF-8, and must be one that every platform allows. For example, it cannot have a slash.
class SaveFolder {
public:
    /// The folder named `game` in the platform's usual place: `$XDG_DATA_HOME` or `~/.local/share`,
    /// `~/Library/Application Support` on macOS, `%APPDATA%` on Windows, and the site's storage in a browser.
    static Result<SaveFolder> open(std::string_view game);
    /// Uses a folder of your choice, as for a portable install or a test.
    explicit SaveFolder(FilePath folder) : folder_(std::move(folder)) {}

    const FilePath& path() const { return folder_; }

    /// The file's bytes, or nothing if it was never written. A file that exists but cannot be read is an
    /// error.
    Result<std::optional<std::string>> read(std::string_view name, std::size_t limit = 64 * mebibyte) const;
    /// After a failure or a crash the file holds all its old bytes or all the new.
    Result<void> write(std::string_view name, std::string_view bytes) const;
    /// Succeeds too when there is no such file.
    Result<void> remove(std::string_view name) const;
    /// Renames a damaged file so that the next save does not overwrite it: to `NAME.damaged`, or if that is
    /// taken to `NAME.damaged-2` and so on. Returns its new path.
    Result<FilePath> set_aside(std::string_view name) const;

private:
    FilePath folder_;
};

}  // namespace shmup
