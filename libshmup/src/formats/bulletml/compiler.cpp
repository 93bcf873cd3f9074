#include <algorithm>
#include <map>
#include <utility>

#include "formats/bulletml/tree.hpp"
#include "formats/text.hpp"
#include "script/internal.hpp"

// Each labelled element that runs, and each <bullet> that has actions, becomes a routine. Its first slots
// are its parameters, and after them lies a counter for each <repeat> that it is in.

namespace shmup::detail {
namespace {

class BulletmlCoder {
public:
    BulletmlCoder(const BulletmlTree& tree, const SourceText& source)
        : tree_(tree), source_(source), code_(Language::bulletml, source.file()) {}

    Script assemble() {
        collect_labels(tree_.root);
        if (tops_.empty() && !tree_.root.children.empty()) {
            throw Mistake{tree_.root.offset,
                          "nothing would run: no <action> has a label that starts with 'top'"};
        }
        const std::int32_t entry = tops_.size() == 1 ? routine_of(*tops_[0]) : routine_of(tree_.root);
        for (const auto& [key, element] : labels_) routine_of(*element);
        for (std::size_t index = 0; index < jobs_.size(); ++index) {
            emit_routine(jobs_[index], static_cast<std::int32_t>(index));
        }
        return code_.finish(entry);
    }

private:
    using enum BulletmlTag;
    using Element = BulletmlElement;

    /// Whether a routine carries its element out, or is what a <bullet> does once it is fired.
    enum class Role { command, flight };
    using Job = std::pair<const Element*, Role>;

    static bool is_top(const Element& element) {
        return element.tag == action && element.label.starts_with("top");
    }

    /// Of two with one label, the later is meant.
    void collect_labels(const Element& element) {
        const bool defines = element.tag == action || element.tag == fire || element.tag == bullet;
        if (defines && !element.label.empty()) labels_[{element.tag, element.label}] = &element;
        if (is_top(element)) tops_.push_back(&element);
        for (const Element& child : element.children) collect_labels(child);
    }

    const Element& target_of(const Element& reference) const {
        const BulletmlTag tag = reference.tag == action_ref ? action
                                : reference.tag == fire_ref ? fire
                                                            : bullet;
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
            routines_.try_emplace({&element, role}, static_cast<std::int32_t>(jobs_.size()));
        if (added) {
            const bool findable = element.tag == action && labels_.at({action, element.label}) == &element;
            code_.add_routine(findable ? Name(element.label) : Name());
            jobs_.push_back(place->first);
        }
        return place->second;
    }

    void emit_routine(Job job, std::int32_t index) {
        const auto [element, role] = job;
        code_.set_line(source_.line_at(element->offset));
        const std::int32_t entry = code_.label();
        slots_ = next_slot_ = element->parameters;
        if (role == Role::flight) {
            emit_flight(*element);
        } else if (element->tag == bulletml) {
            for (const Element* top : tops_) code_.emit(Op::fork, 0, top->parameters, routine_of(*top));
            code_.emit(Op::join);
        } else if (element->tag == action) {
            emit_commands(*element, true);
        } else if (element->tag == fire) {
            emit_fire(*element);
        } else {
            emit_bullet(*element);
        }
        code_.emit(Op::leave);
        Routine& routine = code_.routine(index);
        routine.entry = entry;
        routine.slots = slots_;
        for (int slot = 0; slot < element->parameters; ++slot) routine.parameters.push_back({slot, 1});
    }

    /// Its <action> elements and then its <actionRef> elements, each from the tick after the one before.
    void emit_flight(const Element& shot) {
        std::vector<const Element*> stages;
        for (const BulletmlTag tag : {action, action_ref}) {
            for (const Element& child : shot.children) {
                if (child.tag == tag) stages.push_back(&child);
            }
        }
        for (const Element* stage : stages) {
            const bool last = stage == stages.back();
            if (stage->tag == action_ref) {
                emit_call(*stage, target_of(*stage), last);
            } else {
                emit_command(*stage, last);
            }
            if (!last) code_.emit(Op::bulletml_next);
        }
    }

    /// `last` is whether the routine has nothing to do afterwards.
    void emit_commands(const Element& parent, bool last) {
        for (const Element& child : parent.children)
            emit_command(child, last && &child == &parent.children.back());
        if (parent.children.empty()) emit_idle();
    }

