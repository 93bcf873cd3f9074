#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "script/internal.hpp"

// The syntax tree of a BulletML file that has been checked against the format's grammar. The functions that
// read and compile one throw their errors, which `compile_bulletml` catches.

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

/// A use of a parameter in a formula. `$1` is slot 0.
struct ParameterSlot {
    int slot = 0;
};

/// The terms of an arithmetic expression, in postfix order.
using Formula = std::vector<std::variant<double, ParameterSlot, Builtin, Unary, Binary>>;

struct BulletmlElement {
    BulletmlTag tag = BulletmlTag::bulletml;
    std::size_t offset = 0;  ///< The byte offset of its `<` in the file.
    std::string label{};
    BulletmlType type = BulletmlType::absolute;
    Formula formula{};
    int parameters = 0;  ///< The highest parameter number that it, or anything inside it, reads.
    std::vector<BulletmlElement> children{};

    /// Returns the first child with that tag, or null.
    const BulletmlElement* child(BulletmlTag wanted) const;
};

struct BulletmlTree {
    BulletmlElement root{};
    bool horizontal = false;
};

/// Returns the tag as it is spelt in a file.
std::string_view name_of(BulletmlTag tag);

/// `offset` is where the text lies in its file.
Formula parse_formula(std::string_view text, std::size_t offset);
BulletmlTree read_bulletml_tree(std::string_view text);
Script assemble_bulletml(const BulletmlTree& tree, const SourceText& source);

}  // namespace shmup::detail
