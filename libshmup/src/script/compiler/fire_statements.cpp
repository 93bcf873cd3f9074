#include <algorithm>
#include <array>

#include "script/compiler/pattern_compiler.hpp"

// Compiles the statements that fire, spawn and vanish, with their options.

namespace shmup::detail {
namespace {

constexpr std::array<std::string_view, 7> fan_options = {"toward", "at",     "with", "speed",
                                                         "radius", "spread", "set"};
constexpr std::array<std::string_view, 6> fire_options = {"toward", "at", "with", "speed", "radius", "set"};
constexpr auto spawn_options = std::span(fan_options).first(3);

bool is_one_of(const Token& token, std::span<const std::string_view> words) {
    return std::any_of(words.begin(), words.end(), [&](std::string_view word) { return token.is(word); });
}

std::string listed(std::span<const std::string_view> words) {
    std::string list;
    for (const std::string_view word : words) list += std::string(word) + ", ";
    return list;
}

CommandOption option_of(const Token& option) {
    if (option.is("toward")) return CommandOption::direction;
    if (option.is("speed")) return CommandOption::speed;
    return option.is("radius") ? CommandOption::radius : CommandOption::spread;
}

}  // namespace

void PatternCompiler::set_option(CommandOption option) {
    code_.emit(Op::set_option, option);
}

/// Whether the name of a shot or an actor type comes next as more than one word.
bool PatternCompiler::starts_computed_name(bool is_shot) const {
    const Token& first = tokens_.peek();
    if (first.kind != TokenKind::word) return first.is("(") || first.is("[");
    return tokens_.peek(1).is("[") ||
           (is_shot && tokens_.peek(1).is("(") && visible_.functions.contains(first.text));
}

void PatternCompiler::name_option(const std::optional<std::vector<Name>>& known, std::string_view what) {
    const bool is_shot = what == "shot";
    const Token& name = tokens_.peek();
    if (starts_computed_name(is_shot)) {
        option_value(name.offset, [&] { primary(); });
        return set_option(CommandOption::name);
    }
    if (name.kind != TokenKind::word && name.kind != TokenKind::text)
        tokens_.fail_expecting(std::string(is_shot ? "the name of a " : "the name of an ").append(what));
    tokens_.take();
    const bool is_word = name.kind == TokenKind::word;
    const bool in_game = known && std::find(known->begin(), known->end(), Name(name.text)) != known->end();
    if (const Variable* variable = is_word ? find_variable(name.text) : nullptr) {
        load(*variable, name);
    } else if (is_word && is_shot && !in_game && visible_.values.contains(name.text)) {
        code_.push_text(name.text);
        name_value(name);
        code_.emit(Op::shot_name);
    } else {
        if (known && !in_game)
            tokens_.fail(name.offset, "the game has no " + std::string(what) + " " + in_quotes(name.text));
        code_.push_text(name.text);
    }
    set_option(CommandOption::name);
}

/// Compiles the options up to the end of the statement. Returns the routine after `with`, or `no_routine`.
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
            routine = with_script();
        } else if (option.is("set")) {
            settings();
        } else if (option.is("at")) {
            point();
            set_option(CommandOption::y);
            set_option(CommandOption::x);
        } else {
            option_value();
            set_option(option_of(option));
        }
    }
    return routine;
}

std::int32_t PatternCompiler::with_script() {
    tokens_.skip_line_ends();
    if (tokens_.peek().is("{")) return with_block();
    if (tokens_.peek().kind == TokenKind::text) {
        open_body(BodyKind::with_block, code_.add_routine());
        parsed().add("with a move string");
        code_.mark_start();
        const std::int32_t top = code_.label();
        move_string();
        code_.emit_to(Op::jump, top);
        return close_body();
    }
    const Token& name = tokens_.expect_word("a pattern, a block or a move string");
    if (pattern_value_with_arguments(name)) {
        set_option(CommandOption::script);
        return no_routine;
    }
    if (commands_.contains(name.text))
        tokens_.fail(name.offset, in_quotes(name.text) + " is a command, not a pattern");
    return refer_to(name, arguments());
}

