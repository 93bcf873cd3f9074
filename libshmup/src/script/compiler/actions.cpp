#include <algorithm>
#include <array>

#include "script/compiler/move_string.hpp"
#include "script/compiler/pattern_compiler.hpp"

namespace shmup::detail {
namespace {

constexpr std::array<std::string_view, 6> fan_options = {"toward", "at", "with", "speed", "radius", "spread"};
constexpr auto fire_options = std::span(fan_options).first(5);
constexpr auto spawn_options = std::span(fan_options).first(3);
constexpr int max_path_points = 32;

bool is_one_of(const Token& token, std::span<const std::string_view> words) {
    return std::any_of(words.begin(), words.end(), [&](std::string_view word) { return token.is(word); });
}

std::string listed(std::span<const std::string_view> words) {
    std::string list;
    for (const std::string_view word : words) list += std::string(word) + ", ";
    return list;
}

Part part_of_option(const Token& option) {
    if (option.is("toward")) return Part::direction;
    if (option.is("speed")) return Part::speed;
    return option.is("radius") ? Part::radius : Part::spread;
}

}  // namespace

void PatternCompiler::draft(Part part) {
    code_.emit(Op::draft, part);
}

void PatternCompiler::draft_name(const std::optional<std::vector<Name>>& known, std::string_view what) {
    if (tokens_.peek().kind != TokenKind::word && tokens_.peek().kind != TokenKind::text) {
        tokens_.fail_expecting("the name of a" + std::string(what == "shot" ? " " : "n ") +
                               std::string(what));
    }
    const Token& name = tokens_.take();
    const Variable* variable = name.kind == TokenKind::word ? find_variable(name.text) : nullptr;
    if (variable != nullptr) {
        load(*variable, name);
    } else {
        if (known && std::find(known->begin(), known->end(), Name(name.text)) == known->end()) {
            tokens_.fail(name.offset, "the game has no " + std::string(what) + " " + in_quotes(name.text));
        }
        code_.push_text(name.text);
    }
    draft(Part::name);
}

/// Returns the routine after `with`, if any.
std::int32_t PatternCompiler::options(std::span<const std::string_view> allowed,
                                      std::set<std::string_view>& given) {
    std::int32_t routine = no_routine;
    while (!tokens_.at_statement_end()) {
        if (!is_one_of(tokens_.peek(), allowed)) {
            tokens_.fail_expecting(listed(allowed) + "or the end of the statement",
                                   suggestion(tokens_.peek().text, {allowed.begin(), allowed.end()}));
        }
        const Token& option = tokens_.take();
        if (!given.insert(option.text).second) {
            tokens_.fail(option.offset, option.is("with")
                                            ? "there is already a pattern, or arguments for the type's own"
                                            : in_quotes(option.text) + " is given twice");
        }
        if (option.is("with")) {
            routine = carried_script();
        } else if (option.is("at")) {
            point();
            draft(Part::y);
            draft(Part::x);
        } else {
            expression();
            draft(part_of_option(option));
        }
    }
    return routine;
}

std::int32_t PatternCompiler::carried_script() {
    tokens_.skip_line_ends();
    if (tokens_.peek().is("{")) return carried_block();
    if (tokens_.peek().kind == TokenKind::text) {
        open_body(BodyKind::carried, code_.add_routine());
        const std::int32_t top = code_.label();
        move_string();
        code_.emit_to(Op::jump, top);
        return close_body();
    }
    const Token& name = tokens_.expect_word("a pattern, a block or a move string");
    if (commands_.contains(name.text))
        tokens_.fail(name.offset, in_quotes(name.text) + " is a command, not a pattern");
    return call_pattern(name, arguments());
}

// Each word in the block that names a variable out here becomes an argument.
std::int32_t PatternCompiler::carried_block() {
    std::vector<std::string_view> carried;
    int open_blocks = 1;
    for (std::size_t ahead = 1; open_blocks > 0 && tokens_.peek(ahead).kind != TokenKind::end; ++ahead) {
        const Token& token = tokens_.peek(ahead);
        open_blocks += token.is("{") ? 1 : token.is("}") ? -1 : 0;
        const Variable* variable = token.kind == TokenKind::word ? find_variable(token.text) : nullptr;
        if (variable == nullptr || variable->binding == Binding::constant) continue;
        if (std::find(carried.begin(), carried.end(), token.text) != carried.end()) continue;
        if (carried.size() == ScriptArguments::capacity) {
            tokens_.fail(token.offset, "a block after 'with' can use at most 12 variables from outside it");
        }
        carried.push_back(token.text);
        load(*variable, token);
        code_.emit(Op::argument);
    }
    open_body(BodyKind::carried, code_.add_routine());
    for (const std::string_view name : carried) {
        const int slot = new_slot();
        declare(name, Binding::fixed, slot);
        code_.routine(body().routine).parameters.push_back({slot});
    }
    block();
    return close_body();
}

void PatternCompiler::volley(bool fan) {
    const std::size_t start = keyword_.offset;
    const TokenKind next = tokens_.peek().kind;
    const Token& after = tokens_.peek(1);
    const bool like_option =
        !suggestion(tokens_.peek().text, {fan_options.begin(), fan_options.end()}).empty();
    const bool misspelt_option = next == TokenKind::word &&
                                 (after.kind == TokenKind::number ||
                                  (like_option && !after.ends_statement() && !is_one_of(after, fan_options)));
    if ((next == TokenKind::word || next == TokenKind::text) && !is_one_of(tokens_.peek(), fan_options) &&
        !misspelt_option) {
        draft_name(vocabulary_.shots, "shot");
    }
    std::set<std::string_view> given;
    code_.emit_to(Op::fire,
                  options(fan ? std::span<const std::string_view>(fan_options) : fire_options, given));
    if (fan && !given.contains("spread"))
        tokens_.fail(start, "a fan needs a spread, such as: fan 5 spread 60");
}

void PatternCompiler::ring_statement() {
    expression();
    draft(Part::ring);
    volley(false);
}

void PatternCompiler::fan_statement() {
    expression();
    draft(Part::fan);
    volley(true);
}

void PatternCompiler::spawn_statement() {
    if (is_one_of(tokens_.peek(), spawn_options)) tokens_.fail_expecting("the name of an actor type");
    draft_name(vocabulary_.actors, "actor type");
    std::set<std::string_view> given;
    if (arguments() > 0) given.insert("with");
    code_.emit_to(Op::spawn, options(spawn_options, given));
}

void PatternCompiler::vanish_statement() {
    code_.emit(Op::vanish);
    code_.emit(Op::halt);
}

/// True for `to`.
bool PatternCompiler::accept_to_or_by() {
    if (tokens_.accept("to")) return true;
    if (!tokens_.accept("by")) tokens_.fail_expecting("'to' or 'by'");
    return false;
}

/// Stores the whole ticks after `over`, or 0, in the slot.
PatternCompiler::Timing PatternCompiler::timing(int slot) {
    const bool takes_time = tokens_.accept("over");
    if (takes_time) {
        expression();
        code_.apply(Unary::truncate);
    } else {
        code_.push(0);
    }
    code_.store(slot);
    if (!takes_time || !tokens_.accept("ease")) return {slot};
    if (tokens_.accept("in")) return {slot, Easing::in};
    if (tokens_.accept("out")) return {slot, Easing::out};
    if (!tokens_.accept("in_out")) tokens_.fail_expecting("in, out or in_out");
    return {slot, Easing::in_out};
}

/// The channels' goals are on the stack, the first on top.
void PatternCompiler::change(std::initializer_list<Channel> channels) {
    const Timing time = timing(new_slot());
    for (const Channel channel : channels) {
        code_.load(time.slot);
        code_.emit(Op::change, time.easing, static_cast<int>(channel));
    }
    code_.load(time.slot);
    code_.emit(Op::wait);
}

void PatternCompiler::speed_statement() {
    expression();
    change({Channel::speed});
}

void PatternCompiler::turn_statement() {
    const bool to_goal = accept_to_or_by();
    expression();
    if (to_goal) {
        code_.push(Sense::direction);
        code_.apply(Binary::subtract);
        code_.apply(Unary::wrap);
    }
    code_.push(Sense::direction);
    code_.apply(Binary::add);
    change({Channel::direction});
}

void PatternCompiler::drift_statement() {
    point();
    change({Channel::drift_y, Channel::drift_x});
}

void PatternCompiler::rotate_statement() {
    const int ticks = new_slot();
    const bool to_goal = accept_to_or_by();
    expression();
    if (to_goal) {
        code_.push(Sense::angle);
        code_.apply(Binary::subtract);
        code_.apply(Unary::wrap);
    }
    stored();
    code_.emit(Op::spin, timing(ticks).easing, ticks);
}

void PatternCompiler::move_string() {
    const Token& moves = tokens_.take();
    if (const auto mistake = emit_moves(code_, moves.text))
        tokens_.fail(moves.offset + 1 + mistake->offset, mistake->cause);
}

void PatternCompiler::move_statement() {
    if (tokens_.peek().kind == TokenKind::text) return move_string();
    const bool curved = tokens_.accept("through");
    const bool to_place = curved || tokens_.accept("to");
    if (!to_place && !tokens_.accept("by")) tokens_.fail_expecting("to, by, through or a move string");

    const int ticks = new_slot();
    for (const Sense start : {Sense::x, Sense::y}) {
        to_place ? code_.push(start) : code_.push(0);
        stored();
    }
    int points = 0;
    do {
        if (++points > max_path_points) tokens_.fail(tokens_.peek().offset, "a curve has at most 32 points");
        point();
        const int x = new_slot();
        stored();
        code_.store(x);
    } while (curved && tokens_.accept(","));
    const Easing easing = timing(ticks).easing;

    for (const Channel channel : {Channel::speed, Channel::drift_x, Channel::drift_y}) {
        if (!to_place) break;
        code_.push(0);
        code_.push(0);
        code_.emit(Op::change, Easing::linear, static_cast<int>(channel));
    }
    code_.emit(Op::glide, easing, ticks, points + 1);
}

}  // namespace shmup::detail
