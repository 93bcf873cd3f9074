#include <shmup/script/scripts.hpp>

#include "base/internal.hpp"
#include "script/internal.hpp"
#include "script/vm/machine.hpp"

namespace shmup {

struct detail::ScriptsAccess {
    static Machine& machine(Scripts& scripts) { return *scripts.machine_; }
};

void detail::report_fault(Scripts& scripts, const ScriptSource& command, FaultCause cause) {
    ScriptsAccess::machine(scripts).report_fault(command, cause);
}

void detail::stop_gone_actors(Scripts& scripts, FunctionRef<bool(std::uint64_t key)> is_gone) {
    ScriptsAccess::machine(scripts).stop_gone_actors(is_gone);
}

const ScriptEvents& detail::advance_scripts(Scripts& scripts, const ScriptHost& host,
                                            const ProjectileHost& projectiles) {
    return ScriptsAccess::machine(scripts).step(host, projectiles);
}

Scripts::Scripts() : Scripts(ScriptOptions{}) {}
Scripts::Scripts(const ScriptOptions& options) : machine_(std::make_unique<detail::Machine>(options)) {}
Scripts::Scripts(const Scripts& other) : machine_(std::make_unique<detail::Machine>(*other.machine_)) {
    detail::count_in_snapshot(sizeof *machine_);
}
Scripts::Scripts(Scripts&& other) noexcept = default;
Scripts& Scripts::operator=(Scripts&& other) noexcept = default;
Scripts::~Scripts() = default;

Scripts& Scripts::operator=(const Scripts& other) {
    if (!machine_) {
        machine_ = std::make_unique<detail::Machine>(*other.machine_);
    } else if (this != &other) {
        *machine_ = *other.machine_;
    }
    detail::count_in_snapshot(sizeof *machine_);
    return *this;
}

Result<Scripts> Scripts::create(const ScriptOptions& options) {
    return detail::allocating("max_scripts = " + std::to_string(options.max_scripts),
                              [&] { return Scripts(options); });
}

ScriptId Scripts::start(const Script& script, const ScriptStart& start) {
    return machine_->start(script, start);
}

bool Scripts::stop(ScriptId id) {
    return machine_->stop(id);
}

void Scripts::stop(ScriptOwner owner) {
    machine_->stop(owner);
}

void Scripts::stop_orphans(const ScriptHost& host) {
    machine_->stop_orphans(host);
}

void Scripts::refuse(const ScriptSource& command, FaultCause cause) {
    machine_->refuse(command, cause);
}

bool Scripts::finished(ScriptId id) const {
    return machine_->finished(id);
}

std::size_t Scripts::script_count() const {
    return machine_->size();
}

double Scripts::rank() const {
    return machine_->globals().rank;
}

void Scripts::set_rank(double rank) {
    machine_->globals().rank = detail::finite_or_zero(rank);
}

double Scripts::value(Name name) const {
    return machine_->globals().value(name);
}

bool Scripts::set_value(Name name, double value) {
    return machine_->globals().set_value(name, detail::finite_or_zero(value));
}

const ScriptEvents& Scripts::step(const ScriptHost& host) {
    machine_->step(host, {});
    return events();
}

const ScriptEvents& Scripts::events() const {
    return machine_->events();
}

void Scripts::fields(StateFields& field) {
    detail::not_listed(field, machine_);
    machine_->fields(field);
}

}  // namespace shmup
