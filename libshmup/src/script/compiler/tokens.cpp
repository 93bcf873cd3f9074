#include "script/compiler/tokens.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>

namespace shmup::detail {
namespace {

bool is_word_character(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_' ||
           is_digit(letter);
}

/// Whether the statement continues on the next line when a line ends with this token.
bool continues_line(const Token& token) {
    if (token.kind == TokenKind::symbol) return token.bracket_change() >= 0 && !token.is("}");
    return token.kind == TokenKind::line_end || token.is("and") || token.is("or") || token.is("not");
}

std::string_view advice_for(std::string_view rest) {
    if (rest.starts_with("//") || rest.starts_with("/*")) return ": comments start with #";
    if (rest.starts_with("&") || rest.starts_with("|") || rest.starts_with("!"))
        return ": write and, or, not";
    if (rest.starts_with("'") || rest.starts_with("\xE2\x80")) return ": text goes in plain \" quotes";
    return static_cast<unsigned char>(rest[0]) < 0x80 ? ""
                                                      : ": outside quotes and comments, write only ASCII";
}

}  // namespace

void Tokens::open(std::string_view text, std::size_t start) {
    assert(!mistake_);
    outer_files_.emplace_back(std::exchange(tokens_, {}), std::exchange(next_, 0));
    read(text);
    tokens_.push_back({.offset = text.find_last_not_of(" \t\r\n") + 1});
    for (Token& token : tokens_) token.offset += start;
    if (mistake_) mistake_->offset += start;
}

void Tokens::close() {
    tokens_ = std::move(outer_files_.back().first);
    next_ = outer_files_.back().second;
    outer_files_.pop_back();
}

void Tokens::read(std::string_view text) {
    int open_brackets = 0;
    for (std::size_t offset = 0; offset < text.size() && !mistake_;) {
        const char letter = text[offset];
        if (letter == '#' || letter == '\n' || letter == '\r') {
            if (open_brackets == 0 && !tokens_.empty() && !continues_line(tokens_.back())) {
                tokens_.push_back({.kind = TokenKind::line_end, .offset = offset});
            }
            offset = letter == '#' ? text.find_first_of("\r\n", offset) : offset + 1;
        } else if (const std::size_t blank = blank_length(text.substr(offset)); blank > 0) {
            offset += blank;
        } else {
            const Token& token = tokens_.emplace_back(read_token(text, offset));
            open_brackets += token.bracket_change();
        }
    }
}

Token Tokens::read_token(std::string_view text, std::size_t& offset) {
    const std::size_t start = offset;
    const std::string_view rest = text.substr(start);
    if (is_digit(rest[0]) || (rest.size() > 1 && rest[0] == '.' && is_digit(rest[1]))) {
        return read_numeral(text, offset);
    }
    if (is_word_character(rest[0])) {
        while (offset < text.size() && is_word_character(text[offset])) ++offset;
        return {TokenKind::word, rest.substr(0, offset - start), start};
    }
    if (rest[0] == '"') {
        const std::size_t close = std::min(rest.find_first_of("\"\r\n", 1), rest.size());
        if (rest.substr(close, 1) != "\"") fail(start, "this text has no closing quote on its line");
        offset += close + 1;
        return {TokenKind::text, rest.substr(1, close - 1), start};
    }
    constexpr std::array<std::string_view, 27> symbols = {
        "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "..", "=", "<", ">", "+", "-",
        "*",  "/",  "%",  "(",  ")",  "{",  "}",  ",",  ";",  "[", "]", "?", ":"};
    const bool foreign_comment = rest.starts_with("//") || rest.starts_with("/*");
    const bool no_condition = rest[0] == '?' && (tokens_.empty() || tokens_.back().ends_statement());
    for (const std::string_view symbol : symbols) {
        if (!rest.starts_with(symbol) || foreign_comment || no_condition) continue;
        offset += symbol.size();
        return {TokenKind::symbol, symbol, start};
    }
    fail(start, "unexpected " + first_character(rest) + std::string(advice_for(rest)));
    return {};
}

Token Tokens::read_numeral(std::string_view text, std::size_t& offset) {
    const std::size_t start = offset;
    const std::size_t point = std::min(text.find_first_not_of("0123456789", start), text.size());
    const bool starts_range = text.substr(point, 2) == "..";
    const double number = read_number(starts_range ? text.substr(0, point) : text, offset).value_or(0);
    if (!std::isfinite(number)) fail(start, "this number is too large");
    if (offset < text.size() && is_word_character(text[offset])) {
        fail(offset, "unexpected " + first_character(text.substr(offset)) + " after a number");
    }
    return {TokenKind::number, text.substr(start, offset - start), start, number};
}

const Token& Tokens::peek(std::size_t ahead) const {
    return mistake_ || next_ + ahead >= tokens_.size() ? tokens_.back() : tokens_[next_ + ahead];
}

const Token& Tokens::take() {
    const Token& token = skip();
    if (token.kind == TokenKind::text) parsed_.add("quoted text");
    if (token.kind == TokenKind::number) {
        parsed_.add(token.number);
    } else if (token.kind != TokenKind::line_end && !token.is(";")) {
        parsed_.add(token.text);
    }
    return token;
}

const Token& Tokens::skip() {
    const Token& token = peek();
    ++next_;
    return token;
}

bool Tokens::accept(std::string_view spelling) {
    if (!peek().is(spelling)) return false;
    take();
    return true;
}

void Tokens::expect(std::string_view spelling) {
    if (!accept(spelling)) fail_expecting(in_quotes(spelling));
}

const Token& Tokens::expect_word(std::string_view what) {
    if (peek().kind != TokenKind::word) fail_expecting(what);
    return take();
}

void Tokens::skip_line_ends() {
    while (peek().kind == TokenKind::line_end) take();
}

void Tokens::fail(std::size_t offset, std::string cause) {
    if (!mistake_) mistake_ = Mistake{offset, std::move(cause)};
}

void Tokens::fail_expecting(std::string_view what, std::string_view hint) {
    const Token& found = peek();
    const std::string words = at_end()                            ? "the end of the file"
                              : found.kind == TokenKind::line_end ? "the end of the line"
                                                                  : in_quotes(found.text);
    fail(found.offset, "expected " + std::string(what) + ", not " + words + std::string(hint));
}

}  // namespace shmup::detail
