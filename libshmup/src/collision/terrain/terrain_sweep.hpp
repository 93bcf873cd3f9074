#pragma once

#include <optional>

#include <shmup/collision/terrain.hpp>

#include "collision/terrain/flat_faces.hpp"
#include "collision/terrain/obstacle.hpp"

namespace shmup::detail {

/// One sweep of a shape through a terrain. terrain_sweep.cpp explains how it works.
class TerrainSweep {
public:
    TerrainSweep(const Terrain& terrain, const Collider& mover, DVec2 move, SweepOptions options);

    /// The private parts of a terrain that is not empty, for the code that stands in for a sweep.
    struct Parts {
        const TerrainGeometry* geometry;
        const DamagedPieces* damaged;
        const SpawnedPieces* spawned;
        bool any_removed;
    };
    static Parts parts_of(const Terrain& terrain) {
        return {terrain.geometry_.get(), &terrain.damaged_, &terrain.spawned_,
                terrain.removals_fingerprint_ != 0};
    }
    /// For `sweep_margin`.
    static float margin_within(const Terrain& terrain, float magnitude);

    /// Makes it take the general way in every case. No result changes, and the tests check that.
    void disable_closed_forms() {
        flat_ = {};
        is_short_ = false;
    }

    std::optional<TerrainContact> first_contact() const;
    /// For a point: whether a solid lies across its move. Ending on a wall's face does not count.
    bool blocks_sight(Vektor2D end) const;

private:
    enum class ContactKind { inside, entering, grazing, before_seam };
    struct Candidate {
        double time = 0;
        double depth = 0;
        ContactKind kind = ContactKind::entering;
        Piece piece{};
        DVec2 flat_normal{0, 0};  ///< Zero unless it is well within a flat face.
        bool operator<(const Candidate& other) const;
    };
    /// The move relative to one piece, as if the piece had been at its final place all along.
    struct Approach {
        DVec2 from;
        DVec2 move;
        DVec2 at(double time) const { return from + time * move; }
    };
    /// A pass along a piece's outline that does not go into it.
    struct Graze {
        Obstacle::Crossing times;
        bool on_left;
    };

    class NearbyBoxes;

    Approach approach_to(const Piece& piece) const;
    Rect region_between(double start, double end) const;
    std::optional<Obstacle::Crossing> times_in_terrain() const;
    int stretch_count(double distance) const;
    template <class Search>
    void for_each_stretch(Search search) const;
    bool passes_deep_inside(const Piece& piece) const;
    std::optional<TerrainContact> first_contact_between(double start, double end) const;

    bool counts_as_one_way(const Piece& piece) const {
        return options_.one_way && piece.solidity == Solidity::one_way;
    }
    bool can_stop(const Piece& piece, const Obstacle& obstacle) const;
    bool has_no_width(DVec2 move) const;
    std::optional<Candidate> test_piece(const Piece& piece) const;
    std::optional<Graze> graze(const Obstacle& obstacle, const Approach& approach) const;
    bool passes_between_pieces(const Candidate& candidate) const;

    std::optional<TerrainContact> confirm(const Candidate& candidate) const;
    std::optional<TerrainContact> contact_before_seam(const Candidate& candidate, const Piece& neighbour,
                                                      const Obstacle& obstacle) const;
    std::optional<TerrainContact> contact_with_step(const Candidate& candidate, const Obstacle& obstacle,
                                                    double depth_in_neighbours) const;
    std::optional<TerrainContact> contact_with_sliver(const Candidate& candidate) const;
    bool is_well_beyond(const Candidate& candidate, const std::optional<TerrainContact>& sliver) const;
    Obstacle::Nearest push_out_of(const Piece& piece) const;
    TerrainContact contact_with(const Piece& piece, double time, DVec2 normal) const;

    const Terrain& terrain_;
    RoundedPolygon polygon_;
    DVec2 from_, move_, extent_;
    SweepOptions options_;
    double tolerance_ = 0;
    FlatFaceSweep flat_;
    bool is_short_ = false;  ///< Whether the move is one stretch, and all within the terrain's bounds.
};

}  // namespace shmup::detail
