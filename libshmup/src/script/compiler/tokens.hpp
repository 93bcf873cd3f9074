#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "script/compiler/source_identity.hpp"
#include "script/source_text.hpp"

namespace shmup::detail {

enum class TokenKind : std::uint8_t { word, number, text, symbol, line_end, end };

struct Token {
    TokenKind kind = TokenKind::end;
    std::string_view text{};  ///< Quoted text is given without its quotes.
    std::size_t offset = 0;
    double number = 0;

    /// Whether it is that word or symbol.
    bool is(std::string_view spelling) const { return kind != TokenKind::text && text == spelling; }
    /// 1 if it opens a round or a square bracket, -1 if it closes one, and otherwise 0.
    int bracket_change() const { return is("(") || is("[") ? 1 : is(")") || is("]") ? -1 : 0; }
    bool ends_statement() const {
        return kind == TokenKind::end || kind == TokenKind::line_end || is(";") || is("}");
    }
};

/// A row of a table of words or symbols.
template <class Meaning>
struct Spelling {
    std::string_view word;
    Meaning meaning;
};

template <class Meaning, std::size_t count>
const Meaning* meaning_of(const Token& token, const std::array<Spelling<Meaning>, count>& table) {
    for (const Spelling<Meaning>& entry : table) {
        if (token.is(entry.word)) return &entry.meaning;
    }
    return nullptr;
}

/// The tokens of a pattern file, with a cursor. After the first mistake every token is the end of the file,
/// so the parser unwinds without checking at every step.
class Tokens {
public:
    /// Goes on with the tokens of another file, whose offsets count from `start`, until `close`.
    void open(std::string_view text, std::size_t start);
    void close();
    /// The number of tokens of the current file that have been taken.
    std::size_t position() const { return next_; }
    void rewind(std::size_t position) { next_ = position; }

    const Token& peek(std::size_t ahead = 0) const;
    /// Returns the next token and moves past it. Unless it only ends a statement, it is added to `parsed()`.
    const Token& take();
    /// Does the same, but leaves the token out of `parsed()`.
    const Token& skip();
    bool accept(std::string_view spelling);
    void expect(std::string_view spelling);
    /// `what` describes the word for the error message, such as "a pattern's name".
    const Token& expect_word(std::string_view what);
    void skip_line_ends();
    bool at_end() const { return peek().kind == TokenKind::end; }
    bool at_statement_end() const { return peek().ends_statement(); }

    /// The source as it has been parsed so far, from which scripts get their identities.
    ParsedSource& parsed() { return parsed_; }

    void fail(std::size_t offset, std::string cause);
    /// Fails with "expected WHAT, not THE NEXT TOKEN", followed by the hint.
    void fail_expecting(std::string_view what, std::string_view hint = {});
    const std::optional<Mistake>& mistake() const { return mistake_; }

private:
    void read(std::string_view text);
    Token read_token(std::string_view text, std::size_t& offset);
    Token read_numeral(std::string_view text, std::size_t& offset);

    std::vector<Token> tokens_;
    std::size_t next_ = 0;
    /// The tokens and the position of each file that is waiting for an import.
    std::vector<std::pair<std::vector<Token>, std::size_t>> outer_files_;
    ParsedSource parsed_;
    std::optional<Mistake> mistake_;
};

}  // namespace shmup::detail
