#include "formats/file/temporary_file.hpp"

#include <atomic>
#include <chrono>
#include <string>

#include <fcntl.h>

#ifdef _WIN32
#include <io.h>
#include <process.h>
#include <windows.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

namespace shmup::detail {
namespace {

namespace fs = std::filesystem;

using Opened = tl::expected<OpenFile, std::error_code>;

// A temporary file is named `.shmup-PROCESS-TIME-COUNT.tmp`, so that no name is ever used twice.
constexpr std::string_view temporary_prefix = ".shmup-";
constexpr std::string_view temporary_suffix = ".tmp";

#ifdef _WIN32

// On Windows the lock is the open handle itself: nobody else can open the file without sharing it.

int process_number() {
    return _getpid();
}

Opened create_locked(const fs::path& path) {
    HANDLE handle =
        CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    nullptr, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (handle == INVALID_HANDLE_VALUE) {
        return tl::make_unexpected(std::error_code(static_cast<int>(GetLastError()), std::system_category()));
    }
    const int descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_WRONLY);
    if (OpenFile stream{descriptor < 0 ? nullptr : _fdopen(descriptor, "wb")}) return stream;
    const std::error_code code = last_system_error();
    if (descriptor < 0) CloseHandle(handle);
    if (descriptor >= 0) _close(descriptor);
    return tl::make_unexpected(code);
}

void remove_unless_locked(const fs::path& path) {
    HANDLE handle = CreateFileW(path.c_str(), DELETE, 0, nullptr, OPEN_EXISTING,
                                FILE_FLAG_DELETE_ON_CLOSE | FILE_FLAG_OPEN_REPARSE_POINT, nullptr);
    if (handle != INVALID_HANDLE_VALUE) CloseHandle(handle);
}

// Windows cannot replace a file while it is open, as it briefly is for another writer or a virus scanner.
std::error_code move_into_place(const fs::path& from, const fs::path& to) {
    constexpr int max_tries = 100;
    for (int tries = 1; MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) == 0; ++tries) {
        const DWORD cause = GetLastError();
        if (tries == max_tries || (cause != ERROR_ACCESS_DENIED && cause != ERROR_SHARING_VIOLATION)) {
            return {static_cast<int>(cause), std::system_category()};
        }
        Sleep(5);
    }
    return {};
}

#else

int process_number() {
    return getpid();
}

/// Fails with `file_exists` when the caller should try another name.
Opened create_locked(const fs::path& path) {
    const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0) return tl::make_unexpected(last_system_error());
    OpenFile stream(fdopen(descriptor, "wb"));
    if (!stream) {
        const std::error_code code = last_system_error();
        close(descriptor);
        return tl::make_unexpected(code);
    }
    // Until it is locked the file looks abandoned, so another writer may be removing it, or have done so.
    // On a file system that has no locks, writing goes on, and nobody removes anything.
    const bool being_removed = flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (being_removed || access(path.c_str(), F_OK) != 0) {
        return tl::make_unexpected(std::make_error_code(std::errc::file_exists));
    }
    return stream;
}

void remove_unless_locked(const fs::path& path) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) return;
    if (flock(descriptor, LOCK_SH | LOCK_NB) == 0) unlink(path.c_str());
    close(descriptor);
}

std::error_code move_into_place(const fs::path& from, const fs::path& to) {
    std::error_code ignored;
    if (const fs::file_status old = fs::status(to, ignored); fs::exists(old)) {
        fs::permissions(from, old.permissions(), ignored);
    }
    std::error_code code;
    fs::rename(from, to, code);
    return code;
}

#endif

std::string new_temporary_name() {
    static std::atomic<unsigned> count = 0;
    const auto time = std::chrono::system_clock::now().time_since_epoch().count();
    return std::string(temporary_prefix) + std::to_string(process_number()) + "-" + std::to_string(time) +
           "-" + std::to_string(count++) + std::string(temporary_suffix);
}

bool is_temporary_name(const fs::path& name) {
    static const fs::path prefix = temporary_prefix;
    static const fs::path digits = "0123456789-";
    // Native strings are compared, since converting another program's file name to UTF-8 can throw.
    const fs::path::string_type& text = name.native();
    if (!text.starts_with(prefix.native())) return false;
    const std::size_t end = text.find_first_not_of(digits.native(), temporary_prefix.size());
    return end != fs::path::string_type::npos && fs::path(text.substr(end)) == temporary_suffix;
}

}  // namespace

tl::expected<TemporaryFile, std::error_code> create_temporary_file(const fs::path& folder) {
    constexpr int max_tries = 100;
    for (int tries = 1;; ++tries) {
        fs::path path = folder / new_temporary_name();
        Opened stream = create_locked(path);
        if (stream) return TemporaryFile{std::move(path), std::move(*stream)};
        if (stream.error() != std::errc::file_exists || tries == max_tries)
            return tl::make_unexpected(stream.error());
    }
}

std::error_code rename_over(const TemporaryFile& file, const fs::path& target) {
    return move_into_place(file.path, target);
}

void remove_abandoned_files(const fs::path& folder) {
    std::error_code code;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, code); !code && entry != end(entry);
         entry.increment(code)) {
        if (is_temporary_name(entry->path().filename())) remove_unless_locked(entry->path());
    }
}

}  // namespace shmup::detail
