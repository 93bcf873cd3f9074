#pragma once

#include <cmath>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <shmup/formats/pattern_file.hpp>
#include <shmup/patterns/patterns.hpp>

#include "support/near.hpp"

// Helpers that write small BulletML files and record what they fire.

namespace shmup::test::bulletml {

/// Returns `<tag attributes>inside</tag>`.
inline std::string xml(const std::string& tag, const std::string& inside = "",
                       const std::string& attributes = "") {
    return std::string("<") + tag + " " + attributes + ">" + inside + "</" + tag + ">";
}

inline std::string typed(const std::string& tag, const std::string& type, const std::string& formula) {
    return xml(tag, formula, type.empty() ? "" : "type='" + type + "'");
}

inline std::string labelled(const std::string& tag, const std::string& label,
                            const std::string& inside = "") {
    return xml(tag, inside, "label='" + label + "'");
}

inline std::string top(const std::string& commands, const std::string& definitions = "") {
    return xml("bulletml", labelled("action", "top", commands) + definitions);
}

struct Fired {
    int tick = 0;
    Vektor2D position{0, 0};
    double direction = 0;  ///< In BulletML's degrees: clockwise from up, from 0 to under 360.
    double speed = 0;
    Name label{};
};

struct Firing {
    std::vector<Fired> shots{};
    std::vector<Error> faults{};
    std::size_t bullets_left = 0;

    template <class T>
    std::vector<T> all(T Fired::*field) const {
        std::vector<T> values;
        for (const Fired& shot : shots) values.push_back(shot.*field);
        return values;
    }
    std::vector<int> ticks() const { return all(&Fired::tick); }
    std::vector<double> directions() const { return all(&Fired::direction); }
    std::vector<double> speeds() const { return all(&Fired::speed); }
};

/// Runs a script at the origin, facing down, with a target to the right, at 90 degrees. `$rank` is 0.25 and
/// `$rand` is 0.75.
inline Firing firing_of(const Script& script, int ticks = 40, const ScriptArguments& arguments = {}) {
    Projectiles projectiles;
    Patterns patterns({.scripts = {.rank = 0.25, .pinned_random = 0.75}});
    patterns.scripts().start(script, {.arguments = arguments});
    Emitter emitter;
    const auto find = [&](std::uint64_t) { return std::optional(emitter); };
    const auto target = [](ScriptOwner, Faction, Vektor2D) { return std::optional(Vektor2D(100, 0)); };
    Firing firing;
    for (int tick = 1; tick <= ticks; ++tick) {
        const ScriptEvents& events = patterns.step(projectiles, {.find = find, .target = target});
        for (const ScriptFire& fire : events.fires) {
            const double direction = std::fmod(3690.000001 - fire.direction, 360);
            firing.shots.push_back({tick, fire.position, direction, fire.speed.value(), fire.shot});
        }
        for (const ScriptFault& fault : events.faults) firing.faults.push_back(error_of(fault));
        for (const ScriptMove& move : events.moves) emitter.position += move.offset;
        projectiles.step();
    }
    firing.bullets_left = projectiles.bullet_count();
    return firing;
}

inline Firing firing_of(const std::string& text, int ticks = 40) {
    const Result<Script> script = compile_bulletml(text, "test.xml");
    EXPECT_TRUE(succeeded(script));
    return firing_of(script.value_or(Script()), ticks);
}

inline auto about(const std::vector<double>& values) {
    return testing::Pointwise(testing::DoubleNear(0.001), values);
}

}  // namespace shmup::test::bulletml
