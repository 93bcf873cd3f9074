// Making, copying and stepping a `Projectiles`.

#include <shmup/projectiles/projectiles.hpp>

#include "base/internal.hpp"
#include "projectiles/system.hpp"

namespace shmup {

Projectiles::Projectiles() : Projectiles(ProjectileOptions{}) {}

Projectiles::Projectiles(const ProjectileOptions& options)
    : system_(std::make_unique<detail::ProjectileSystem>(options)) {}

Result<Projectiles> Projectiles::create(const ProjectileOptions& options) {
    const std::string capacities = "max_bullets = " + std::to_string(options.max_bullets) +
                                   ", max_lasers = " + std::to_string(options.max_lasers) +
                                   " and max_kinds = " + std::to_string(options.max_kinds);
    return detail::allocating(capacities, [&] { return Projectiles(options); });
}

Projectiles::Projectiles(const Projectiles& other)
    : system_(std::make_unique<detail::ProjectileSystem>(*other.system_)) {
    detail::count_in_snapshot(sizeof *system_);
}

Projectiles::Projectiles(Projectiles&& other) noexcept = default;

Projectiles& Projectiles::operator=(const Projectiles& other) {
    if (this == &other) return *this;
    if (!system_) return *this = Projectiles(other);
    *system_ = *other.system_;
    detail::count_in_snapshot(sizeof *system_);
    return *this;
}

Projectiles& Projectiles::operator=(Projectiles&& other) noexcept = default;

Projectiles::~Projectiles() = default;

FactionTable& Projectiles::factions() {
    return system_->state.factions;
}

const FactionTable& Projectiles::factions() const {
    return system_->state.factions;
}

void Projectiles::set_frozen(FactionSet factions, bool frozen) {
    FactionSet& all = system_->state.frozen;
    all = frozen ? all.with(factions) : all.without(factions);
}

FactionSet Projectiles::frozen() const {
    return system_->state.frozen;
}

const ProjectileEvents& Projectiles::step(const Surroundings& surroundings) {
    return detail::step_projectiles(*this, surroundings, {});
}

const ProjectileEvents& detail::step_projectiles(Projectiles& projectiles, const Surroundings& surroundings,
                                                 BaseOfTarget base_of, GrazeGate allows_graze) {
    ProjectileSystem& system = ProjectileAccess::system(projectiles);
    run_step(system.state, StepScene(surroundings, base_of, allows_graze, system.work.targets_by_key),
             system.work);
    return projectiles.events();
}

const ProjectileEvents& Projectiles::events() const {
    return system_->work.events.view();
}

}  // namespace shmup
