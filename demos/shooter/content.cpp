#include "content.hpp"

#include <shmup/formats/actor_table.hpp>
#include <shmup/formats/pattern_file.hpp>

namespace shooter {

Result<std::shared_ptr<const Content>> load_content(const FilePath& assets, Setup setup) {
    const FilePath table = assets / "actors.toml";
    auto catalogue = load_actor_table(table, {.factions = {"heroes", "invaders"}});
    if (!catalogue) return failure(catalogue.error());
    for (const std::string type : {"ship", "option", "boss", "pod", "wreck"}) {
        if (!catalogue->actors.contains(type))
            return failure({"the game needs [actors." + type + "]", table.text()});
    }
    for (const std::string item : {"gem", "mote", "power", "bomb", "life"}) {
        if (!catalogue->shots.contains(item))
            return failure({"the game needs [shots." + item + "]", table.text()});
    }

    const bool custom = !setup.pattern.empty();
    const Vocabulary vocabulary = vocabulary_of(*catalogue);
    const auto stage = load_pattern(assets / "stage.pattern", vocabulary);
    const auto boss = load_pattern(assets / "boss.pattern", vocabulary);
    const auto attack = load_pattern(custom ? FilePath(setup.pattern) : assets / "bloom.xml", vocabulary);
    for (const auto* script : {&stage, &boss, &attack}) {
        if (!*script) return failure(script->error());
    }

    setup.boss_only = setup.boss_only || custom;
    Content content{.catalogue = std::move(*catalogue),
                    .stage = stage->find(setup.boss_only ? "finale" : "main"),
                    .regroup = boss->find("regroup"),
                    .setup = std::move(setup)};
    if (custom) {
        content.phases = {{.title = "Guest pattern", .attack = *attack}};
        content.catalogue.actors.at("boss").parts.clear();
    } else {
        content.phases = {
            {.title = "Talons", .attack = boss->find("talons"), .ends_at = 0.8F},
            {.title = "Lighthouse", .attack = boss->find("lighthouse"), .ends_at = 0.54F},
            {.title = "Night Bloom", .attack = *attack, .ends_at = 0.25F},
            {.title = "Supernova", .attack = boss->find("supernova"), .pods = 4},
        };
    }
    return std::make_shared<const Content>(std::move(content));
}

}  // namespace shooter
