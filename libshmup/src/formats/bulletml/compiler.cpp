#include <algorithm>
#include <map>
#include <utility>

#include "base/internal.hpp"
#include "formats/bulletml/source_graph.hpp"
#include "formats/bulletml/tree.hpp"
#include "script/internal.hpp"

// Compiles a BulletML tree to the script VM's bytecode. Each labelled element becomes a routine, and so do
// the actions of each <bullet>. Routines are queued when they are first referred to and emitted in turn, so
// references may form cycles. A routine's first slots are its parameters, and after them lies a counter for
// each <repeat> that it is in.

namespace shmup::detail {
namespace {

class BulletmlCompiler {
public:
    BulletmlCompiler(const BulletmlTree& tree, const SourceText& source)
        : tree_(tree), source_(source), code_(Language::bulletml, source.file()) {}

    Script assemble() {
        collect_labels(tree_.root);
        if (tops_.empty() && !tree_.root.children.empty()) {
            throw Mistake{tree_.root.offset,
                          "nothing would run: no <action> has a label that starts with 'top'"};
        }
        const std::int32_t entry = tops_.size() == 1 ? routine_of(*tops_[0]) : routine_of(tree_.root);
        for (const auto& [key, element] : labels_) routine_of(*element);
        for (std::size_t index = 0; index < routine_sources_.size(); ++index) {
            emit_routine(routine_sources_[index], static_cast<std::int32_t>(index));
        }
        return code_.finish(entry, source_nodes());
    }

private:
    using enum BulletmlTag;
    using Element = BulletmlElement;

    /// A routine either carries its element out, or is what a <bullet> does after it has been fired.
    enum class Role { command, bullet_actions };
    using RoutineSource = std::pair<const Element*, Role>;

    static bool is_top(const Element& element) {
        return element.tag == action && element.label.starts_with("top");
    }

    /// When two elements of one kind have the same label, references mean the later one.
    void collect_labels(const Element& element) {
        const bool defines = element.tag == action || element.tag == fire || element.tag == bullet;
        if (defines && !element.label.empty()) labels_[{element.tag, element.label}] = &element;
        if (is_top(element)) tops_.push_back(&element);
        for (const Element& child : element.children) collect_labels(child);
    }

    static BulletmlTag target_tag(const Element& reference) {
        return reference.tag == action_ref ? action : reference.tag == fire_ref ? fire : bullet;
    }

    /// Each routine's node refers to its element's. The whole file's refers only to its top actions.
    std::vector<SourceNode> source_nodes() const {
        // A reference that names nothing is an error only if it was compiled.
        const auto find_target = [&](const Element& element) -> const Element* {
            if (element.tag != action_ref && element.tag != fire_ref && element.tag != bullet_ref)
                return nullptr;
            const auto found = labels_.find({target_tag(element), element.label});
            return found == labels_.end() ? nullptr : found->second;
        };
        std::vector<SourceNode> nodes(routine_sources_.size());
        const auto node_indices = add_source_nodes(tree_, find_target, nodes);
        for (std::size_t index = 0; index < routine_sources_.size(); ++index) {
            const auto [element, role] = routine_sources_[index];
            nodes[index].digest = Name(role == Role::command ? "BulletML element" : "BulletML bullet").bits();
            for (const Element* run : element->tag == bulletml ? tops_ : std::vector{element})
                nodes[index].references.push_back(node_indices.at(run));
        }
        return nodes;
    }

    const Element& target_of(const Element& reference) const {
        const BulletmlTag tag = target_tag(reference);
        const auto found = labels_.find({tag, reference.label});
        if (found != labels_.end()) return *found->second;
        std::vector<std::string_view> known;
        for (const auto& [key, element] : labels_) {
            if (key.first == tag) known.push_back(key.second);
        }
        throw Mistake{reference.offset, "no <" + std::string(name_of(tag)) + "> has the label " +
                                            in_quotes(reference.label) + suggestion(reference.label, known)};
    }

    std::int32_t routine_of(const Element& element, Role role = Role::command) {
        const auto [place, added] =
            routines_.try_emplace({&element, role}, static_cast<std::int32_t>(routine_sources_.size()));
        if (added) {
            const bool findable = element.tag == action && labels_.at({action, element.label}) == &element;
            code_.add_routine(findable ? std::string_view(element.label) : std::string_view());
            routine_sources_.push_back(place->first);
        }
        return place->second;
    }

    int top_parameters() const {
        int most = 0;
        for (const Element* top : tops_) most = std::max(most, top->parameters);
        return most;
    }

    /// Makes the last instruction carry the work of its command: 1, and 1 for each operand of its formulas.
    void charge_work() { code_.charge(1 + std::exchange(operands_, 0)); }

