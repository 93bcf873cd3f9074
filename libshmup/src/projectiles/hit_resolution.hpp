#pragma once

#include "projectiles/broad_phase/proxy_set.hpp"
#include "projectiles/event_log.hpp"
#include "projectiles/narrow_phase/contact_list.hpp"
#include "projectiles/step_scene.hpp"

namespace shmup::detail {

/// The working memory of `resolve_hits`.
struct ResolutionScratch {
    Scratch<LastingOverlap> overlaps{scratch_room};  ///< Those that will last into the next step.
    Scratch<Row> reflected{scratch_room};
};

/// Makes the contacts happen, earliest first: it damages the scene's targets, ends or changes projectiles,
/// and adds the events.
void resolve_hits(ProjectileState& state, const StepScene& scene, const ProxySet& proxies,
                  ContactList& contacts, ResolutionScratch& scratch, ProjectileEventLog& events);

}  // namespace shmup::detail
