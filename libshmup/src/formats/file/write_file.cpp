#include <shmup/formats/file.hpp>

#include "formats/file/native_path.hpp"
#include "formats/file/temporary_file.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace shmup {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32
bool sync_to_disk(std::FILE* file) {
    return _commit(_fileno(file)) == 0;
}
#else
// Pipes and some file systems cannot be synchronised, which does not mean that the write failed.
bool sync_to_disk(std::FILE* file) {
    return fsync(fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP;
}
#endif

/// `file` is null if it has just failed to open.
std::error_code write_and_sync(const detail::OpenFile& file, std::string_view bytes) {
    const bool written = file &&
                         (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file.get()) == 1) &&
                         std::fflush(file.get()) == 0 && sync_to_disk(file.get());
    return written ? std::error_code() : detail::last_system_error();
}

std::error_code replace_file(const fs::path& path, std::string_view bytes) {
    // This comes first, since on a full disk the abandoned files may hold the room that is needed.
    detail::remove_abandoned_files(path.parent_path());
    const auto temporary = detail::create_temporary_file(path.parent_path());
    if (!temporary) return temporary.error();
    std::error_code code = write_and_sync(temporary->stream, bytes);
    if (!code) code = detail::rename_over(*temporary, path);
    if (std::error_code ignored; code) fs::remove(temporary->path, ignored);
    return code;
}

}  // namespace

Result<void> write_file(const FilePath& path, std::string_view bytes) {
    if (path.file_system() != nullptr)
        return failure({.cause = "cannot write the file: it is in a VirtualFileSystem", .file = path.text()});
    const fs::path native = detail::native_path(path);
    std::error_code code;
    const fs::file_status status = fs::status(native, code);
    if (!fs::exists(status)) {
        code = replace_file(native, bytes);
    } else if (!fs::is_regular_file(status)) {
        // A device or a pipe must not be renamed over.
        code = write_and_sync(detail::open_file(native, true), bytes);
    } else if (const fs::path linked = fs::canonical(native, code); !code) {
        code = replace_file(linked, bytes);
    }
    if (code == std::errc::no_such_file_or_directory)
        return failure({.cause = "cannot write the file: its folder does not exist", .file = path.text()});
    if (code) return detail::file_failure(path, "write", code);
    return {};
}

}  // namespace shmup