    /// A command with no effect still counts as something done in this tick.
    void emit_idle() {
        code_.push(0);
        code_.emit(Op::wait);
    }

    void emit_command(const Element& command, bool last) {
        code_.set_line(source_.line_at(command.offset));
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
                return;
            case vanish: code_.emit(Op::vanish); return;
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

    /// A reference gives its <param> values. Any other element passes on those that it was given.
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

    // A last call reuses the frame, so an action can loop for ever by referring to itself.
    void emit_call(const Element& caller, const Element& called, bool last) {
        emit_arguments(caller);
        code_.emit_to(last ? Op::tail_call : Op::call, routine_of(called));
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
        const std::int32_t start = code_.label();
        const std::int32_t exit = code_.emit(Op::count_down, 0, counter);
        emit_commands(loop, false);
        code_.set_line(source_.line_at(loop.offset));
        code_.emit_to(Op::jump, start);
        code_.land(exit);
        --next_slot_;
    }

    void emit_fire(const Element& shot) {
        const Element* reference = shot.child(bullet_ref);
        const Element& fired = reference != nullptr ? target_of(*reference) : *shot.child(bullet);
        emit_course(shot);
        if (shot.child(speed) == nullptr && fired.child(speed) == nullptr) {
            code_.push(1);
            code_.emit(Op::bulletml_speed, Basis::absolute);
        }
        if (shot.child(direction) == nullptr && fired.child(direction) == nullptr) {
            code_.push(0);
            code_.emit(Op::bulletml_direction, Basis::unstated);
        }
        if (reference != nullptr) return emit_call(*reference, fired, false);
        emit_bullet(fired);
    }

    void emit_bullet(const Element& shot) {
        emit_course(shot);
        const bool flies = shot.child(action) != nullptr || shot.child(action_ref) != nullptr;
        if (flies) emit_arguments(shot);
        code_.emit(Op::bulletml_fire, 0, code_.add_name(Name(shot.label)),
                   flies ? routine_of(shot, Role::flight) : no_routine);
    }

    void emit_course(const Element& shot) {
        for (const BulletmlTag tag : {speed, direction}) {
            const Element* value = shot.child(tag);
            if (value == nullptr) continue;
            emit_value(*value);
            code_.emit(tag == speed ? Op::bulletml_speed : Op::bulletml_direction, value->basis);
        }
    }

    void emit_change(const Element& change, BulletmlTag tag, Channel channel) {
        const Element* value = change.child(tag);
        if (value == nullptr) return;
        emit_formula(*change.child(term));
        emit_value(*value);
        code_.emit(Op::bulletml_change, value->basis, static_cast<int>(channel));
    }

    /// The formula, less what the file's orientation and BulletML's downward y make of it.
    void emit_value(const Element& value) {
        emit_formula(value);
        if (!tree_.horizontal && value.tag == vertical) code_.apply(Unary::negate);
        if (tree_.horizontal && value.tag == direction && value.basis == Basis::absolute) {
            code_.push(90);
            code_.apply(Binary::subtract);
        }
    }

    void emit_formula(const Element& element) {
        for (const auto& item : element.formula) std::visit([this](auto one) { emit_term(one); }, item);
    }
    void emit_term(double constant) { code_.push(constant); }
    void emit_term(ParameterSlot parameter) { code_.load(parameter.slot); }
    void emit_term(Sense sense) { code_.push(sense); }
    void emit_term(Unary function) { code_.apply(function); }
    void emit_term(Binary function) { code_.apply(function); }

    const BulletmlTree& tree_;
    const SourceText& source_;
    Assembler code_;
    std::map<std::pair<BulletmlTag, std::string_view>, const Element*> labels_;
    std::vector<const Element*> tops_;
    std::map<Job, std::int32_t> routines_;  ///< Only looked up: no order depends on the addresses.
    std::vector<Job> jobs_;                 ///< By routine.
    int slots_ = 0;                         ///< Of the routine being emitted.
    int next_slot_ = 0;
};

}  // namespace

Script assemble_bulletml(const BulletmlTree& tree, const SourceText& source) {
    return BulletmlCoder(tree, source).assemble();
}

}  // namespace shmup::detail
