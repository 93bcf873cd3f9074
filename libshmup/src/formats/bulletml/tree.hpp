#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "script/internal.hpp"

// A BulletML file, read and checked. What reads or compiles one throws a `Mistake`.

namespace shmup::detail {

enum class BulletmlTag : std::uint8_t {
    bulletml,
    action,
    action_ref,
    fire,
    fire_ref,
    bullet,
    bullet_ref,
    repeat,
    wait,
    vanish,
    change_direction,
    change_speed,
    accel,
    direction,
    speed,
    horizontal,
    vertical,
    term,
    times,
    param,
};

/// `$1` is slot 0.
struct ParameterSlot {
    int slot = 0;
};

/// In postfix order.
using Formula = std::vector<std::variant<double, ParameterSlot, Sense, Unary, Binary>>;

struct BulletmlElement {
    BulletmlTag tag = BulletmlTag::bulletml;
    std::size_t offset = 0;  ///< Of its `<`.
    std::string label{};
    Basis basis = Basis::absolute;
    Formula formula{};
    int parameters = 0;  ///< The highest that it or anything inside it reads.
    std::vector<BulletmlElement> children{};

    /// The first, or null.
    const BulletmlElement* child(BulletmlTag wanted) const;
};

struct BulletmlTree {
    BulletmlElement root{};
    bool horizontal = false;
};

/// As it is spelt in a file.
std::string_view name_of(BulletmlTag tag);

/// `offset` is where the text lies in its file.
Formula parse_formula(std::string_view text, std::size_t offset);
BulletmlTree read_bulletml_tree(std::string_view text);
Script assemble_bulletml(const BulletmlTree& tree, const SourceText& source);

}  // namespace shmup::detail
