#include <algorithm>
#include <array>

#include "script/compiler/pattern_compiler.hpp"

// Compiles the names and the calls in an expression, and holds the tables of those that are built in.

namespace shmup::detail {
namespace {

constexpr std::array<Spelling<Builtin>, 12> builtins = {{
    {"x", Builtin::x},
    {"y", Builtin::y},
    {"angle", Builtin::angle},
    {"power", Builtin::power},
    {"direction", Builtin::travel_direction},
    {"speed", Builtin::travel_speed},
    {"aim", Builtin::aim},
    {"distance", Builtin::distance},
    {"target_x", Builtin::target_x},
    {"target_y", Builtin::target_y},
    {"age", Builtin::age},
    {"rank", Builtin::rank},
}};
/// These give way to every constant of the file.
constexpr std::array<Spelling<Builtin>, 3> projectile_builtins = {{
    {"owner_x", Builtin::owner_x},
    {"owner_y", Builtin::owner_y},
    {"edge_hits", Builtin::edge_hits},
}};
constexpr std::array<Spelling<Unary>, 11> functions_of_one = {{
    {"sin", Unary::sine},
    {"cos", Unary::cosine},
    {"tan", Unary::tangent},
    {"sqrt", Unary::root},
    {"abs", Unary::magnitude},
    {"sign", Unary::sign},
    {"floor", Unary::floor},
    {"ceil", Unary::ceil},
    {"round", Unary::round},
    {"wrap", Unary::wrap},
    {"hue", Unary::hue},
}};
constexpr std::array<Spelling<Binary>, 4> functions_of_two = {{
    {"atan2", Binary::arctangent},
    {"min", Binary::min},
    {"max", Binary::max},
    {"pow", Binary::power},
}};

std::vector<std::string_view> function_names() {
    std::vector<std::string_view> names = {"clamp", "lerp", "random", "chance", "len", "rgb"};
    for (const auto& entry : functions_of_one) names.push_back(entry.word);
    for (const auto& entry : functions_of_two) names.push_back(entry.word);
    return names;
}

}  // namespace

std::vector<std::string_view> PatternCompiler::built_in_names() {
    std::vector<std::string_view> names = {"true", "false"};
    for (const auto& entry : builtins) names.push_back(entry.word);
    for (const auto& entry : projectile_builtins) names.push_back(entry.word);
    return names;
}

void PatternCompiler::name_value(const Token& name) {
    if (const Variable* variable = find_variable(name.text)) return load(*variable, name);
    if (visible_.values.contains(name.text)) {
        parsed().add("a game value");
        code_.emit_to(Op::load_value, code_.add_name(name.text));
        return;
    }
    if (const Builtin* builtin = meaning_of(name, builtins)) return code_.push(*builtin);
    if (name.is("true") || name.is("false")) return code_.push(name.is("true") ? 1 : 0);
    if (const Variable* constant = find_computed_constant(name.text)) return load(*constant, name);
    if (innermost(name.text) != nullptr) return fail_unknown_variable(name);
    if (name.is("index") && shot_index()) return;
    if (visible_.patterns.contains(name.text)) return pattern_value(name);
    if (const Builtin* builtin = meaning_of(name, projectile_builtins)) return code_.push(*builtin);
    if (name.is("index"))
        tokens_.fail(name.offset,
                     "'index' is known only in the options and the block of a fire, ring or fan");
    if (name.is("elapsed"))
        tokens_.fail(name.offset, "'elapsed' is known only in until, during and wait until");
    const std::vector<std::string_view> functions = function_names();
    if (std::find(functions.begin(), functions.end(), name.text) != functions.end() ||
        visible_.functions.contains(name.text)) {
        tokens_.expect("(");
    }
    fail_unknown_variable(name);
}

void PatternCompiler::function(const Token& name) {
    if (visible_.functions.contains(name.text)) {
        function_call(name);
    } else if (const Unary* of_one = meaning_of(name, functions_of_one)) {
        expression();
        code_.apply(*of_one);
    } else if (const Binary* of_two = meaning_of(name, functions_of_two)) {
        expression();
        next_argument();
        code_.apply(*of_two);
    } else if (name.is("clamp")) {
        expression();
        next_argument();
        code_.apply(Binary::max);
        next_argument();
        code_.apply(Binary::min);
    } else if (name.is("len")) {
        expression();
        length();
    } else if (name.is("rgb")) {
        colour();
    } else if (name.is("chance")) {
        expression();
        code_.push(Builtin::random);
        code_.apply(Binary::more);
    } else if (name.is("random") && tokens_.peek().is(")")) {
        code_.push(Builtin::random);
    } else if (name.is("random") || name.is("lerp")) {
        start_and_range();
        name.is("lerp") ? next_argument() : code_.push(Builtin::random);
        code_.apply(Binary::multiply);
        code_.apply(Binary::add);
    } else if (is_callable(name)) {
        tokens_.fail(name.offset, in_quotes(name.text) + " gives no value: only a function does");
    } else {
        std::vector<std::string_view> names = function_names();
        names.insert(names.end(), visible_.functions.begin(), visible_.functions.end());
        tokens_.fail(name.offset, "unknown function " + in_quotes(name.text) + suggestion(name.text, names));
    }
    tokens_.expect(")");
}

/// Compiles red, green and blue, each from 0 to 1, into the number 0xRRGGBB.
void PatternCompiler::colour() {
    expression();
    code_.apply(Unary::colour_byte);
    for (int channel = 1; channel < 3; ++channel) {
        code_.push(256);
        code_.apply(Binary::multiply);
        next_argument();
        code_.apply(Unary::colour_byte);
        code_.apply(Binary::add);
    }
}

void PatternCompiler::next_argument() {
    tokens_.expect(",");
    expression();
}

/// Compiles the two arguments a and b, and leaves a and b - a on the stack.
void PatternCompiler::start_and_range() {
    expression();
    const int from = store_in_new_slot();
    code_.load(from);
    next_argument();
    code_.load(from);
    code_.apply(Binary::subtract);
}

}  // namespace shmup::detail
