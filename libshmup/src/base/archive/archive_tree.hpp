#pragma once

#include <string_view>
#include <vector>

#include <shmup/base/result.hpp>

#include "base/archive/archive_format.hpp"

namespace shmup::detail {

/// An archive whose structure has been checked, as a flat tree. It points into the bytes.
struct ArchiveTree {
    struct Key {
        std::string_view name{};
        ValueType type = ValueType::none;
    };
    /// A group's children come right after it.
    struct Node {
        std::uint32_t key = 0;
        std::uint32_t end = 0;  ///< The node after it and all that it holds.
        /// A number, or a real's bits; a group's count of children; or for a text or a packed list, its
        /// offset in the upper half and its count in the lower.
        std::uint64_t value = 0;
    };

    std::string_view bytes{};
    std::vector<Key> keys{};
    std::vector<Node>
        nodes{};  ///< The first is the list of shared values, and the object of fields follows that.
};

Result<ArchiveTree> parse_archive(std::string_view bytes);

}  // namespace shmup::detail
