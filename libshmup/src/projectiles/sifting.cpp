#include <algorithm>

#include "projectiles/stepper.hpp"

// Moves every projectile with the vector pass, and clears most of its suspects by a cheap second look.
// Whether one is cleared is hard to predict, so the lists are filled without branching on it.

namespace shmup::detail {
namespace {

// Far less than a cache holds, and far more than a processor needs to see that they are read in order.
constexpr Row rows_in_a_stretch = 16384;

class Pairs {
public:
    Pairs(const Batch& batch, const KindTable& kinds, Workspace& work)
        : batch_(batch), kinds_(kinds.data()), victims_(work.victims.data()), pairs_(work.pairs) {}

    template <bool by_box>
    SHMUP_INLINE void add_if_near(Row slot, std::uint32_t index) {
        if (count_ == pairs_.size()) pairs_.resize(std::max(2 * count_, Workspace::room));
        const bool near = may_touch<by_box>(slot, victims_[index]);
        pairs_[count_] = {slot, index};
        count_ += near ? 1 : 0;
    }

    std::span<const Pair> listed() const { return {pairs_.data(), count_}; }

private:
    template <bool by_box>
    SHMUP_INLINE bool may_touch(Row slot, const Victim& victim) const {
        const Badge own = batch_.badges[slot];
        const float radius = kinds_[badge::kind_of(own)].radius;
        const Vektor2D from = batch_.start(slot);
        const Vektor2D move = batch_.move(slot);
        unsigned touches = victim.attackers.bits() >> (own & badge::faction_bits);
        touches &= may_meet(from - victim.position, move - victim.move,
                            radius + victim.radii[(own & badge::grazed) != 0 ? 1 : 0]);
        if constexpr (by_box) {
            const Vektor2D to = from + move;
            touches &= std::max(from.x, to.x) + radius >= victim.bounds.min.x;
            touches &= std::max(from.y, to.y) + radius >= victim.bounds.min.y;
            touches &= std::min(from.x, to.x) - radius <= victim.bounds.max.x;
            touches &= std::min(from.y, to.y) - radius <= victim.bounds.max.y;
        }
        return touches != 0;
    }

    const Batch& batch_;
    const StoredKind* kinds_;
    const Victim* victims_;
    Scratch<Pair>& pairs_;
    std::size_t count_ = 0;
};

template <bool by_box>
void ask_index(const VictimIndex& index, const Batch& batch, Pairs& pairs) {
    index.for_each_near(batch.slices.data(), batch.queries.data(), batch.query_count,
                        [&](Row slot, std::uint32_t victim) { pairs.add_if_near<by_box>(slot, victim); });
}

}  // namespace

// Every other step takes the stretches from the last to the first, and so starts with those that the step
// before left in the cache. No result depends on the order.
void Stepper::move_all(const Sieve& sieve) {
    work_.candidates.clear();
    work_.pieces.clear();
    Scratch<Row>& outside = work_.outside;
    outside.clear();
    const bool backwards = work_.end_is_cached;
    work_.end_is_cached = !backwards;
    const Row rows = store_.first_fresh();
    const Row stretches = (rows + rows_in_a_stretch - 1) / rows_in_a_stretch;
    Batch batch;
    for (Row done = 0; done < stretches; ++done) {
        Row row = rows_in_a_stretch * (backwards ? stretches - 1 - done : done);
        const Row end = std::min(row + rows_in_a_stretch, rows);
        const std::ptrdiff_t listed = std::ssize(outside);
        while (row < end) {
            row = move_and_sift(sieve, store_.columns(), row, end, batch);
            all_round_ ? follow_up<false>(batch) : follow_up<true>(batch);
        }
        if (!std::is_sorted(outside.begin() + listed, outside.end()))
            std::sort(outside.begin() + listed, outside.end());
        if (backwards) std::reverse(outside.begin() + listed, outside.end());
    }
    if (backwards) std::reverse(outside.begin(), outside.end());
    forget_spared();
}

template <bool by_box>
void Stepper::follow_up(const Batch& batch) {
    const auto examine_slot = [&](Row slot) { examine(batch.rows[slot], batch.start(slot)); };
    for (const Row slot : std::span(batch.specials.data(), batch.special_count)) examine_slot(slot);
    Pairs pairs(batch, store_.kinds(), work_);
    for (const Row slot : std::span(batch.leads.data(), batch.lead_count))
        pairs.add_if_near<by_box>(slot, batch.numbers[slot] - 1);
    if (terrain_) {
        for (const Row slot : std::span(batch.queries.data(), batch.query_count)) examine_slot(slot);
        for (const Pair& pair : pairs.listed()) examine_slot(pair.slot);
        return;
    }
    work_.outside.insert(work_.outside.end(), batch.strays.data(), batch.strays.data() + batch.stray_count);
    ask_index<by_box>(work_.index, batch, pairs);
    meet_in_the_open(batch, pairs.listed());
}

}  // namespace shmup::detail
