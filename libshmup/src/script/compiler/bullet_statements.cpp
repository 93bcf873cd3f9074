#include <algorithm>

#include "script/compiler/pattern_compiler.hpp"
#include "script/shot_properties.hpp"

// Compiles the settings of shots, and the statements that change projectiles in flight: `set`, `become` and
// `each`.

namespace shmup::detail {

bool PatternCompiler::starts_setting(std::size_t ahead) const {
    return tokens_.peek(ahead).kind == TokenKind::word && tokens_.peek(ahead + 1).is("=");
}

/// Compiles `NAME = VALUE, ...`.
void PatternCompiler::settings() {
    std::vector<std::string_view> names;
    names.reserve(shot_properties.size());
    for (const ShotProperty& property : shot_properties) names.push_back(property.name);
    std::set<std::string_view> given;
    tokens_.skip_line_ends();
    do {
        const Token& name = tokens_.expect_word("a property of a shot");
        const auto property = std::find(names.begin(), names.end(), name.text);
        if (property == names.end()) {
            return tokens_.fail(
                name.offset, "a shot has no property " + in_quotes(name.text) + suggestion(name.text, names));
        }
        if (!given.insert(name.text).second)
            tokens_.fail(name.offset, in_quotes(name.text) + " is given twice");
        tokens_.expect("=");
        option_value();
        code_.emit(Op::setting, property - names.begin());
    } while (tokens_.accept(","));
}

void PatternCompiler::set_statement() {
    settings();
    code_.emit(Op::change);
}

void PatternCompiler::become_statement() {
    name_option(vocabulary_.shots, "shot");
    if (tokens_.accept("set")) settings();
    code_.emit(Op::change);
}

void PatternCompiler::each_statement() {
    const bool own = tokens_.accept("my");
    if (!tokens_.peek().is("where") && !tokens_.peek().is("with") && !tokens_.at_statement_end())
        name_option(vocabulary_.shots, "shot");
    if (tokens_.accept("where")) settings();
    if (!tokens_.accept("with")) tokens_.fail_expecting("'with', and what each projectile is to run");
    code_.emit(Op::select, own, 0, with_script());
}

}  // namespace shmup::detail
