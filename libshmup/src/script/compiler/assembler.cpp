#include "script/compiler/assembler.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace shmup::detail {
namespace {

/// Whether a task can stand at the instruction, or just after it, between two ticks.
bool can_suspend(Op op) {
    return op == Op::wait || op == Op::tween_and_wait || op == Op::call || op == Op::call_value ||
           op == Op::join || op == Op::move_letter || op == Op::follow_path || op == Op::rotate ||
           op == Op::bulletml_next;
}

std::uint64_t hash_of_contents(const Program& program) {
    std::vector<double> values;
    values.reserve(program.texts.size() + program.lists.size());
    for (const TextConstant& text : program.texts) values.push_back(text.value);
    for (const ListConstant& list : program.lists) values.push_back(list.value);
    std::uint64_t named = 0;
    for (const Routine& routine : program.routines) named += routine.name ? routine.identity : 0;
    return hash_of(std::pair(std::move(values), named));
}

}  // namespace

std::uint64_t place_hash(std::uint64_t identity, std::int32_t statement, std::int32_t part) {
    return hash_of(std::pair(identity, std::array{statement, part}));
}

Assembler::Assembler(Language language, std::string_view file) : program_(std::make_shared<Program>()) {
    program_->language = language;
    program_->file = file;
}

std::int32_t Assembler::emit(Instruction instruction) {
    std::vector<Site>& sites = program_->sites;
    site_.address = static_cast<std::int32_t>(size());
    while (!sites.empty() && sites.back().address >= site_.address) sites.pop_back();
    if (sites.empty() || sites.back().file != site_.file || sites.back().column != site_.column)
        sites.push_back(site_);
    program_->code.push_back(instruction);
    program_->lines.push_back(site_.line);
    program_->place_indices.push_back(can_suspend(instruction.op) ? add_place() : -1);
    return static_cast<std::int32_t>(size() - 1);
}

std::int32_t Assembler::add_place() {
    program_->places.push_back(place_);
    return static_cast<std::int32_t>(program_->places.size() - 1);
}

void Assembler::mark_start() {
    routine(place_.routine).start_place = add_place();
    routine(place_.routine).startable = true;
}

std::int32_t Assembler::add_variable(std::string_view name, int slot, Visibility visibility, int slot_count) {
    program_->variables.push_back(
        {std::string(name), slot, slot_count, visibility, place_.task_depth, place_.variables});
    place_.variables = static_cast<std::int32_t>(program_->variables.size() - 1);
    return place_.variables;
}

void Assembler::push(double constant) {
    emit_to(Op::constant, static_cast<std::int32_t>(program_->constants.size()));
    program_->constants.push_back(constant);
}

void Assembler::push_text(std::string_view text) {
    const Name name(text);
    const double value = text_value(name);
    texts_.try_emplace(value, TextConstant{value, name, std::string(text)});
    push(value);
}

std::optional<double> Assembler::constant_at(std::size_t back) const {
    if (size() < last_label_ + back) return std::nullopt;
    const Instruction& instruction = program_->code[size() - back];
    if (instruction.op != Op::constant) return std::nullopt;
    return program_->constants[instruction.operand];
}

std::optional<double> Assembler::take_constant() {
    const std::optional<double> constant = constant_at(1);
    if (constant) rewind({size() - 1, program_->constants.size() - 1, last_label_});
    return constant;
}

void Assembler::rewind(Mark mark) {
    program_->code.resize(mark.instructions);
    program_->lines.resize(mark.instructions);
    program_->place_indices.resize(mark.instructions);
    program_->constants.resize(mark.constants);
    last_label_ = mark.last_label;
}

bool Assembler::uses_game_state(std::size_t from) const {
    const auto code = std::span(program_->code).subspan(from);
    return std::any_of(code.begin(), code.end(), [](const Instruction& each) {
        return each.op == Op::load_value || each.op == Op::store_value ||
               (each.op == Op::builtin && static_cast<Builtin>(each.mode) != Builtin::rank);
    });
}

void Assembler::apply(Unary function) {
    const std::optional<double> value = constant_at(1);
    if (value && std::isfinite(compute(function, *value))) {
        program_->constants.back() = compute(function, *value);
    } else {
        emit(Op::unary, function);
    }
}

void Assembler::apply(Binary function) {
    const std::optional<double> left = constant_at(2);
    const std::optional<double> right = constant_at(1);
    if (left && right && std::isfinite(compute(function, *left, *right))) {
        take_constant();
        program_->constants.back() = compute(function, *left, *right);
    } else {
        emit(Op::binary, function);
    }
}

std::int32_t Assembler::label() {
    last_label_ = size();
    return static_cast<std::int32_t>(last_label_);
}

void Assembler::patch_jump(std::int32_t jump) {
    program_->code[jump].operand = label();
}

std::int32_t Assembler::add_name(Name name) {
    const auto [entry, added] = names_.try_emplace(name, static_cast<std::int32_t>(names_.size()));
    if (added) program_->names.push_back(name);
    return entry->second;
}

std::int32_t Assembler::add_routine(std::string_view name) {
    program_->routines.push_back({.name = name, .label = std::string(name)});
    return static_cast<std::int32_t>(program_->routines.size() - 1);
}

void Assembler::emit_move_command(const MoveCommand& command) {
    emit_to(Op::move_letter, static_cast<std::int32_t>(program_->move_commands.size()));
    program_->move_commands.push_back(command);
    charge(1);
}

Script Assembler::finish(std::int32_t entry_routine, const std::vector<SourceNode>& sources) {
    for (const auto& entry : texts_) program_->texts.push_back(entry.second);
    const std::vector<std::uint64_t> identities = identities_of(sources);
    for (std::size_t index = 0; index < program_->routines.size(); ++index)
        program_->routines[index].identity = identities[index];
    for (Place& place : program_->places)
        place.hash = place_hash(identities[place.routine], place.statement, place.part);
    if (program_->language == Language::pattern) constant_values_.finish(*program_);
    program_->contents = hash_of_contents(*program_);
    program_->fingerprint =
        hash_of(std::array{program_->contents, hash_of(identities), hash_of(program_->file)});
    return ScriptAccess::make(std::move(program_), entry_routine);
}

}  // namespace shmup::detail
