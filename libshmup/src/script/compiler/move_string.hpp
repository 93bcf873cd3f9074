#pragma once

#include <optional>
#include <string_view>

#include "script/compiler/assembler.hpp"
#include "script/source_text.hpp"

namespace shmup::detail {

/// Emits one pass through a move string.
std::optional<Mistake> emit_moves(Assembler& code, std::string_view text);

}  // namespace shmup::detail
