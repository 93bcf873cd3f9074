#include <algorithm>

#include <shmup/base/field_access.hpp>
#include <shmup/script/moves.hpp>
#include <shmup/script/script.hpp>
#include <shmup/script/script_events.hpp>

#include "base/internal.hpp"
#include "script/program.hpp"
#include "script/saving/saved_script.hpp"

namespace shmup {
namespace {

const char* words_for(FaultCause cause) {
    switch (cause) {
        case FaultCause::never_waits: return "the script never waits";
        case FaultCause::too_deep: return "the script's calls nest too deeply";
        case FaultCause::not_a_number: return "the result is not a number";
        case FaultCause::not_a_name: return "a number was given where a name in quotes is needed";
        case FaultCause::unknown_shot: return "the game has no shot of that name";
        case FaultCause::unknown_actor: return "the game has no actor type of that name";
        case FaultCause::scripts_full: return "the pool of scripts is full";
        case FaultCause::commands_full: return "too many commands in one tick: a wait may be missing";
        case FaultCause::projectiles_full: return "the pool of projectiles is full";
        case FaultCause::actors_full: return "the pool of actors is full";
        case FaultCause::too_much_work:
            return "all scripts together do too much in one tick, and this one does more than its share";
        case FaultCause::not_a_list: return "a list is needed here";
        case FaultCause::outside_list: return "the index is outside the list";
        case FaultCause::lists_full: return "a list has over 1024 items, or the pool of lists is full";
        case FaultCause::not_a_pattern: return "a pattern of this file or its imports is needed here";
        case FaultCause::cannot_change:
            return "the projectile cannot have that shot or that setting, or this is no projectile";
    }
    return "the script failed";
}

std::uint64_t identity_of(const Script& script) {
    const auto& program = detail::ScriptAccess::program(script);
    return program ? program->routines[detail::ScriptAccess::routine(script)].identity : 0;
}

template <class Constant>
const Constant* find_constant(const std::vector<Constant>& sorted, double value) {
    const auto found = std::partition_point(sorted.begin(), sorted.end(),
                                            [&](const Constant& each) { return each.value < value; });
    return found != sorted.end() && found->value == value ? &*found : nullptr;
}

}  // namespace

const detail::TextConstant* detail::Program::find_text(double value) const {
    return find_constant(texts, value);
}

const detail::ListConstant* detail::Program::find_list(double value) const {
    return find_constant(lists, value);
}

const detail::PatternConstant* detail::Program::find_pattern(double value) const {
    return find_constant(patterns, value);
}

Script Script::find(Name pattern) const {
    if (!program_ || !pattern) return {};
    const auto& routines = program_->routines;
    for (std::size_t index = 0; index < routines.size(); ++index) {
        if (routines[index].name == pattern) {
            return detail::ScriptAccess::make(program_, static_cast<std::int32_t>(index));
        }
    }
    return {};
}

std::string_view Script::file() const {
    return program_ ? std::string_view(program_->file) : std::string_view();
}

std::span<const std::string> Script::imports() const {
    return program_ ? std::span(program_->imports) : std::span<const std::string>();
}

std::string_view Script::text(double value) const {
    const detail::TextConstant* found = program_ ? program_->find_text(value) : nullptr;
    return found != nullptr ? std::string_view(found->text) : std::string_view();
}

bool Script::operator==(const Script& other) const {
    return (program_ == other.program_ && routine_ == other.routine_) ||
           identity_of(*this) == identity_of(other);
}

void Script::fields(StateFields& field) {
    if (detail::archive_of(field)) return detail::list_saved_script(field, "script", *this);
    std::uint64_t identity = identity_of(*this);
    field("identity", identity);
    // A second 0 keeps the hash that a spec with no script had in simulation version 1.
    if (!program_) field("pattern", routine_);
    detail::not_listed(field, program_, routine_);
}

Error error_of(const ScriptFault& fault) {
    Error error{words_for(fault.cause), std::string(fault.script.file()), fault.source.line};
    const auto& program = detail::ScriptAccess::program(fault.script);
    if (!program) return error;
    // A source's site is the address after that of its instruction.
    const auto after =
        std::partition_point(program->sites.begin(), program->sites.end(),
                             [&](const detail::Site& site) { return site.address < fault.source.site; });
    if (after == program->sites.begin()) return error;
    const detail::Site& site = *(after - 1);
    error.column = site.column;
    if (site.file > 0) error.file = program->imports[site.file - 1];
    return error;
}

void ScriptOwner::fields(StateFields& field) {
    field("key", key)("projectile", projectile);
}

void Stride::fields(StateFields& field) {
    field("step", step)("left_turn", left_turn)("right_turn", right_turn);
}

}  // namespace shmup
