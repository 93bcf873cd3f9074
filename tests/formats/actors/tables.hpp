#pragma once

#include <shmup/formats/actor_table.hpp>

#include "formats/helpers.hpp"

namespace shmup::test {

inline Result<Catalogue> table_of(std::string_view text) {
    return parse_actor_table(text, {.factions = {"heroes", "invaders"}}, "a.toml");
}

/// Unwraps the result. If the table was refused, this fails the test and returns an empty catalogue.
inline Catalogue catalogue_of(const Result<Catalogue>& table) {
    if (!table) ADD_FAILURE() << to_string(table.error());
    return table.value_or(Catalogue());
}

}  // namespace shmup::test
