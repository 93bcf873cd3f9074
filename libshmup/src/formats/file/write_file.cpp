#include <atomic>

#include <shmup/formats/file.hpp>

#include "formats/file/native_path.hpp"
#include "formats/file/open_file.hpp"

#ifdef _WIN32
#include <io.h>
#include <process.h>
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
int process_number() {
    return _getpid();
}
#else
// Pipes and some file systems cannot be synchronised, which is no failure to write.
bool sync_to_disk(std::FILE* file) {
    return fsync(fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP;
}
int process_number() {
    return getpid();
}
#endif

std::error_code write_bytes(const fs::path& path, std::string_view bytes) {
    const detail::OpenFile file = detail::open_file(path, true);
    const bool written = file &&
                         (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file.get()) == 1) &&
                         std::fflush(file.get()) == 0 && sync_to_disk(file.get());
    return written ? std::error_code() : detail::last_system_error();
}

std::error_code replace_file(const fs::path& path, std::string_view bytes) {
    static std::atomic<unsigned> drafts = 0;  // Two threads never share a draft.
    fs::path draft = path;
    draft += "." + std::to_string(process_number()) + "-" + std::to_string(drafts++) + ".tmp";
    std::error_code code = write_bytes(draft, bytes);
    std::error_code ignored;
    if (const fs::file_status old = fs::status(path, ignored); fs::exists(old)) {
        fs::permissions(draft, old.permissions(), ignored);
    }
    if (!code) fs::rename(draft, path, code);
    if (code) fs::remove(draft, ignored);
    return code;
}

}  // namespace

Result<void> write_file(const FilePath& path, std::string_view bytes) {
    const fs::path native = detail::native_path(path);
    std::error_code code;
    const fs::file_status status = fs::status(native, code);
    if (!fs::exists(status)) {
        code = replace_file(native, bytes);
    } else if (!fs::is_regular_file(status)) {
        code = write_bytes(native, bytes);  // A device or a pipe must not be renamed over.
    } else if (const fs::path linked = fs::canonical(native, code); !code) {
        code = replace_file(linked, bytes);
    }
    if (code) return detail::file_failure(path, "write", code);
    return {};
}

}  // namespace shmup
