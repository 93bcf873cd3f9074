#pragma once

#include <cstddef>
#include <cstdint>

#include <shmup/base/bounded_vector.hpp>
#include <shmup/base/function_ref.hpp>
#include <shmup/math/rect.hpp>

namespace shmup::detail {

/// A broad phase: finds the boxes in a region, at a cost that depends on the region and not on the number of
/// boxes. Boxes of similar width and height share one layer, which is a spatial hash with cells at least that
/// large. Each box is stored once, in the cell of its bottom-left corner.
class BoxIndex {
public:
    BoxIndex() = default;
    explicit BoxIndex(std::size_t capacity);

    void clear();
    /// Boxes are numbered from 0 as they are added. They must be finite.
    void add(const Rect& box);
    /// Visits the number of each box that touches the region, once.
    void find(const Rect& region, FunctionRef<void(std::uint32_t)> visit) const;

    bool empty() const { return entries_.empty(); }
    const Rect& bounds() const { return bounds_; }

private:
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    struct Entry {
        Rect box{};
        std::uint64_t cell = 0;
        std::uint32_t layer = 0;
        std::uint32_t next_in_bucket = none;
        std::uint32_t next_in_layer = none;
    };
    struct Layer {
        Vektor2D cell_size{1, 1};
        std::uint32_t first = none;
        std::uint32_t count = 0;
    };

    std::size_t bucket_of(std::uint64_t cell, std::uint32_t layer) const;
    void link(std::uint32_t number);
    void find_in_layer(std::uint32_t layer, const Rect& region, FunctionRef<void(std::uint32_t)> visit) const;

    BoundedVector<Entry> entries_;
    BoundedVector<Layer> layers_;
    BoundedVector<std::uint32_t> buckets_;
    Rect bounds_{};
};

}  // namespace shmup::detail
