#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <shmup/collision/terrain.hpp>

namespace shmup::detail {

/// A piece's id holds its source in the top four bits, and its number within that source in the rest.
enum class PieceSource : std::uint64_t { none, cell, box, spawned, outside };

constexpr PieceId piece_id(PieceSource source, std::uint64_t number) {
    return PieceId(static_cast<std::uint64_t>(source) << 60U | number);
}
constexpr PieceSource source_of(PieceId id) {
    return static_cast<PieceSource>(id.bits() >> 60U);
}
constexpr std::uint64_t number_of(PieceId id) {
    return id.bits() & ((std::uint64_t{1} << 60U) - 1);
}

/// Makes a piece with its corners in order and its slope within range. An unusable spec gives an empty piece.
Piece piece_from(PieceId id, const PieceSpec& spec);

/// The part of a Terrain that never changes.
class TerrainGeometry {
public:
    static constexpr std::uint64_t outside_walls = 4;

    /// What a cell is to something that passes through one-way platforms.
    enum class Filling : std::uint8_t { open, square, slope };

    explicit TerrainGeometry(TerrainSpec spec);

    const TerrainGrid& grid() const { return grid_; }
    std::size_t box_count() const { return boxes_.size(); }
    std::size_t breakable_count() const;
    /// Whether any box, or any of the grid's tiles, used or not, is breakable.
    bool has_breakable() const { return has_breakable_; }
    bool empty() const { return !has_grid() && indexed_.empty(); }
    const Rect& bounds() const { return bounds_; }
    /// A cell's shorter side. With no grid it is the median of the boxes' shorter sides, and with no boxes
    /// either, 0.
    float typical_piece_size() const { return typical_piece_size_; }
    std::uint64_t hash() const { return hash_; }

    std::optional<Piece> find(PieceId id) const;
    /// Visits the cells, then the boxes, that touch the region.
    void for_each(const Rect& region, FunctionRef<void(Piece&)> visit) const;
    Piece outside_wall(std::uint64_t side) const;
    Filling filling_of(std::size_t cell) const {
        return cell < grid_.cells.size() && grid_.cells[cell] < fillings_.size()
                   ? fillings_[grid_.cells[cell]]
                   : Filling::open;
    }
    /// Whether a solid box touches the region.
    bool has_box_in(const Rect& region) const;

private:
    bool has_grid() const { return grid_.columns > 0; }
    void load_grid();
    void load_boxes(const std::vector<PieceSpec>& boxes);
    const Tile* tile_at(std::size_t cell) const;
    Piece cell_piece(int column, int row, const Tile& tile) const;

    TerrainGrid grid_;
    std::vector<Filling> fillings_;  ///< For each of the grid's tiles.
    std::vector<Piece> boxes_;
    BoxIndex index_;
    std::vector<std::uint32_t> indexed_;  ///< For each box of the index, its place in `boxes_`.
    Rect bounds_{};
    float typical_piece_size_ = 0;
    bool has_breakable_ = false;
    std::uint64_t hash_ = 0;
};

}  // namespace shmup::detail
