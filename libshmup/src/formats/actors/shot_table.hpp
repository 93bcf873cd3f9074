#pragma once

#include <map>

#include <shmup/formats/toml.hpp>
#include <shmup/projectiles/shot.hpp>

#include "formats/actors/shape_table.hpp"

// The parts of an actor table that describe shots and weapons. Errors are recorded in the table.

namespace shmup::detail {

using NamedShots = std::map<Name, Shot>;

/// `look` is the default for a shot that has neither a `look` key nor a `like` key.
Shot read_shot(const TomlTable& table, const NamedShots& earlier, Name look = {});
Weapon read_weapon(const TomlTable& table, const NamedShots& shots, Weapon weapon = {});

// Each of these leaves the value as it is when the key is missing.
void read_into(const TomlTable& table, std::string_view key, float& value,
               float low = std::numeric_limits<float>::lowest());
void read_into(const TomlTable& table, std::string_view key, int& value, int low = 0, int high = unlimited);
void read_into(const TomlTable& table, std::string_view key, bool& value);
void read_into(const TomlTable& table, std::string_view key, Vektor2D& value);
void read_into(const TomlTable& table, std::string_view key, Name& value);
void read_into(const TomlTable& table, std::string_view key, Tag& value);

/// `words` are the enum's values, in order.
template <class Enum>
void read_choice(const TomlTable& table, std::string_view key, Enum& value,
                 std::initializer_list<std::string_view> words) {
    value = static_cast<Enum>(table.choice(key, words, static_cast<int>(value)));
}

}  // namespace shmup::detail
