#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace shmup::test {

/// A new, empty folder that is deleted, with its contents, when this object is destroyed.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    const std::filesystem::path& path() const { return path_; }
    /// Writes a file in the folder, and returns its full path.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;

private:
    std::filesystem::path path_;
};

/// Returns an empty string if the file is missing.
std::string contents_of(const std::filesystem::path& file);

}  // namespace shmup::test
