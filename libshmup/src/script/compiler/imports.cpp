#include <algorithm>

#include "script/compiler/pattern_compiler.hpp"

// Compiles imports. Each file is compiled once, when it is first imported, and sees only its own constants
// and values and those of the files that it imports. So it means the same whoever imports it. Its top-level
// statements are checked, but nothing runs them.

namespace shmup::detail {

/// Begins a file. Its patterns and functions are visible from its first line, so they are found first.
void PatternCompiler::open_file(std::size_t file) {
    open_files_.push_back(file);
    tokens_.open(files_.source(file).text(), files_.start(file));
    Names& declared = file_infos_[file].declared;
    for (std::size_t ahead = 0; tokens_.peek(ahead).kind != TokenKind::end; ++ahead) {
        const Token& name = tokens_.peek(ahead + 1);
        if (name.kind != TokenKind::word || (ahead > 0 && !tokens_.peek(ahead - 1).ends_statement()))
            continue;
        if (tokens_.peek(ahead).is("pattern")) declared.patterns.insert(name.text);
        if (tokens_.peek(ahead).is("function")) declared.functions.insert(name.text);
    }
    visible_ = declared;
    visible_.values.insert(vocabulary_.values.begin(), vocabulary_.values.end());
    declared.patterns.erase("main");
    declared.functions.erase("main");
    open_body(BodyKind::file, code_.add_routine());
    code_.mark_start();
}

void PatternCompiler::import_declaration() {
    const Token& name = tokens_.take();
    const Result<std::size_t> file = files_.import(open_files_.back(), name.text);
    if (!file)
        return tokens_.fail(name.offset, "cannot import " + in_quotes(name.text) + ": " + file.error().cause);
    if (!can_import(*file, name)) return;
    if (!file_infos_.contains(*file)) compile_import(*file);
    const std::vector<std::size_t>& seen = file_infos_[open_files_.back()].imports;
    if (std::find(seen.begin(), seen.end(), *file) != seen.end()) return;
    for (const std::size_t inner : file_infos_[*file].imports) make_visible(inner);
    make_visible(*file);
}

bool PatternCompiler::can_import(std::size_t file, const Token& name) {
    constexpr std::size_t max_import_depth = 16;
    if (auto link = std::find(open_files_.begin(), open_files_.end(), file); link != open_files_.end()) {
        std::string cause = "the imports form a cycle: ";
        for (; link != open_files_.end(); ++link)
            cause.append(files_.source(*link).file()).append(" imports ");
        tokens_.fail(name.offset, cause.append(files_.source(file).file()));
    } else if (open_files_.size() > max_import_depth && !file_infos_.contains(file)) {
        tokens_.fail(name.offset, "imports nest more than 16 deep");
    }
    return !tokens_.mistake();
}

void PatternCompiler::compile_import(std::size_t file) {
    auto bodies = std::exchange(bodies_, {});
    auto variables = std::exchange(variables_, {});
    auto variables_named = std::exchange(variables_named_, {});
    Names visible = std::exchange(visible_, {});
    const Site site = code_.site();

    open_file(file);
    top_level();
    for (const Variable& variable : variables_) {
        if (!variable.imported && (variable.binding == Binding::constant || variable.routine != no_routine))
            file_infos_[file].constants.push_back(variable);
    }
    close_body();
    tokens_.close();
    open_files_.pop_back();

    bodies_ = std::move(bodies);
    variables_ = std::move(variables);
    variables_named_ = std::move(variables_named);
    visible_ = std::move(visible);
    code_.set_site(site);
}

/// Lets the current file see what another declares. An imported constant never hides a name of the file's
/// own.
void PatternCompiler::make_visible(std::size_t file) {
    std::vector<std::size_t>& seen = file_infos_[open_files_.back()].imports;
    if (std::find(seen.begin(), seen.end(), file) != seen.end()) return;
    seen.push_back(file);
    const FileInfo& info = file_infos_[file];
    visible_.values.insert(info.declared.values.begin(), info.declared.values.end());
    visible_.patterns.insert(info.declared.patterns.begin(), info.declared.patterns.end());
    visible_.functions.insert(info.declared.functions.begin(), info.declared.functions.end());
    for (Variable constant : info.constants) {
        const Variable* earlier = innermost(constant.name);
        if (earlier != nullptr && !earlier->imported) continue;
        if (constant.routine != no_routine) constant.binding = Binding::computed;
        constant.imported = constant.hides = true;
        variables_named_[constant.name].push_back(variables_.size());
        variables_.push_back(constant);
    }
}

}  // namespace shmup::detail
