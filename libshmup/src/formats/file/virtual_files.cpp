#include "formats/file/virtual_files.hpp"

#include <algorithm>
#include <limits>

namespace shmup::detail {
namespace {

/// The name that the file system knows the file by: from its root, with no empty part, `.` or `..`.
Result<std::string> name_in_file_system(const FilePath& path) {
    const std::string& root = path.file_system()->name;
    const auto outside = [&] {
        return failure({"it lies outside " + (root.empty() ? "the file system's files" : root)});
    };
    if (!path.text().starts_with(root)) return outside();
    std::string rest = path.text().substr(root.size());
    if (rest.find('\0') != std::string::npos) return failure({"its name has a zero byte"});
    std::replace(rest.begin(), rest.end(), '\\', '/');
    const bool needs_slash = !root.empty() && !root.ends_with('/') && !rest.empty();
    if (needs_slash != rest.starts_with('/')) return outside();

    std::string name;
    for (std::string_view parts = rest; !parts.empty();) {
        const std::string_view part = parts.substr(0, parts.find('/'));
        parts.remove_prefix(std::min(part.size() + 1, parts.size()));
        if (part == "..") {
            if (name.empty()) return outside();
            const std::size_t slash = name.rfind('/');
            name.resize(slash == std::string::npos ? 0 : slash);
        } else if (!part.empty() && part != ".") {
            name.append(name.empty() ? "" : "/").append(part);
        }
    }
    if (is_absolute_name(name)) return outside();
    return name;
}

/// Calls `ask` with the path's name in its file system. Any failure, thrown or returned, names the path.
template <class Ask>
auto ask_file_system(const FilePath& path, const char* preamble, Ask ask) -> decltype(ask(std::string())) {
    std::string cause;
    try {
        auto answer = name_in_file_system(path).and_then(ask);
        if (answer) return answer;
        cause = std::move(answer.error().cause);
    } catch (const std::exception& thrown) {
        cause = thrown.what();
    } catch (...) {
        cause = "its file system threw an exception";
    }
    // A file system that itself calls `read_file` has the preamble already.
    return failure({.cause = cause.starts_with(preamble) ? cause : preamble + cause, .file = path.text()});
}

}  // namespace

bool is_absolute_name(std::string_view name) {
    return name.starts_with('/') || name.starts_with('\\') || name.find(':') == 1;
}

Result<std::string> read_virtual_file(const FilePath& path, std::size_t limit) {
    return ask_file_system(path,
                           "cannot read the file: ", [&](const std::string& name) -> Result<std::string> {
                               if (!path.file_system()->read)
                                   return failure({"its VirtualFileSystem has no `read`"});
                               return path.file_system()->read(name, limit);
                           });
}

Result<std::vector<std::string>> list_virtual_folder(const FilePath& folder) {
    const auto list = [&](const std::string& name) -> Result<std::vector<std::string>> {
        if (!folder.file_system()->list) return failure({"its VirtualFileSystem has no `list`"});
        return folder.file_system()->list(name);
    };
    return ask_file_system(folder, "cannot read the folder: ", list);
}

bool virtual_file_exists(const FilePath& path) {
    if (const auto& exists = path.file_system()->exists) {
        return ask_file_system(path, "", [&](const std::string& name) { return Result<bool>(exists(name)); })
            .value_or(false);
    }
    // Half the range, so that a file system may add to the limit.
    if (read_virtual_file(path, std::numeric_limits<std::size_t>::max() / 2)) return true;
    const auto names = list_virtual_folder(path);
    return names && !names->empty();
}

}  // namespace shmup::detail
