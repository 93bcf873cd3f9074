#include <cmath>
#include <utility>

#include "base/internal.hpp"
#include "formats/bulletml/tree.hpp"

namespace shmup::detail {
namespace {

class FormulaParser {
public:
    FormulaParser(std::string_view text, std::size_t offset) : text_(text), offset_(offset) {}

    Formula parse() {
        sum();
        if (!at_end()) refuse_next("an operator");
        return std::move(formula_);
    }

private:
    bool at_end() {
        while (next_ < text_.size() && is_space(text_[next_])) ++next_;
        return next_ == text_.size();
    }

    bool take(char sign) {
        const bool there = !at_end() && text_[next_] == sign;
        if (there) ++next_;
        return there;
    }

    [[noreturn]] void refuse(std::size_t at, std::string cause) const {
        throw Mistake{offset_ + at, std::move(cause)};
    }

    [[noreturn]] void refuse_next(const std::string& wanted) {
        if (at_end()) refuse(next_, "expected " + wanted + ", but the expression ends");
        std::string cause = "expected " + wanted + ", not " + first_character(text_.substr(next_));
        if (text_[next_] == ',') cause += ": a decimal point is written '.'";
        if (text_[next_] == '&') cause += ": entities are not expanded";
        refuse(next_, cause);
    }

    void sum() {
        product();
        for (bool plus = false; (plus = take('+')) || take('-');) {
            product();
            formula_.emplace_back(plus ? Binary::add : Binary::subtract);
        }
    }

    void product() {
        factor();
        while (take('*') || take('/') || take('%')) {
            const char sign = text_[next_ - 1];
            factor();
            formula_.emplace_back(sign == '*'   ? Binary::multiply
                                  : sign == '/' ? Binary::divide
                                                : Binary::remainder);
        }
    }

    void factor() {
        if (depth_++ > max_nesting) refuse(next_, "the expression is nested more than 64 deep");
        if (take('-')) {
            factor();
            formula_.emplace_back(Unary::negate);
        } else if (take('+')) {
            factor();
        } else if (take('(')) {
            sum();
            if (!take(')')) refuse_next("')'");
        } else if (take('$')) {
            variable();
        } else {
            number();
        }
        --depth_;
    }

    void number() {
        const std::size_t start = next_;
        const std::optional<double> value = read_number(text_, next_);
        if (!value) refuse_next("a number, a $variable or '('");
        if (!std::isfinite(*value)) refuse(start, "the number is too large");
        formula_.emplace_back(*value);
    }

    void variable() {
        const std::size_t start = next_ - 1;
        const std::size_t end = text_.find_first_of(" \t\r\n+-*/%()$", next_);
        const std::string_view word = text_.substr(start, end - start);
        next_ = start + word.size();
        const std::optional<std::int64_t> index = integer_from(word.substr(1));
        if (word == "$rand" || word == "$rank") {
            formula_.emplace_back(word == "$rand" ? Builtin::random : Builtin::rank);
        } else if (!index) {
            refuse(start, "unknown variable " + in_quotes(word) + ": there are $rand, $rank and $1 to $12");
        } else if (*index < 1 || std::cmp_greater(*index, ScriptArguments::capacity)) {
            refuse(start, "parameters run from $1 to $12, so there is no " + std::string(word));
        } else {
            formula_.emplace_back(ParameterSlot{static_cast<int>(*index - 1)});
        }
    }

    std::string_view text_;
    std::size_t offset_;
    std::size_t next_ = 0;
    int depth_ = 0;
    Formula formula_;
};

}  // namespace

Formula parse_formula(std::string_view text, std::size_t offset) {
    return FormulaParser(text, offset).parse();
}

}  // namespace shmup::detail
