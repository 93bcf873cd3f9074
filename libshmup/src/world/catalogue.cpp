#include <utility>

#include "world/world_state.hpp"

namespace shmup {

// Actors and projectiles hold copies of what they were made from, so nothing points into the old catalogue.
void World::set_catalogue(Catalogue catalogue) {
    state_->patterns.set_shots(catalogue.shots);
    state_->catalogue_hash = hash_of(catalogue);
    state_->catalogue = std::make_shared<const Catalogue>(std::move(catalogue));
}

void ActorType::fields(StateFields& field) {
    field("actor", actor)("more_weapons", more_weapons)("parts", parts);
}

}  // namespace shmup