    /// Commands are numbered from 1, in the order in which they start in the routine's source.
    void begin_command() {
        code_.place().statement = ++commands_;
        code_.place().part = 0;
    }

    void emit_routine(RoutineSource routine_source, std::int32_t index) {
        const auto [element, role] = routine_source;
        code_.set_line(source_.line_at(element->offset));
        const std::int32_t entry = code_.label();
        slots_ = next_slot_ = element->tag == bulletml ? top_parameters() : element->parameters;
        const int parameters = slots_;
        commands_ = 0;
        code_.place() = {.routine = index};
        for (int slot = 0; slot < parameters; ++slot)
            code_.add_variable(std::string(1, '$').append(std::to_string(slot + 1)), slot, Visibility::frame);
        code_.mark_start();
        if (role == Role::bullet_actions) {
            emit_bullet_actions(*element);
        } else if (element->tag == bulletml) {
            for (const Element* top : tops_) {
                code_.emit(Op::fork, 0, top->parameters, routine_of(*top));
                charge_work();
            }
            code_.place() = {.routine = index, .part = 1};
            code_.emit(Op::join);
        } else if (element->tag == action) {
            emit_commands(*element, true);
        } else if (element->tag == fire) {
            emit_fire(*element);
        } else {
            emit_bullet(*element);
        }
        code_.emit(Op::return_from_call);
        Routine& routine = code_.routine(index);
        routine.entry = entry;
        routine.slots = slots_;
        for (int slot = 0; slot < parameters; ++slot) routine.parameters.push_back({slot, 1});
    }

    /// A bullet runs its <action> elements and then its <actionRef> elements, each starting a tick after the
    /// one before ends.
    void emit_bullet_actions(const Element& shot) {
        std::vector<const Element*> actions;
        for (const BulletmlTag tag : {action, action_ref}) {
            for (const Element& child : shot.children) {
                if (child.tag == tag) actions.push_back(&child);
            }
        }
        for (const Element* each : actions) {
            const bool last = each == actions.back();
            if (each->tag == action_ref) {
                begin_command();
                emit_call(*each, target_of(*each), last);
            } else {
                emit_command(*each, last);
            }
            if (last) break;
            code_.place().part = 1;
            code_.emit(Op::bulletml_next);
        }
    }

    /// `last` is true if the routine has nothing to do after these commands.
    void emit_commands(const Element& parent, bool last) {
        for (const Element& child : parent.children)
            emit_command(child, last && &child == &parent.children.back());
        if (parent.children.empty()) emit_idle();
    }

    /// A command with no effect still counts as something done in this tick.
    void emit_idle() {
        code_.push(0);
        code_.emit(Op::wait);
        charge_work();
    }

    void emit_command(const Element& command, bool last) {
        code_.set_line(source_.line_at(command.offset));
        if (command.tag != times) begin_command();
        switch (command.tag) {
            case action:
                if (command.label.empty()) return emit_commands(command, last);
                return emit_action_call(command, command, last);
            case action_ref: return emit_action_call(command, target_of(command), last);
            case fire_ref: return emit_call(command, target_of(command), last);
            case fire: return emit_fire(command);
            case repeat: return emit_repeat(command);
            case wait:
                emit_formula(command);
                code_.apply(Unary::truncate);
                code_.emit(Op::wait);
                return charge_work();
            case vanish: code_.emit(Op::vanish); return charge_work();
            case change_direction: return emit_change(command, direction, Channel::direction);
            case change_speed: return emit_change(command, speed, Channel::speed);
            case accel:
                if (command.children.size() == 1) emit_idle();
                emit_change(command, horizontal, tree_.horizontal ? Channel::drift_y : Channel::drift_x);
                emit_change(command, vertical, tree_.horizontal ? Channel::drift_x : Channel::drift_y);
                return;
            default: return;
        }
    }

    /// A reference passes its <param> values. Any other element passes on the parameters that it was given.
    void emit_arguments(const Element& element) {
        if (element.tag == action || element.tag == bullet) {
            for (int slot = 0; slot < element.parameters; ++slot) {
                code_.load(slot);
                code_.emit(Op::argument);
            }
            return;
        }
        for (const Element& value : element.children) {
            emit_formula(value);
            code_.emit(Op::argument);
        }
    }

    // A tail call reuses the frame, so an action can loop for ever by ending with a reference to itself.
    void emit_call(const Element& caller, const Element& called, bool last) {
        emit_arguments(caller);
        code_.emit_to(last ? Op::tail_call : Op::call, routine_of(called));
        charge_work();
    }

