#include "script/saving/saved_script.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/internal.hpp"

namespace shmup::detail {
namespace {

// Its folders are left out: they may hold the player's name, and saves are passed to other players.
std::string saved_file_name(const Program& program) {
    return program.file.substr(program.file.find_last_of("/\\") + 1);
}

struct ScriptRecord {
    std::string moves{};  ///< A move string has no other field.
    std::uint64_t identity = 0;
    std::string file{};
    std::string pattern{};
    std::uint64_t contents = 0;
    std::size_t twin = 0;  ///< How many routines of that identity come before it in its program.

    void fields(StateFields& field) {
        list_unless_default(field, "moves", moves);
        if (!moves.empty()) return;
        field("identity", identity)("file", file)("pattern", pattern)("contents", contents);
        list_unless_default(field, "twin", twin);
    }
};

struct OfferedPrograms {
    std::set<std::uint64_t> fingerprints{};
    /// By identity: each program's routines that have it, in the order in which they were offered.
    struct Match {
        std::shared_ptr<const Program> program{};
        std::vector<std::int32_t> routines{};
    };
    std::map<std::uint64_t, std::vector<Match>> matches{};
};

ScriptRecord record_of(const Program& program, std::int32_t index) {
    ScriptRecord record;
    if (program.language == Language::moves) {
        for (const MoveCommand& command : program.move_commands)
            record.moves.append(1, command.letter).append(std::to_string(command.ticks));
        return record;
    }
    const Routine& routine = program.routines[index];
    const auto twins = std::count_if(
        program.routines.begin(), program.routines.begin() + index,
        [&](const Routine& other) { return other.startable && other.identity == routine.identity; });
    return {{},
            routine.identity,
            saved_file_name(program),
            routine.label,
            program.contents,
            static_cast<std::size_t>(twins)};
}

// Any match runs alike, but the rest of its file decides what `find` and `text` give, and its name shows in
// faults.
Script script_of(StateFields& field, const ScriptRecord& record) {
    if (!record.moves.empty()) {
        const Result<Script> moves = compile_moves(record.moves);
        field.check(moves.has_value(), "a move string does not compile");
        return moves.value_or(Script());
    }
    const auto& offered = context_of<OfferedPrograms>(*archive_of(field)).matches;
    const auto found = offered.find(record.identity);
    if (found == offered.end()) {
        field.check(
            false,
            script_in_words(record.file, record.pattern).append(" has changed, or was not given to restore"));
        return {};
    }
    const auto likeness = [&](const OfferedPrograms::Match& match) {
        return std::pair(match.program->contents == record.contents,
                         saved_file_name(*match.program) == record.file);
    };
    const OfferedPrograms::Match& best = *std::max_element(
        found->second.begin(), found->second.end(),
        [&](const auto& left, const auto& right) { return likeness(left) < likeness(right); });
    return ScriptAccess::make(best.program, best.routines[std::min(record.twin, best.routines.size() - 1)]);
}

}  // namespace

std::string script_in_words(std::string_view file, std::string_view pattern) {
    std::string words = pattern.empty() ? "a script" : std::string("the pattern ").append(in_quotes(pattern));
    return file.empty() ? words : words.append(" of ").append(file);
}

void offer_program(Archive& archive, const std::shared_ptr<const Program>& program) {
    auto& offered = context_of<OfferedPrograms>(archive);
    if (program->language == Language::moves || !offered.fingerprints.insert(program->fingerprint).second)
        return;
    for (std::int32_t index = 0; index < std::ssize(program->routines); ++index) {
        if (!program->routines[index].startable) continue;
        auto& matches = offered.matches[program->routines[index].identity];
        if (matches.empty() || matches.back().program != program) matches.push_back({program});
        matches.back().routines.push_back(index);
    }
}

void list_saved_script(StateFields& field, std::string_view name, Script& script) {
    Archive& archive = *archive_of(field);
    const Program* const program = ScriptAccess::program(script).get();
    const std::int32_t routine = ScriptAccess::routine(script);
    if (archive.collecting()) {
        if (program) offer_program(archive, ScriptAccess::program(script));
    } else if (archive.saving() ? program != nullptr : archive.find(name)) {
        list_shared(
            field, name, script, program ? program->fingerprint + static_cast<std::uint64_t>(routine) : 0,
            [&] { return program ? record_of(*program, routine) : ScriptRecord(); },
            [&](const ScriptRecord& record) { return script_of(field, record); });
    } else if (archive.loading()) {
        script = {};
    }
}

}  // namespace shmup::detail
