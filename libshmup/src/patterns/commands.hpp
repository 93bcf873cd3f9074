#pragma once

#include <map>
#include <span>

#include <shmup/patterns/patterns.hpp>

namespace shmup::detail {

/// What scripts fire by name. It never changes.
struct ShotTable {
    std::map<Name, Shot> shots{};
    std::map<double, Name> names{};  ///< By their `text_value`.
};

/// Has projectiles count their meetings with the playfield's sides, by giving those whose kinds have no
/// `edges` ones that only leave.
void start_counting_edge_hits(Projectiles& projectiles, std::span<const BulletId> ids);

/// Carries out those of one step's commands that make and change projectiles.
struct ProjectileCommands {
    const ShotTable& table;
    Scripts& scripts;
    Projectiles& projectiles;
    const PatternHost& host;
    const ScriptHost& owners;
    const ScriptEvents& events;
    Scratch<PatternVolley>& volleys;
    Scratch<BulletId>& selected;
    bool stopped_orphans = false;
    ScriptId refused{};  ///< The script that was stopped last. The rest of its commands are dropped.

    /// Does the fires, changes and selections in the order in which they were given.
    void carry_out();

    void refuse(const ScriptSource& source, FaultCause cause) {
        scripts.refuse(source, cause);
        refused = source.id;
    }

    // firing.cpp
    void fire(std::span<const ScriptFire> fires);
    bool start(const Script& script, const ScriptStart& how);

    // changes.cpp
    const Shot* shot_or_refuse(Name name, const ScriptSource& source);
    void change(const ScriptChange& command);
    bool find_selected(const ScriptSelection& command);
    void select(const ScriptSelection& command);
};

}  // namespace shmup::detail
