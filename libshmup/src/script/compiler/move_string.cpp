#include "script/compiler/move_string.hpp"

#include <algorithm>
#include <array>

#include <shmup/script/moves.hpp>

namespace shmup {

MoveStep detail::step_of(char letter, const Stride& stride) {
    constexpr std::array<float, 8> east = {0, 1, 1, 1, 0, -1, -1, -1};
    constexpr std::array<float, 8> north = {1, 1, 0, -1, -1, -1, 0, 1};
    switch (letter) {
        case 'I': return {};
        case 'L': return {.turn = stride.left_turn};
        case 'R': return {.turn = -stride.right_turn};
        case 'S': return {.trigger = true};
        default: return {.offset = Vektor2D(east[letter - 'A'], north[letter - 'A']) * stride.step};
    }
}

std::optional<detail::Mistake> detail::emit_moves(Assembler& code, ParsedSource& parsed,
                                                  std::string_view text) {
    constexpr std::string_view letters = "ABCDEFGHILRS";
    constexpr std::size_t max_digits = 6;
    std::int64_t total = 0;
    for (std::size_t next = 0; next < text.size();) {
        const std::size_t blank = blank_length(text.substr(next));
        next += blank;
        if (blank > 0) continue;
        const std::size_t start = next++;
        const bool lower_case = text[start] >= 'a' && text[start] <= 'z';
        const char letter = lower_case ? static_cast<char>(text[start] - 'a' + 'A') : text[start];
        if (letters.find(letter) == std::string_view::npos) {
            return Mistake{start, "unknown move " + first_character(text.substr(start)) +
                                      ": the letters are A to I, L, R and S"};
        }
        std::int32_t ticks = 0;
        for (; next < text.size() && is_digit(text[next]); ++next) {
            if (next - start > max_digits) return Mistake{start + 1, "a count has at most six digits"};
            ticks = 10 * ticks + (text[next] - '0');
        }
        if (next == start + 1) {
            return Mistake{next, "a count of ticks must follow " + first_character(text.substr(start))};
        }
        total += ticks;
        if (ticks == 0) continue;
        parsed.add(std::string_view(&letter, 1));
        parsed.add(ticks);
        ++code.place().part;
        code.emit_move_command({letter, ticks, total});
    }
    if (total == 0) return Mistake{0, "the move string takes no time"};
    return std::nullopt;
}

Result<Script> compile_moves(std::string_view text) {
    const detail::SourceText source(text);
    if (const auto refusal = source.refusal()) return failure(*refusal);
    detail::Assembler code(detail::Language::moves, {});
    const std::int32_t routine = code.add_routine();
    code.mark_start();
    detail::ParsedSource parsed;
    parsed.add("move string");
    if (const auto mistake = emit_moves(code, parsed, source.text())) return failure(source.error(*mistake));
    code.emit_to(detail::Op::jump, 0);
    return code.finish(routine, {{parsed.take_digest()}});
}

MoveStep move_at(const Script& moves, std::int64_t ticks_done, const Stride& stride) {
    const detail::Program* program = detail::ScriptAccess::program(moves).get();
    if (program == nullptr || program->language != detail::Language::moves) return {};
    const std::int64_t period = program->move_commands.back().ends_at;
    const std::int64_t phase = (ticks_done % period + period) % period;
    const auto current = std::partition_point(program->move_commands.begin(), program->move_commands.end(),
                                              [&](const auto& command) { return command.ends_at <= phase; });
    return detail::step_of(current->letter, stride);
}

}  // namespace shmup
