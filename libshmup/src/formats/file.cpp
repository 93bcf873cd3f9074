#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <memory>

#include <shmup/formats/file.hpp>

#include "formats/native_path.hpp"
#include "formats/text.hpp"

#ifdef _WIN32
#include <io.h>
#include <process.h>
#else
#include <unistd.h>
#endif

namespace shmup {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

#ifdef _WIN32
OpenFile open_file(const fs::path& path, bool writing) {
    return OpenFile(_wfopen(path.c_str(), writing ? L"wb" : L"rb"));
}
bool reach_disk(std::FILE* file) {
    return _commit(_fileno(file)) == 0;
}
int process_number() {
    return _getpid();
}
#else
OpenFile open_file(const fs::path& path, bool writing) {
    return OpenFile(std::fopen(path.c_str(), writing ? "wb" : "rb"));
}
// Pipes and some file systems cannot be synchronised, which is no failure to write.
bool reach_disk(std::FILE* file) {
    return fsync(fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP;
}
int process_number() {
    return getpid();
}
#endif

std::error_code last_system_error() {
    return {errno, std::generic_category()};
}

tl::unexpected<Error> file_failure(const FilePath& path, const std::string& verb, std::error_code code) {
    return failure({.cause = "cannot " + verb + " the file: " + code.message(), .file = path.text()});
}

std::error_code write_bytes(const fs::path& path, std::string_view bytes) {
    const OpenFile file = open_file(path, true);
    const bool written = file &&
                         (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file.get()) == 1) &&
                         std::fflush(file.get()) == 0 && reach_disk(file.get());
    return written ? std::error_code() : last_system_error();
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

std::string FilePath::extension() const {
    return detail::lower_case(FilePath(detail::native_path(*this).extension()).text());
}

FilePath FilePath::beside(std::string_view name) const {
    std::string portable(name);
    std::replace(portable.begin(), portable.end(), '\\', '/');
    return detail::native_path(*this).parent_path() / detail::native_path(portable);
}

FilePath FilePath::operator/(std::string_view name) const {
    return detail::native_path(*this) / detail::native_path(name);
}

Result<std::string> read_file(const FilePath& path, std::size_t limit) {
    const auto too_large = [&] {
        const std::string most = limit != 0 && limit % mebibyte == 0
                                     ? std::to_string(limit / mebibyte) + " MiB"
                                     : std::to_string(limit) + " bytes";
        return failure({.cause = "the file is larger than the limit of " + most, .file = path.text()});
    };
    const fs::path native = detail::native_path(path);
    const OpenFile file = open_file(native, false);
    if (!file) return file_failure(path, "read", last_system_error());

    std::string bytes;
    std::error_code unsized;  // A pipe has no size, so the loop keeps the limit too.
    if (const std::uintmax_t size = fs::file_size(native, unsized); !unsized) {
        if (size > limit) return too_large();
        bytes.reserve(static_cast<std::size_t>(size));
    }
    std::array<char, 16384> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
        if (count > limit - bytes.size()) return too_large();
        bytes.append(block.data(), count);
    }
    if (std::ferror(file.get()) != 0) return file_failure(path, "read", last_system_error());
    return bytes;
}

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
    if (code) return file_failure(path, "write", code);
    return {};
}

bool file_exists(const FilePath& path) {
    std::error_code ignored;
    return fs::exists(detail::native_path(path), ignored);
}

}  // namespace shmup
