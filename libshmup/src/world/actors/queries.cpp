// The functions of World that look actors up.

#include <utility>

#include "world/actors/parts.hpp"

namespace shmup {

Actor* World::find(ActorId id) {
    return state_->find(id);
}

const Actor* World::find(ActorId id) const {
    return state_->find(id);
}

Actor* World::find_part(ActorId id, Name type) {
    return const_cast<Actor*>(std::as_const(*this).find_part(id, type));
}

const Actor* World::find_part(ActorId id, Name type) const {
    for (const Actor& actor : actors()) {
        if ((!type || actor.type == type) && is_part_of(*state_, actor, id)) return &actor;
    }
    return nullptr;
}

ActorRange<Actor> World::actors() {
    const std::span<Actor> stored = state_->actors.storage();
    return {stored.data(), stored.data() + stored.size(), state_.get()};
}

ActorRange<const Actor> World::actors() const {
    const std::span<Actor> stored = state_->actors.storage();
    return {stored.data(), stored.data() + stored.size(), state_.get()};
}

std::size_t World::actor_count(FactionSet factions) const {
    const auto all = actors();
    return std::count_if(all.begin(), all.end(),
                         [&](const Actor& actor) { return factions.contains(actor.faction); });
}

const Actor* World::find_at(const Collider& region, FactionSet factions) const {
    for (const Actor& actor : actors()) {
        if (factions.contains(actor.faction) && overlaps(actor.collider(), region)) return &actor;
    }
    return nullptr;
}

}  // namespace shmup
