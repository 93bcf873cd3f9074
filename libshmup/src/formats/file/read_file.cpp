#include <array>

#include <shmup/formats/file.hpp>

#include "formats/file/native_path.hpp"
#include "formats/file/open_file.hpp"
#include "formats/file/virtual_files.hpp"
#include "formats/file/watched_reads.hpp"

namespace shmup {
namespace {

tl::unexpected<Error> file_too_large(const FilePath& path, std::size_t limit) {
    const std::string most = limit != 0 && limit % mebibyte == 0 ? std::to_string(limit / mebibyte) + " MiB"
                                                                 : std::to_string(limit) + " bytes";
    return failure({.cause = "the file is larger than the limit of " + most, .file = path.text()});
}

Result<std::string> read_from_disk(const FilePath& path, std::size_t limit) {
    const std::filesystem::path native = detail::native_path(path);
    const detail::OpenFile file = detail::open_file(native, false);
    if (!file) return detail::file_failure(path, "read", detail::last_system_error());

    std::string bytes;
    std::error_code size_unknown;  // A pipe has no size, so the loop below checks the limit too.
    if (const std::uintmax_t size = std::filesystem::file_size(native, size_unknown); !size_unknown) {
        if (size > limit) return file_too_large(path, limit);
        bytes.reserve(static_cast<std::size_t>(size));
    }
    std::array<char, 16384> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
        if (count > limit - bytes.size()) return file_too_large(path, limit);
        bytes.append(block.data(), count);
    }
    if (std::ferror(file.get()) != 0) return detail::file_failure(path, "read", detail::last_system_error());
    return bytes;
}

}  // namespace

Result<std::string> read_file(const FilePath& path, std::size_t limit) {
    Result<std::string> bytes =
        path.file_system() != nullptr ? detail::read_virtual_file(path, limit) : read_from_disk(path, limit);
    if (bytes && bytes->size() > limit) bytes = file_too_large(path, limit);
    detail::note_read(path, limit, bytes);
    return bytes;
}

bool file_exists(const FilePath& path) {
    if (path.file_system() != nullptr) return detail::virtual_file_exists(path);
    std::error_code ignored;
    return std::filesystem::exists(detail::native_path(path), ignored);
}

}  // namespace shmup
