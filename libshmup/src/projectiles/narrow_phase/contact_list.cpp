#include "projectiles/narrow_phase/contact_list.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

namespace shmup::detail {
namespace {

// The entry's time, as a whole number of 16 bits.
std::uint32_t bucket_of(std::uint64_t entry) {
    const auto bits = static_cast<std::uint32_t>(entry >> 32);
    float time = 0;
    std::memcpy(&time, &bits, sizeof time);
    return static_cast<std::uint32_t>(static_cast<int>(time * 65535)) & 0xFFFF;
}

// A stable radix sort, by the two bytes of each entry's bucket.
void sort_by_bucket(std::span<std::uint64_t> entries, std::span<std::uint64_t> spare) {
    std::array<std::uint32_t, 256> lows{}, highs{};
    for (const std::uint64_t entry : entries) {
        const std::uint32_t bucket = bucket_of(entry);
        ++lows[bucket & 255];
        ++highs[bucket >> 8];
    }
    std::exclusive_scan(lows.begin(), lows.end(), lows.begin(), 0U);
    std::exclusive_scan(highs.begin(), highs.end(), highs.begin(), 0U);
    for (const std::uint64_t entry : entries) spare[lows[bucket_of(entry) & 255]++] = entry;
    for (const std::uint64_t entry : spare) entries[highs[bucket_of(entry) >> 8]++] = entry;
}

}  // namespace

void ContactList::add_earliest(const PendingContact& contact) {
    const std::size_t key =
        2 * std::size_t{contact.other} + (contact.type == PendingContact::Type::hit ? 1 : 0);
    if (key >= last_added_.size()) last_added_.resize(std::max(key + 1, last_added_.capacity()));
    if (last_added_[key] < contacts_.size()) {
        PendingContact& earlier = contacts_[last_added_[key]];
        if (earlier.row == contact.row && earlier.other == contact.other && earlier.type == contact.type) {
            if (contact.contact.time < earlier.contact.time) earlier = contact;
            return;
        }
    }
    last_added_[key] = static_cast<std::uint32_t>(contacts_.size());
    contacts_.push_back(contact);
}

PendingContact& ContactList::add_wall(Row row, PendingContact::Type type, float time,
                                      const TerrainContact& wall, Vektor2D velocity) {
    const auto index = static_cast<std::uint32_t>(walls_.size());
    walls_.push_back({wall.piece.id, wall.piece.tag});
    contacts_.push_back({{time, wall.point, wall.normal}, row, wall.position, velocity, index, type});
    return contacts_.back();
}

void ContactList::sort_by_proxy(std::size_t first) {
    std::sort(contacts_.begin() + static_cast<std::ptrdiff_t>(first), contacts_.end(),
              [](const PendingContact& a, const PendingContact& b) {
                  return std::tuple(!a.with_proxy(), a.other, a.type) <
                         std::tuple(!b.with_proxy(), b.other, b.type);
              });
}

// Times are spread over 0 to 1, so a radix sort on their first 16 bits leaves few entries to compare.
void ContactList::sort_by_time() {
    const auto count = static_cast<std::uint32_t>(contacts_.size());
    order_.reserve(contacts_.capacity());
    order_.resize(count);
    for (std::uint32_t index = 0; index < count; ++index) {
        const float time = contacts_[index].contact.time + 0.0F;  // Turns -0 into 0, whose bits sort first.
        std::uint32_t bits = 0;
        std::memcpy(&bits, &time, sizeof bits);
        order_[index] = std::uint64_t{bits} << 32 | index;
    }
    const auto earlier = [contacts = contacts_.data()](std::uint64_t a, std::uint64_t b) {
        if (a >> 32 != b >> 32) return a < b;
        return std::pair(contacts[static_cast<std::uint32_t>(a)].row, a) <
               std::pair(contacts[static_cast<std::uint32_t>(b)].row, b);
    };
    if (count < 48) return std::sort(order_.begin(), order_.end(), earlier);

    half_sorted_.resize(std::max(half_sorted_.size(), contacts_.capacity()));
    sort_by_bucket(order_, {half_sorted_.data(), count});
    for (auto at = order_.begin(); (at = std::is_sorted_until(at, order_.end(), earlier)) != order_.end();) {
        const auto other_bucket = [own = bucket_of(*at)](std::uint64_t entry) {
            return bucket_of(entry) != own;
        };
        const auto first = std::find_if(std::make_reverse_iterator(at), order_.rend(), other_bucket).base();
        at = std::find_if(at, order_.end(), other_bucket);
        std::sort(first, at, earlier);
    }
}

}  // namespace shmup::detail
