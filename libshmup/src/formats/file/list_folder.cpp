#include <algorithm>

#include <shmup/formats/file.hpp>

#include "formats/file/native_path.hpp"
#include "formats/file/virtual_files.hpp"

namespace shmup {
namespace {

Result<std::vector<std::string>> list_from_disk(const FilePath& folder) {
    std::vector<std::string> names;
    std::error_code code;
    for (std::filesystem::directory_iterator entry(detail::native_path(folder), code), end;
         !code && entry != end; entry.increment(code)) {
        names.push_back(FilePath(entry->path().filename()).text());
    }
    if (code) return failure({.cause = "cannot read the folder: " + code.message(), .file = folder.text()});
    return names;
}

}  // namespace

Result<std::vector<FilePath>> list_folder(const FilePath& folder) {
    auto names =
        folder.file_system() != nullptr ? detail::list_virtual_folder(folder) : list_from_disk(folder);
    if (!names) return failure(names.error());
    std::sort(names->begin(), names->end());
    names->erase(std::unique(names->begin(), names->end()), names->end());
    std::vector<FilePath> paths;
    for (const std::string& name : *names) paths.push_back(folder / name);
    return paths;
}

}  // namespace shmup
