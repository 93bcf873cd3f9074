#include <shmup/projectiles/faction.hpp>

namespace shmup {

FactionTable::FactionTable() {
    for (int index = 0; index < max_factions; ++index) {
        attackers_[index] = damaging_[index] = FactionSet::all().without(Faction(index));
    }
}

FactionTable& FactionTable::set(FactionSet attackers, FactionSet victims, Response response) {
    const auto update = [attackers](FactionSet& set, bool included) {
        set = included ? set.with(attackers) : set.without(attackers);
    };
    for (int index = 0; index < max_factions; ++index) {
        if (!victims.contains(Faction(index))) continue;
        update(attackers_[index], response != Response::ignore);
        update(damaging_[index], response == Response::damage);
    }
    return *this;
}

void FactionTable::fields(StateFields& field) {
    field("attackers", attackers_)("damaging", damaging_);
}

}  // namespace shmup
