#include <cstdlib>

#include <shmup/app/save_folder.hpp>

#include "base/internal.hpp"
#include "formats/internal.hpp"

#ifdef __EMSCRIPTEN__
#include "app/web/browser.hpp"
#endif

namespace shmup {
namespace {

/// Empty when the environment does not say.
std::filesystem::path platform_save_folder() {
#if defined(__EMSCRIPTEN__)
    return "/saves";
#elif defined(_WIN32)
    const wchar_t* data = _wgetenv(L"APPDATA");
    return data != nullptr ? data : L"";
#else
    const char* home = std::getenv("HOME");
    const bool has_home = home != nullptr && *home != '\0';
#ifdef __APPLE__
    return has_home ? std::filesystem::path(home) / "Library/Application Support" : "";
#else
    // The XDG specification says to ignore a relative path.
    if (const char* data = std::getenv("XDG_DATA_HOME"); data != nullptr && *data == '/') return data;
    return has_home ? std::filesystem::path(home) / ".local/share" : "";
#endif
#endif
}

/// In the browser, files outlast the page only in the folders that it is told of.
void keep_between_runs([[maybe_unused]] const FilePath& folder) {
#ifdef __EMSCRIPTEN__
    detail::shmup_web_keep_folder(folder.text().c_str());
#endif
}

/// Windows' rules are the strictest, and holding to them everywhere lets saves move between machines.
Result<void> check_save_name(std::string_view name) {
    bool portable = !name.empty() && name.size() <= 200 && !name.ends_with('.') && !name.ends_with(' ') &&
                    name.find_first_of(R"(/\:*?"<>|)") == std::string_view::npos;
    for (std::string_view rest = name; portable && !rest.empty();) {
        const std::size_t size = detail::character_size(rest);
        portable = size > 0 && static_cast<unsigned char>(rest[0]) >= 0x20;
        rest.remove_prefix(size);
    }
    const std::string stem = detail::lower_case(name.substr(0, name.find('.')));
    const bool port = stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) &&
                      stem[3] >= '1' && stem[3] <= '9';
    const bool device = port || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul";
    if (portable && !device) return {};
    return failure({.cause = detail::in_quotes(name) + " is not a file name that every platform allows"});
}

Result<void> check_save_file(const FilePath& folder, std::string_view name) {
    if (folder.file_system() == nullptr) return check_save_name(name);
    return failure({.cause = "a save folder cannot be in a VirtualFileSystem", .file = folder.text()});
}

tl::unexpected<Error> save_failure(const FilePath& path, const std::string& what, std::error_code code) {
    return failure({.cause = "cannot " + what + ": " + detail::file_error_text(code), .file = path.text()});
}

}  // namespace

Result<SaveFolder> SaveFolder::open(std::string_view game) {
    if (auto portable = check_save_name(game); !portable) return failure(portable.error());
    const std::filesystem::path place = platform_save_folder();
    if (place.empty()) return failure({.cause = "there is no home folder to save in"});
    const SaveFolder folder(FilePath(place) / game);
    keep_between_runs(folder.path());
    return folder;
}

Result<std::optional<std::string>> SaveFolder::read(std::string_view name, std::size_t limit) const {
    if (auto usable = check_save_file(folder_, name); !usable) return failure(usable.error());
    std::error_code ignored;
    const auto status = std::filesystem::status(detail::native_path(folder_ / name), ignored);
    if (status.type() == std::filesystem::file_type::not_found) return std::nullopt;
    return read_file(folder_ / name, limit).map([](std::string bytes) {
        return std::optional(std::move(bytes));
    });
}

Result<void> SaveFolder::write(std::string_view name, std::string_view bytes) const {
    if (auto usable = check_save_file(folder_, name); !usable) return usable;
    std::error_code code;
    std::filesystem::create_directories(detail::native_path(folder_), code);
    if (code) return save_failure(folder_, "make the folder", code);
    keep_between_runs(folder_);
    return write_file(folder_ / name, bytes);
}

Result<void> SaveFolder::remove(std::string_view name) const {
    if (auto usable = check_save_file(folder_, name); !usable) return usable;
    std::error_code code;
    std::filesystem::remove(detail::native_path(folder_ / name), code);
    if (code) return save_failure(folder_ / name, "remove the file", code);
    return {};
}

Result<FilePath> SaveFolder::set_aside(std::string_view name) const {
    if (auto usable = check_save_file(folder_, name); !usable) return failure(usable.error());
    const FilePath damaged = folder_ / name;
    FilePath kept = damaged.text() + ".damaged";
    for (int count = 2; file_exists(kept); ++count)
        kept = damaged.text() + ".damaged-" + std::to_string(count);
    std::error_code code;
    std::filesystem::rename(detail::native_path(damaged), detail::native_path(kept), code);
    if (code) return save_failure(damaged, "rename the file", code);
    return kept;
}

}  // namespace shmup
