#pragma once

#include <string>
#include <string_view>

namespace shmup::fuzz {

/// Changes a valid archive's values and keeps its structure whole, since random bytes would seldom get past
/// the parser. Each six bytes of `edits` choose a value and what to do to it.
std::string edited_archive(std::string_view archive, std::string_view edits);

}  // namespace shmup::fuzz
