#pragma once

#include <filesystem>

#include "formats/file/open_file.hpp"

// The temporary files through which `write_file` replaces a file.
//
// A writer that is killed cannot remove its temporary file, so the next write to that folder does. To tell an
// abandoned file from one that is still being written, each writer holds a lock on its file until it has been
// renamed. The system releases that lock when the writer dies, however it dies. No writer waits for a lock.

namespace shmup::detail {

struct TemporaryFile {
    std::filesystem::path path{};
    OpenFile stream{};  ///< The lock lasts until this is closed.
};

/// Creates and locks a new file in the folder, which may be empty for the working folder.
tl::expected<TemporaryFile, std::error_code> create_temporary_file(const std::filesystem::path& folder);

/// Renames the file over `target`, and gives it the permissions of any file that it replaces.
std::error_code rename_over(const TemporaryFile& file, const std::filesystem::path& target);

/// Removes the folder's temporary files that no writer has locked. Any that cannot be removed is left.
void remove_abandoned_files(const std::filesystem::path& folder);

}  // namespace shmup::detail