    // libBulletML does not come back from a top action to the action that called it.
    void emit_action_call(const Element& caller, const Element& called, bool last) {
        emit_call(caller, called, last);
        if (is_top(called)) code_.emit(Op::end_task);
    }

    void emit_repeat(const Element& loop) {
        const int counter = next_slot_++;
        slots_ = std::max(slots_, next_slot_);
        emit_formula(*loop.child(times));
        code_.push(1);
        code_.apply(Binary::max);
        code_.store(counter);
        const std::int32_t outer_variables = code_.place().variables;
        code_.add_variable("rounds left", counter, Visibility::frame);
        const std::int32_t start = code_.label();
        const std::int32_t exit = code_.emit(Op::count_down, 0, counter);
        charge_work();
        emit_commands(loop, false);
        code_.set_line(source_.line_at(loop.offset));
        code_.emit_to(Op::jump, start);
        code_.patch_jump(exit);
        code_.place().variables = outer_variables;
        --next_slot_;
    }

    void emit_fire(const Element& shot) {
        const Element* reference = shot.child(bullet_ref);
        const Element& fired = reference != nullptr ? target_of(*reference) : *shot.child(bullet);
        emit_speed_and_direction(shot);
        if (shot.child(speed) == nullptr && fired.child(speed) == nullptr) {
            code_.push(1);
            code_.emit(Op::bulletml_speed, BulletmlType::absolute);
        }
        if (shot.child(direction) == nullptr && fired.child(direction) == nullptr) {
            code_.push(0);
            code_.emit(Op::bulletml_direction, BulletmlType::unstated);
        }
        if (reference != nullptr) return emit_call(*reference, fired, false);
        emit_bullet(fired);
    }

    void emit_bullet(const Element& shot) {
        emit_speed_and_direction(shot);
        const bool has_actions = shot.child(action) != nullptr || shot.child(action_ref) != nullptr;
        if (has_actions) emit_arguments(shot);
        code_.emit(Op::bulletml_fire, 0, code_.add_name(Name(shot.label)),
                   has_actions ? routine_of(shot, Role::bullet_actions) : no_routine);
        charge_work();
    }

    void emit_speed_and_direction(const Element& shot) {
        for (const BulletmlTag tag : {speed, direction}) {
            const Element* value = shot.child(tag);
            if (value == nullptr) continue;
            emit_value(*value);
            code_.emit(tag == speed ? Op::bulletml_speed : Op::bulletml_direction, value->type);
        }
    }

    void emit_change(const Element& change, BulletmlTag tag, Channel channel) {
        const Element* value = change.child(tag);
        if (value == nullptr) return;
        emit_formula(*change.child(term));
        emit_value(*value);
        code_.emit(Op::bulletml_change, value->type, static_cast<int>(channel));
        charge_work();
    }

    /// Emits a value's formula, and converts it from the file's orientation and from BulletML's downward y.
    void emit_value(const Element& value) {
        emit_formula(value);
        if (!tree_.horizontal && value.tag == vertical) code_.apply(Unary::negate);
        if (tree_.horizontal && value.tag == direction && value.type == BulletmlType::absolute) {
            code_.push(90);
            code_.apply(Binary::subtract);
        }
    }

    void emit_formula(const Element& element) {
        for (const auto& item : element.formula) {
            if (!std::holds_alternative<Unary>(item) && !std::holds_alternative<Binary>(item)) ++operands_;
            std::visit([this](auto one) { emit_term(one); }, item);
        }
    }
    void emit_term(double constant) { code_.push(constant); }
    void emit_term(ParameterSlot parameter) { code_.load(parameter.slot); }
    void emit_term(Builtin builtin) { code_.push(builtin); }
    void emit_term(Unary function) { code_.apply(function); }
    void emit_term(Binary function) { code_.apply(function); }

    const BulletmlTree& tree_;
    const SourceText& source_;
    Assembler code_;
    std::map<std::pair<BulletmlTag, std::string_view>, const Element*> labels_;
    std::vector<const Element*> tops_;
    /// It is never iterated, so no order depends on the addresses.
    std::map<RoutineSource, std::int32_t> routines_;
    std::vector<RoutineSource> routine_sources_;  ///< Indexed by routine.
    int slots_ = 0;                               ///< The frame size of the routine that is being emitted.
    int next_slot_ = 0;
    std::int32_t commands_ = 0;  ///< The commands that it has begun.
    std::int32_t operands_ = 0;  ///< The operands that no instruction carries the work of yet.
};

}  // namespace

Script assemble_bulletml(const BulletmlTree& tree, const SourceText& source) {
    return BulletmlCompiler(tree, source).assemble();
}

}  // namespace shmup::detail
