#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace shmup::test {

/// A new, empty folder that goes with this object.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    const std::filesystem::path& path() const { return path_; }
    /// Returns the file's whole path.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;

private:
    std::filesystem::path path_;
};

/// Empty when the file is missing.
std::string contents_of(const std::filesystem::path& file);

}  // namespace shmup::test
