#include "script/vm/list_pool.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "script/vm/task_pool.hpp"

namespace shmup::detail {
namespace {

constexpr std::size_t reserved_list_words = 4096;

}  // namespace

ListPool::ListPool(std::size_t script_capacity)
    : words_(std::max<std::size_t>(16 * script_capacity, 32768)),
      buckets_(std::bit_ceil(2 * (words_.capacity() / header_size))) {}

/// The bucket that holds the list, or else the empty one where it belongs.
std::size_t ListPool::bucket_of(double value) const {
    const std::size_t mask = buckets_.size() - 1;
    auto bucket = static_cast<std::size_t>(bits_of_value(value) & mask);
    while (buckets_[bucket] != no_index && words_[buckets_[bucket] + value_word] != value)
        bucket = (bucket + 1) & mask;
    return bucket;
}

std::optional<ListView> ListPool::find(double value) const {
    const std::int32_t start = count_ == 0 ? no_index : buckets_[bucket_of(value)];
    if (start == no_index) return std::nullopt;
    const double* words = words_.data() + start;
    return ListView{{words + header_size, static_cast<std::size_t>(words[length_word])},
                    static_cast<std::size_t>(words[weight_word])};
}

std::optional<ListView> ListPool::find(double value, const Program& program) const {
    if (!in_range_of(first_list_value, value)) return std::nullopt;
    const ListConstant* constant = program.find_list(value);
    return constant != nullptr ? ListView{constant->items, constant->weight} : find(value);
}

bool ListPool::add(double value, ListView list, bool for_projectile) {
    if (find(value)) return true;
    const std::size_t start = words_.size();
    const std::size_t end = start + header_size + list.items.size();
    if (end + (for_projectile ? reserved_list_words : 0) > words_.capacity()) return false;
    words_.resize(end);
    words_[start + value_word] = value;
    words_[start + length_word] = static_cast<double>(list.items.size());
    words_[start + weight_word] = static_cast<double>(list.weight);
    std::copy(list.items.begin(), list.items.end(), words_.data() + start + header_size);
    if (2 * ++count_ > buckets_.size()) {
        rebuild_buckets();
    } else {
        buckets_[bucket_of(value)] = static_cast<std::int32_t>(start);
    }
    return true;
}

void ListPool::rebuild_buckets() {
    buckets_.resize(count_ == 0 ? 0 : std::bit_ceil(2 * count_));
    std::fill(buckets_.begin(), buckets_.end(), no_index);
    for (std::size_t start = 0; start < words_.size(); start = end_of(start))
        buckets_[bucket_of(words_[start + value_word])] = static_cast<std::int32_t>(start);
}

void ListPool::mark(double value) {
    const std::int32_t start = in_range_of(first_list_value, value) ? buckets_[bucket_of(value)] : no_index;
    if (start == no_index || std::signbit(words_[start + weight_word])) return;
    words_[start + weight_word] = -words_[start + weight_word];
    for (std::size_t item = start + header_size; item < end_of(start); ++item) mark(words_[item]);
}

void ListPool::collect(const TaskPool& tasks) {
    std::size_t variables = 0;
    tasks.for_each_stack([&](std::span<const double> stack) {
        for (const double value : stack) mark(value);
        variables += stack.size();
    });
    std::size_t kept = 0;
    count_ = 0;
    for (std::size_t start = 0, end = 0; start < words_.size(); start = end) {
        end = end_of(start);
        if (!std::signbit(words_[start + weight_word])) continue;
        words_[start + weight_word] = -words_[start + weight_word];
        for (std::size_t word = start; word < end; ++word) words_[kept++] = words_[word];
        ++count_;
    }
    words_.resize(kept);
    rebuild_buckets();
    // New lists pay for the next collection, unless the pool is so full that a step might run out of room.
    collect_above_ = std::min(2 * kept + variables / 4 + 256, words_.capacity() / 4);
}

}  // namespace shmup::detail
