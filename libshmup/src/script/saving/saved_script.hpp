#pragma once

#include <string>
#include <string_view>

#include "script/program.hpp"

// A saved game names a `Script` by its identity, and a load looks for that among the programs that the game
// and its assets hold. A move string is saved as its text. docs/formats/saved_scripts.md has the fields.

namespace shmup::detail {

/// Saves, offers or loads a script, as the archive of `field` asks. An empty one has no field.
void list_saved_script(StateFields& field, std::string_view name, Script& script);

/// Lets the coming load find every routine of the program.
void offer_program(Archive& archive, const std::shared_ptr<const Program>& program);

/// Such as `the pattern 'boss' of stage.pattern`.
std::string script_in_words(std::string_view file, std::string_view pattern);

}  // namespace shmup::detail
