#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace shmup {

/// The custom properties of a map, layer, tile or object. A member of a class is named `outer.inner`.
/// A list's own name holds its count of items, which are named `list.0`, `list.1` and so on.
/// A getter gives its fallback for a property that is missing or is not of that type.
class Properties {
public:
    struct Entry {
        std::string name{};
        std::string value{};  ///< As the file has it.
        bool operator==(const Entry&) const = default;
    };

    bool has(std::string_view name) const;
    bool flag(std::string_view name, bool fallback = false) const;
    int integer(std::string_view name, int fallback = 0) const;
    float real(std::string_view name, float fallback = 0) const;
    std::string text(std::string_view name, std::string_view fallback = {}) const;
    /// The items of a list, as text. Empty for any other property.
    std::vector<std::string> list(std::string_view name) const;

    void set(std::string name, std::string value);
    /// Sorted by name.
    const std::vector<Entry>& entries() const { return entries_; }

    bool operator==(const Properties&) const = default;

private:
    std::vector<Entry> entries_;
};

}  // namespace shmup
