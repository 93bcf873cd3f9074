#include "projectiles/saving/saved_form.hpp"

#include <algorithm>
#include <cstring>

#include "base/internal.hpp"

namespace shmup::detail {
namespace {

// More projectiles than any pool holds.
constexpr std::size_t longest_column = std::size_t{1} << 22;

template <class Item>
void write_column_as(Archive& archive, const WholeColumn& column) {
    std::vector<Item> items(column.size());
    std::transform(column.begin(), column.end(), items.begin(),
                   [](std::uint64_t item) { return static_cast<Item>(item); });
    archive.write_packed(packed_type_of<Item>(), items.data(), items.size());
}

// `bytes` is working memory, with room for the widest type.
template <class Item>
bool read_column_as(Archive& archive, std::vector<char>& bytes, WholeColumn& column) {
    if (!archive.read_packed(packed_type_of<Item>(), bytes.data())) return false;
    for (std::size_t index = 0; index < column.size(); ++index) {
        Item item = 0;
        std::memcpy(&item, &bytes[index * sizeof item], sizeof item);
        column[index] = item;
    }
    return true;
}

void write_column(Archive& archive, std::string_view name, const WholeColumn& column) {
    std::uint64_t bits = 0;
    for (const std::uint64_t item : column) bits |= item;
    if (bits == 0) return;
    archive.find(name);
    if (bits >> 8 == 0) return write_column_as<std::uint8_t>(archive, column);
    if (bits >> 16 == 0) return write_column_as<std::uint16_t>(archive, column);
    if (bits >> 32 == 0) return write_column_as<std::uint32_t>(archive, column);
    write_column_as<std::uint64_t>(archive, column);
}

void list_column(StateFields& field, std::string_view name, WholeColumn& column) {
    Archive& archive = *archive_of(field);
    if (archive.saving()) return write_column(archive, name, column);
    if (!archive.find(name) || !archive.open(Archive::Group::list)) return;
    column.resize(archive.count_items(longest_column, sizeof(std::uint64_t)));
    std::vector<char> bytes(column.size() * sizeof(std::uint64_t));
    if (!column.empty() && !read_column_as<std::uint8_t>(archive, bytes, column) &&
        !read_column_as<std::uint16_t>(archive, bytes, column) &&
        !read_column_as<std::uint32_t>(archive, bytes, column) &&
        !read_column_as<std::uint64_t>(archive, bytes, column)) {
        for (std::uint64_t& item : column) field("", item);
    }
    archive.close();
}

// A save leaves out a list that is empty.
template <class List>
void list_unless_empty(StateFields& field, std::string_view name, List& list) {
    if (field.loading()) list.clear();
    if (field.loading() || !list.empty()) field(name, list);
}

}  // namespace

void SavedBullets::fields(StateFields& field) {
    list_column(field, "id_step", id_step);
    field("x", x)("y", y)("velocity_x", velocity_x)("velocity_y", velocity_y);
    list_column(field, "age", age);
    list_column(field, "faction", faction);
    list_column(field, "kind", kind);
    list_column(field, "motion", motion);
    list_column(field, "label", label);
    list_column(field, "grazed", grazed);
    list_column(field, "not_entered", not_entered);
    list_column(field, "bounces", bounces);
    list_column(field, "pierced", pierced);
    list_column(field, "edge_hits", edge_hits);
    list_unless_empty(field, "power", power);
    list_unless_empty(field, "heading_x", heading_x);
    list_unless_empty(field, "heading_y", heading_y);
}

void SavedLabels::fields(StateFields& field) {
    list_column(field, "owner", owner);
    list_column(field, "tag", tag);
    list_column(field, "tint", tint);
    field("scale", scale);
}

void SavedLaser::fields(StateFields& field) {
    field("id", body.id);
    body.fields(field);
    field("x", x)("y", y);
}

void SavedProjectiles::fields(StateFields& field) {
    field("last_id", last_id)("new_count", new_count)("added_kinds", added_kinds);
    field("kinds", kinds)("motions", motions)("labels", labels)("bullets", bullets);
    list_unless_empty(field, "lasers", lasers);
    list_unless_empty(field, "spawn_delays", spawn_delays);
    list_unless_empty(field, "orbits", orbits);
    list_unless_empty(field, "slowed", slowed);
}

void list_saved(ProjectileState& state, StateFields& field) {
    Archive& archive = *archive_of(field);
    if (archive.collecting()) return;
    SavedProjectiles saved = archive.saving() ? saved_form_of(state) : SavedProjectiles();
    saved.fields(field);
    list_unless_empty(field, "overlaps", state.overlaps);
    list_unless_empty(field, "script_turns", state.script_turns);
    list_unless_empty(field, "vanished", state.vanished);
    field("frozen", state.frozen, {})("entry_ticks", state.options.entry_ticks,
                                      ProjectileOptions().entry_ticks);
    if (field.loading()) state.factions = {};
    field("factions", state.factions);
    if (field.loading()) load_saved_form(saved, state, field);
}

}  // namespace shmup::detail
