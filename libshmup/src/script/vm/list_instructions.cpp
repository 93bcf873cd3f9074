#include <algorithm>
#include <array>

#include "script/vm/interpreter.hpp"

// The instructions that make and read lists. Making one costs 1 of work for each item.

namespace shmup::detail {

std::optional<ListView> Interpreter::list_or_fault(double value) {
    const std::optional<ListView> list = globals_.lists.find(value, *instance_->program);
    if (!list) fail(FaultCause::not_a_list);
    return list;
}

/// An index loses its fraction, so that `random(0, len(list))` is one.
std::optional<std::size_t> Interpreter::index_or_fault(const ListView& list, double index) {
    if (index >= 0 && index < static_cast<double>(list.items.size())) return static_cast<std::size_t>(index);
    fail(FaultCause::outside_list);
    return std::nullopt;
}

bool Interpreter::make_list(std::span<const double> items) {
    ListView list{items, items.size()};
    work_left_ -= std::ssize(items);
    for (const double item : items) {
        if (!in_range_of(first_list_value, item)) continue;
        const std::optional<ListView> inner = list_or_fault(item);
        if (!inner) return false;
        list.weight += inner->weight;
    }
    const double value = list_value(items);
    push(value);
    return (list.weight <= max_list_weight && globals_.lists.add(value, list, instance_->projectile)) ||
           fail(FaultCause::lists_full);
}

bool Interpreter::list_length() {
    const std::optional<ListView> list = list_or_fault(pop());
    if (list) push(static_cast<double>(list->items.size()));
    return list.has_value();
}

bool Interpreter::list_item() {
    const double wanted = pop();
    const std::optional<ListView> list = list_or_fault(pop());
    if (!list) return false;
    const std::optional<std::size_t> index = index_or_fault(*list, wanted);
    if (index) push(list->items[*index]);
    return index.has_value();
}

bool Interpreter::list_with_item(Instruction instruction) {
    const std::optional<ListView> list = list_or_fault(slots_[instruction.slot]);
    if (!list) return false;
    const std::optional<std::size_t> index = index_or_fault(*list, slots_[instruction.slot + 1]);
    if (!index) return false;
    std::array<double, max_list_weight> items;  // NOLINT(cppcoreguidelines-pro-type-member-init): filled next
    std::copy(list->items.begin(), list->items.end(), items.begin());
    items[*index] = pop();
    return make_list({items.data(), list->items.size()});
}

/// If the value is a list, puts it and those within it in the pool, where a script of another file finds
/// them. A list outweighs those within it, which ends the walk even if a saved game has forged a cycle.
bool Interpreter::share_list(double value, std::size_t max_weight) {
    const std::optional<ListView> list = globals_.lists.find(value, *instance_->program);
    if (!list || list->weight > max_weight) return true;
    work_left_ -= std::ssize(list->items);
    for (const double item : list->items) {
        if (!share_list(item, list->weight - 1)) return false;
    }
    return globals_.lists.add(value, *list, instance_->projectile) || fail(FaultCause::lists_full);
}

// The game's values outlast every script, and so cannot keep a list.
bool Interpreter::store_value(Name name) {
    const double value = pop();
    if (globals_.lists.find(value, *instance_->program)) return fail(FaultCause::not_a_number);
    if (!globals_.set_value(name, value)) report(FaultCause::scripts_full);
    return true;
}

}  // namespace shmup::detail
