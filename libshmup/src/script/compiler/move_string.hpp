#pragma once

#include <optional>
#include <string_view>

#include "script/compiler/assembler.hpp"
#include "script/source_text.hpp"

namespace shmup::detail {

/// Emits the instructions that play a move string once.
std::optional<Mistake> emit_moves(Assembler& code, std::string_view text);

}  // namespace shmup::detail
