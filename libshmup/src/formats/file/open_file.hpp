#pragma once

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>

#include <shmup/formats/file.hpp>

namespace shmup::detail {

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

/// Opens a file as bytes. On failure the result is null, and `last_system_error` says why.
inline OpenFile open_file(const std::filesystem::path& path, bool writing) {
#ifdef _WIN32
    return OpenFile(_wfopen(path.c_str(), writing ? L"wb" : L"rb"));
#else
    return OpenFile(std::fopen(path.c_str(), writing ? "wb" : "rb"));
#endif
}

inline std::error_code last_system_error() {
    return {errno, std::generic_category()};
}

inline std::string file_error_text(std::error_code code) {
#ifdef __EMSCRIPTEN__
    // The two ways in which cmake/package/web/runtime/storage.js fails.
    if (code.value() == EDQUOT) return "the browser's storage for this site is full";
    if (code.value() == EROFS) return "the browser does not let this site store anything";
#endif
    return code.message();
}

inline tl::unexpected<Error> file_failure(const FilePath& path, const std::string& verb,
                                          std::error_code code) {
    return failure({.cause = "cannot " + verb + " the file: " + file_error_text(code), .file = path.text()});
}

}  // namespace shmup::detail
