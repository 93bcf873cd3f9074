#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include <shmup/formats/file.hpp>

namespace shmup::test {

/// Bytes by their names from the root, such as "levels/one.tmx".
using MemoryFiles = std::map<std::string, std::string>;

/// The root of a `VirtualFileSystem` over files that the caller may go on changing.
inline FilePath shared_memory_folder(const std::shared_ptr<const MemoryFiles>& files,
                                     std::string name = "memory") {
    const auto read = [files](const std::string& file, std::size_t /*limit*/) -> Result<std::string> {
        const auto found = files->find(file);
        if (found == files->end()) return failure({"there is no such file"});
        return found->second;
    };
    const auto list = [files](const std::string& folder) {
        const std::string prefix = folder.empty() ? "" : folder + "/";
        std::vector<std::string> names;
        for (const auto& [file, bytes] : *files) {
            if (file.starts_with(prefix))
                names.push_back(file.substr(prefix.size(), file.find('/', prefix.size()) - prefix.size()));
        }
        return names;
    };
    return FilePath(VirtualFileSystem{.name = std::move(name), .read = read, .list = list});
}

inline FilePath memory_folder(MemoryFiles files, std::string name = "memory") {
    return shared_memory_folder(std::make_shared<const MemoryFiles>(std::move(files)), std::move(name));
}

}  // namespace shmup::test
