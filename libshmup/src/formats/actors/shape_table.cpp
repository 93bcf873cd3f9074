#include "formats/actors/shape_table.hpp"

#include "formats/text_values.hpp"

namespace shmup::detail {
namespace {

Vektor2D read_sizes(const TomlTable& table, std::string_view key) {
    const Vektor2D sizes = table.vektor(key);
    if (sizes.x < 0 || sizes.y < 0)
        table.refuse(key, "the sizes of " + in_quotes(key) + " cannot be negative");
    return sizes;
}

}  // namespace

Shape read_shape(const TomlTable& table, std::string_view key) {
    const bool is_table = table.type_of(key) == TomlTable::Type::table;
    if (table.type_of(key) == TomlTable::Type::text && table.text(key) == "point") return Point{};
    if (!is_table || table.table(key).keys().size() != 1) {
        table.refuse(key, in_quotes(key) +
                              R"( must be "point", or one size such as { circle = 8 } or { box = [8, 4] })");
        return {};
    }
    const TomlTable shape = table.table(key);
    if (shape.has("circle")) return Circle{shape.real("circle", 0, 0)};
    if (shape.has("box")) return Box{read_sizes(shape, "box")};
    if (shape.has("rotated_box")) return RotatedBox{read_sizes(shape, "rotated_box")};
    if (!shape.has("capsule")) return {};  // `finish` names the unknown key.
    const Vektor2D sizes = read_sizes(shape, "capsule");
    return Capsule{sizes.x, sizes.y};
}

}  // namespace shmup::detail
