#include <algorithm>

#include "projectiles/stepper.hpp"

// Moves every projectile with the vector pass, and clears most of its suspects by a cheap second look.
// Whether one is cleared is hard to predict, so the lists are filled without branching on it.

namespace shmup::detail {
namespace {

// A row's offset, and below it a victim's index, or this for a row that needs all of `examine`.
using Pair = std::uint64_t;
constexpr std::uint32_t everything = ~std::uint32_t{0};

class Suspects {
public:
    Suspects(const Batch& batch, const KindTable& kinds, Workspace& work)
        : batch_(batch), kinds_(kinds.data()), victims_(work.victims.data()), pairs_(work.pairs) {}

    template <bool by_box>
    SHMUP_INLINE bool may_touch(Row offset, std::uint32_t index) const {
        const Victim& victim = victims_[index];
        const Badge own = batch_.columns.badge[offset];
        const float radius = kinds_[badge::kind_of(own)].radius;
        const Vektor2D from = batch_.start(offset);
        const Vektor2D to = batch_.end(offset);
        unsigned touches = victim.attackers.bits() >> (own & badge::faction_bits);
        touches &= may_meet(from - victim.position, to - from - victim.move,
                            radius + victim.radii[(own & badge::grazed) != 0 ? 1 : 0]);
        if constexpr (by_box) {
            touches &= std::max(from.x, to.x) + radius >= victim.bounds.min.x;
            touches &= std::max(from.y, to.y) + radius >= victim.bounds.min.y;
            touches &= std::min(from.x, to.x) - radius <= victim.bounds.max.x;
            touches &= std::min(from.y, to.y) - radius <= victim.bounds.max.y;
        }
        return touches != 0;
    }

    SHMUP_INLINE void add_if(bool wanted, Row offset, std::uint32_t index) {
        if (count_ == pairs_.size()) pairs_.resize(std::max(2 * count_, Workspace::room));
        pairs_[count_] = Pair{offset} << 32 | index;
        count_ += wanted ? 1 : 0;
    }

    std::span<const Pair> sorted() {
        const std::span<Pair> all(pairs_.data(), count_);
        if (!std::is_sorted(all.begin(), all.end())) std::sort(all.begin(), all.end());
        return all;
    }

private:
    const Batch& batch_;
    const StoredKind* kinds_;
    const Victim* victims_;
    Scratch<Pair>& pairs_;
    std::size_t count_ = 0;
};

template <bool by_box>
void ask_index(const VictimIndex& index, const Batch& batch, Suspects& suspects) {
    index.for_each_near(batch.slices.data(), batch.queries.data(), batch.query_count,
                        [&](Row offset, std::uint32_t victim) {
                            suspects.add_if(suspects.may_touch<by_box>(offset, victim), offset, victim);
                        });
}

}  // namespace

void Stepper::move_all(const Sieve& sieve) {
    work_.candidates.clear();
    work_.pieces.clear();
    work_.outside.clear();
    Batch batch;
    for (batch.first = 0; batch.first < store_.first_fresh(); batch.first += Batch::most_rows) {
        batch.columns = store_.columns().from(batch.first);
        batch.count = std::min(Batch::most_rows, store_.first_fresh() - batch.first);
        move_and_sift(sieve, batch);
        all_round_ ? follow_up<false>(batch) : follow_up<true>(batch);
    }
    forget_spared();
    if (!std::is_sorted(work_.outside.begin(), work_.outside.end()))
        std::sort(work_.outside.begin(), work_.outside.end());
}

template <bool by_box>
void Stepper::follow_up(const Batch& batch) {
    Suspects suspects(batch, store_.kinds(), work_);
    for (Row index = 0; index < batch.special_count; ++index)
        suspects.add_if(true, batch.specials[index], everything);
    for (const std::uint32_t lead : std::span(batch.leads.data(), batch.lead_count)) {
        const Row offset = lead % Batch::most_rows;
        const std::uint32_t victim = (lead >> VictimMap::number_shift) - 1;
        suspects.add_if(suspects.may_touch<by_box>(offset, victim), offset, terrain_ ? everything : victim);
    }
    if (terrain_) {
        for (Row index = 0; index < batch.query_count; ++index)
            suspects.add_if(true, batch.queries[index], everything);
    } else {
        for (Row index = 0; index < batch.stray_count; ++index) {
            prefetch(batch.columns.serial + batch.strays[index]);
            work_.outside.push_back(batch.first + batch.strays[index]);
        }
        ask_index<by_box>(work_.index, batch, suspects);
    }

    // Candidates must be found in the order of their rows, and then of their victims.
    for (const Pair pair : suspects.sorted()) {
        const auto offset = static_cast<Row>(pair >> 32);
        const auto index = static_cast<std::uint32_t>(pair);
        prefetch(batch.columns.serial + offset);
        if (index == everything) {
            examine(batch.first + offset, batch.start(offset));
        } else {
            meet_in_the_open(batch.first + offset, batch.start(offset), index);
        }
    }
}

}  // namespace shmup::detail
