#include <algorithm>
#include <bit>
#include <cstdio>

#include <shmup/base/fields.hpp>

#include "base/digest.hpp"

namespace shmup {

static_assert(std::endian::native == std::endian::little, "words are hashed as they lie in memory");

void Fields::add_text(std::string_view text) {
    if (listing()) {
        values_.push_back({path_, std::string(text)});
    } else {
        add_word(detail::digest_bytes(text.data(), text.size()), Number::natural);
    }
}

void Fields::list_word(std::uint64_t word, Number number) {
    if (kept_words_ && values_.size() < kept_words_->size()) word = (*kept_words_)[values_.size()];
    std::string text;
    if (number == Number::real) {
        double real = 0;
        std::memcpy(&real, &word, sizeof real);
        std::array<char, 32> digits{};
        std::snprintf(digits.data(), digits.size(), "%.17g", real);
        text = digits.data();
    } else {
        text =
            number == Number::whole ? std::to_string(static_cast<std::int64_t>(word)) : std::to_string(word);
    }
    values_.push_back({path_, std::move(text)});
}

std::size_t Fields::enter(std::string_view name) {
    const std::size_t parent = path_.size();
    if (parent > 0 && !name.empty()) path_ += '.';
    path_ += name;
    return parent;
}

std::size_t Fields::enter(std::size_t index) {
    const std::size_t parent = path_.size();
    path_.append("[").append(std::to_string(index)).append("]");
    return parent;
}

void Fields::leave(std::size_t parent) {
    path_.resize(parent);
}

std::uint64_t Fields::digest() {
    hash_ = detail::digest_bytes(words_.data(), word_count_ * sizeof(std::uint64_t), hash_);
    if (kept_words_) kept_words_->insert(kept_words_->end(), words_.data(), words_.data() + word_count_);
    words_digested_ += word_count_;
    word_count_ = 0;
    return hash_;
}

void StateFields::note_extent(Extent extent) {
    members_->push_back(extent);
}

std::optional<Difference> first_difference(const std::vector<FieldValue>& left,
                                           const std::vector<FieldValue>& right) {
    const auto [a, b] = std::mismatch(left.begin(), left.end(), right.begin(), right.end());
    if (a == left.end() && b == right.end()) return std::nullopt;
    if (a == left.end()) return Difference{b->path, "absent", b->value};
    if (b == right.end() || a->path != b->path) return Difference{a->path, a->value, "absent"};
    return Difference{a->path, a->value, b->value};
}

}  // namespace shmup
