#pragma once

#include <array>
#include <cstdint>

#include <shmup/base/bounded_vector.hpp>

namespace shmup::detail {

/// Records that projectiles refer to by number, and that the bullets of a volley share. Number 0 is always
/// the default record. Sharing only saves memory and time: equal records may well be stored twice.
///
/// A record has a member `std::uint32_t users`, which belongs to the table. In a free record it has the top
/// bit set, and links to the next free one.
template <class Record>
class SharedTable {
public:
    explicit SharedTable(std::size_t capacity) : records_(capacity + 1) { records_.push_back({}); }

    /// Whether no record is in use.
    bool empty() const { return in_use_ == 0; }
    const Record* data() const { return records_.data(); }
    Record& operator[](std::uint32_t number) { return records_[number]; }
    const Record& operator[](std::uint32_t number) const { return records_[number]; }

    /// Adds a record that has one user, and returns its number.
    std::uint32_t add(const Record& record) {
        std::uint32_t number = first_free_;
        if (number == 0) {
            number = static_cast<std::uint32_t>(records_.size());
            records_.push_back(record);
        } else {
            first_free_ = records_[number].users & ~free_bit;
            records_[number] = record;
        }
        records_[number].users = 1;
        ++in_use_;
        return number;
    }

    /// Adds a user to a recent record that `matches`, or else adds what `make` returns. Records that match
    /// must have equal keys.
    template <class Matches, class Make>
    std::uint32_t share(std::uint64_t key, Matches matches, Make make) {
        std::uint32_t& recent = recent_[(key * 0x9E37'79B9'7F4A'7C15) >> (64 - recent_bits)];
        if (!is_used(recent) || !matches(records_[recent])) return recent = add(make());
        ++records_[recent].users;
        return recent;
    }

    /// Takes a user off the record. A record that this frees can be read until the next one is added.
    void release(std::uint32_t number) {
        if (number == 0 || --records_[number].users != 0) return;
        records_[number].users = free_bit | first_free_;
        first_free_ = number;
        --in_use_;
    }

    void clear() {
        records_.resize(1);
        first_free_ = in_use_ = 0;
    }

    /// If most records are free, this closes the gaps, so that a copy does not pay for them. It then calls
    /// `renumber` with a function from old numbers to new, which every user must be put through.
    template <class Renumber>
    void shrink(Renumber renumber) {
        if (empty()) return clear();
        if (records_.size() < 2 * std::size_t{in_use_} + 64) return;
        std::uint32_t gap = 1;
        for (std::uint32_t number = in_use_ + 1; number < records_.size(); ++number) {
            if (!is_used(number)) continue;
            while (is_used(gap)) ++gap;
            records_[gap] = records_[number];
            records_[number].users = gap;
        }
        renumber([this](std::uint32_t number) { return number > in_use_ ? records_[number].users : number; });
        records_.resize(in_use_ + 1);
        first_free_ = 0;
    }

private:
    static constexpr std::uint32_t free_bit = 1U << 31;
    static constexpr int recent_bits = 6;

    bool is_used(std::uint32_t number) const {
        return number != 0 && number < records_.size() && (records_[number].users & free_bit) == 0;
    }

    BoundedVector<Record> records_;
    std::array<std::uint32_t, 1 << recent_bits> recent_{};  ///< By key. Any of them may be out of date.
    std::uint32_t first_free_ = 0, in_use_ = 0;
};

}  // namespace shmup::detail
