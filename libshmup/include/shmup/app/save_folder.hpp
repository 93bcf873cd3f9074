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
/// A file's name is UTF-8, and must be one that every platform allows: no slash, for one.
class SaveFolder {
public:
    /// The folder named `game` in the platform's usual place: `$XDG_DATA_HOME` or `~/.local/share`,
    /// `~/Library/Application Support` on macOS, `%APPDATA%` on Windows.
    static Result<SaveFolder> open(std::string_view game);
    /// Any other folder: a portable install's, or a test's.
    explicit SaveFolder(FilePath folder) : folder_(std::move(folder)) {}

    const FilePath& path() const { return folder_; }

    /// Nothing when the file was never written; an error when it is there but cannot be read.
    Result<std::optional<std::string>> read(std::string_view name, std::size_t limit = 64 * mebibyte) const;
    /// After a failure or a crash the file holds all its old bytes or all the new.
    Result<void> write(std::string_view name, std::string_view bytes) const;
    /// Succeeds too when there is no such file.
    Result<void> remove(std::string_view name) const;
    /// Renames a damaged file so that no write can reach it: to `NAME.damaged`, or if that is taken to
    /// `NAME.damaged-2` and so on. Returns where it now is.
    Result<FilePath> set_aside(std::string_view name) const;

private:
    FilePath folder_;
};

}  // namespace shmup
