#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <shmup/base/bounded_vector.hpp>

#include "script/program.hpp"

// The lists that scripts have made as they ran; constant ones lie in their programs. A list never changes and
// its value is the hash of its items (script/values.hpp), so the pool is only a cache from values to items:
// where a list lies, and when an unused one is dropped, shows in no result and no hash.
//
// Between steps, a mark-and-compact collection drops the lists that no task's variables hold. Values have no
// types, so it takes any number that is a list's value for a use of that list.

namespace shmup::detail {

class TaskPool;

struct ListView {
    std::span<const double> items{};
    std::size_t weight = 0;
};

class ListPool {
public:
    ListPool() = default;
    explicit ListPool(std::size_t script_capacity);

    /// The view lasts until the next collection.
    std::optional<ListView> find(double value) const;
    /// Also finds the constant lists of a program.
    std::optional<ListView> find(double value, const Program& program) const;
    /// Returns false if it is new and there is no room. Projectiles' scripts must leave a reserve.
    bool add(double value, ListView list, bool for_projectile);

    bool wants_collection() const { return words_.size() > collect_above_; }
    void collect(const TaskPool& tasks);

private:
    /// A list is stored as these words, followed by its items. A weight is negated to mark it.
    enum Header : std::uint8_t { value_word, length_word, weight_word, header_size };

    std::size_t bucket_of(double value) const;
    std::size_t end_of(std::size_t start) const {
        return start + header_size + static_cast<std::size_t>(words_[start + length_word]);
    }
    void rebuild_buckets();
    void mark(double value);

    BoundedVector<double> words_;
    /// A hash table with linear probing, at most half full. Each bucket is where a list starts, or -1.
    BoundedVector<std::int32_t> buckets_;
    std::size_t count_ = 0;
    std::size_t collect_above_ = 0;
};

}  // namespace shmup::detail
