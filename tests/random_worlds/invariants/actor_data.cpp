// `ActorData` holds what a `std::map` does, forgets exactly the gone, and hashes by what it holds, however
// that was put in. There is no tolerance.
#include "invariants.hpp"

namespace shmup::test {

void check_actor_data(Tick& tick, const World& world, KeptData& kept) {
    for (auto actor = tick.actors.rbegin(); actor != tick.actors.rend(); ++actor) {
        const std::uint64_t draw = Random(actor->id.bits() + 1000 * world.tick()).bits() % 8;
        if (draw < 2 && ++kept.data[actor->id] != ++kept.plain[actor->id])
            tick.fail("data: a value is wrong", *actor);
        if (draw == 2 && kept.data.erase(actor->id) != (kept.plain.erase(actor->id) == 1))
            tick.fail("data: an erasure is wrong", *actor);
    }
    kept.data.forget_gone(world);
    count<"data: the gone are forgotten">(
        std::erase_if(kept.plain, [&](const auto& entry) { return !tick.after.find(entry.first); }) > 0);

    ActorData<int> afresh;
    for (const auto& [id, value] : kept.plain) afresh[id] = value;
    const auto same = [](const auto& a, const auto& b) { return a.first == b.first && a.second == b.second; };
    if (!std::equal(kept.data.begin(), kept.data.end(), kept.plain.begin(), kept.plain.end(), same) ||
        hash_of(afresh) != hash_of(kept.data))
        tick.fail("data: not what was put in");
}

}  // namespace shmup::test
