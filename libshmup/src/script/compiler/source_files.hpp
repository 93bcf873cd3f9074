#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include <shmup/script/pattern_language.hpp>

#include "script/program.hpp"
#include "script/source_text.hpp"

namespace shmup::detail {

/// The text that is being compiled, which is file 0, and the files that it imports. Each is read once. Their
/// offsets follow one another, so that an offset also tells the file.
class SourceFiles {
public:
    SourceFiles(std::string_view text, std::string_view path, ImportReader reader);

    const SourceText& source(std::size_t file) const { return files_[file].source; }
    std::size_t start(std::size_t file) const { return files_[file].start; }
    /// Returns the file that `name` means in the file `importer`, which it reads if it is new.
    Result<std::size_t> import(std::size_t importer, std::string_view name);
    std::vector<std::string> imported_paths() const;

    Site site_at(std::size_t offset);
    Error error(const Mistake& mistake) const;

private:
    struct File {
        SourceText source;
        std::string key{};  ///< Its path without `.` and `..`, which is the same however it is reached.
        std::size_t start = 0;
        /// The last site that was asked for and its offset, from which the next on its line is counted.
        Site site{.column = 1};
        std::size_t site_offset = 0;
    };

    std::size_t file_at(std::size_t offset) const;

    ImportReader reader_;
    std::deque<std::string> strings_;  ///< The imports' paths and bytes, which tokens point into.
    std::deque<File> files_;
};

}  // namespace shmup::detail