// Each word in the block that names an outer variable is captured: its value is passed as an argument.
std::int32_t PatternCompiler::with_block() {
    std::vector<std::string_view> captured;
    const std::size_t offset = tokens_.peek().offset;
    if (const std::optional<Volley>& volley = body().volley; volley && index_uses_.contains(offset)) {
        captured.push_back(index_parameter);
        code_.load(volley->index_slot.value_or(0));
        code_.emit(Op::argument);
    }
    int open_blocks = 1;
    for (std::size_t ahead = 1; open_blocks > 0 && tokens_.peek(ahead).kind != TokenKind::end; ++ahead) {
        const Token& token = tokens_.peek(ahead);
        open_blocks += token.is("{") ? 1 : token.is("}") ? -1 : 0;
        const Variable* variable = token.kind == TokenKind::word ? find_variable(token.text) : nullptr;
        if (variable == nullptr || variable->binding == Binding::constant || is_computed(*variable)) continue;
        if (std::find(captured.begin(), captured.end(), token.text) != captured.end()) continue;
        if (captured.size() == ScriptArguments::capacity) {
            tokens_.fail(token.offset, "a block after 'with' can use at most 12 variables from outside it");
        }
        captured.push_back(token.text);
        load(*variable, token);
        code_.emit(Op::argument);
    }
    open_body(BodyKind::with_block, code_.add_routine());
    body().block_offset = offset;
    parsed().add("with a block");
    for (const std::string_view name : captured) {
        parsed().add(name);
        const int slot = new_slot();
        declare(name, Binding::immutable, slot);
        code_.routine(body().routine).parameters.push_back({slot});
    }
    code_.mark_start();
    block();
    return close_body();
}

/// Whether the name of a shot comes next, and not an option or a misspelt one.
bool PatternCompiler::names_shot() const {
    const Token& next = tokens_.peek();
    const Token& after = tokens_.peek(1);
    if (next.is("set")) return !starts_setting(1);
    if (is_one_of(next, fan_options)) return false;
    if (next.kind == TokenKind::text || starts_computed_name(true)) return true;
    const bool like_option = !suggestion(next.text, {fan_options.begin(), fan_options.end() - 1}).empty();
    return next.kind == TokenKind::word && after.kind != TokenKind::number &&
           (!like_option || after.ends_statement() || is_one_of(after, fan_options));
}

void PatternCompiler::shots(std::optional<CommandOption> shape) {
    const std::size_t start = keyword_.offset;
    const bool fan = shape == CommandOption::fan;
    const bool one_by_one = index_uses_.contains(start);
    if (shape) {
        expression();
    } else if (one_by_one) {
        code_.push(1);
    }
    body().volley = Volley{start};
    const std::int32_t done = one_by_one ? open_shot_loop(shape) : 0;
    if (shape && !one_by_one) set_option(*shape);
    if (names_shot()) name_option(vocabulary_.shots, "shot");
    std::set<std::string_view> given;
    const std::int32_t routine = options(fan ? std::span<const std::string_view>(fan_options)
                                             : std::span<const std::string_view>(fire_options),
                                         given);
    const Volley volley = std::exchange(body().volley, std::nullopt).value_or(Volley());
    code_.emit(Op::fire, one_by_one ? one_shot : 0, volley.index_slot.value_or(0), routine);
    if (one_by_one) {
        code_.emit_to(Op::jump, volley.loop_top);
        code_.patch_jump(done);
    }
    if (fan && !given.contains("spread"))
        tokens_.fail(start, "a fan needs a spread, such as: fan 5 spread 60");
}

void PatternCompiler::spawn_statement() {
    if (is_one_of(tokens_.peek(), spawn_options)) tokens_.fail_expecting("the name of an actor type");
    name_option(vocabulary_.actors, "actor type");
    std::set<std::string_view> given;
    if (arguments() > 0) given.insert("with");
    code_.emit_to(Op::spawn, options(spawn_options, given));
}

void PatternCompiler::vanish_statement() {
    code_.emit(Op::vanish);
    code_.emit(Op::stop);
}

}  // namespace shmup::detail
