#pragma once

#include <optional>
#include <string_view>

#include "script/compiler/assembler.hpp"
#include "script/source_text.hpp"

namespace shmup::detail {

/// Emits the instructions that play a move string once, and adds its commands to `parsed`.
std::optional<Mistake> emit_moves(Assembler& code, ParsedSource& parsed, std::string_view text);

}  // namespace shmup::detail
