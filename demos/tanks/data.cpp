#include "data.hpp"

#include <shmup/base/version.hpp>
#include <shmup/formats/actor_table.hpp>
#include <shmup/formats/toml.hpp>

namespace tanks {
namespace {

Driving read_driving(const TomlTable& table) {
    const auto per_tick = [&](const char* key, float fallback) {
        return table.real(key, fallback, 1, 100'000) / ticks_per_second;
    };
    return {.acceleration = per_tick("acceleration", 120) / ticks_per_second,
            .top_speed = per_tick("top_speed", 100),
            .hull_turn = per_tick("hull_turn", 50),
            .turret_turn = per_tick("turret_turn", 50)};
}

TankEntry read_tank(const TomlTable& table, FunctionRef<bool(const std::string&)> is_key) {
    TankEntry tank{static_cast<std::uint32_t>(table.integer("colour", 0xFFFFFF, 0, 0xFFFFFF)),
                   table.text("mark"), table.texts("keys")};
    if (!tank.keys.empty() && tank.keys.size() != 7) table.refuse("keys", "a tank has seven keys, or none");
    for (const std::string& key : tank.keys) {
        if (is_key && !is_key(key)) table.refuse("keys", "there is no key named '" + key + "'");
    }
    return tank;
}

}  // namespace

Result<Data> load_data(const FilePath& path, FunctionRef<bool(const std::string&)> is_key) {
    const Result<TomlTable> file = load_toml(path);
    if (!file) return failure(file.error());
    const FilePath actors = path.beside("actors.toml");
    const Result<Catalogue> catalogue = load_actor_table(actors);
    if (!catalogue) return failure(catalogue.error());
    const auto tank = catalogue->actors.find("tank");
    if (tank == catalogue->actors.end() || tank->second.parts.empty()) {
        return failure({"there must be an [actors.tank], whose first part is its turret", actors.text()});
    }

    Data data{.kills_to_win = file->integer("kills_to_win", 5, 1, 1000),
              .respawn_ticks = file->integer("respawn_ticks", 90, 1, 3600),
              .spare_tanks = file->integer("spare_tanks", 5, 0, 1000),
              .driving = read_driving(file->table("driving")),
              .catalogue = *catalogue};
    for (const std::string& arena : file->texts("arenas")) data.arenas.push_back(path.beside(arena));
    for (const TomlTable& entry : file->tables("tank")) data.tanks.push_back(read_tank(entry, is_key));
    for (const TomlTable& entry : file->tables("wave")) {
        const std::vector<std::string> names = entry.texts("enemies");
        if (names.size() > 64) entry.refuse("enemies", "a wave has at most 64 enemies");
        for (const std::string& name : names) {
            if (!catalogue->actors.contains(name))
                entry.refuse("enemies", "actors.toml has no '" + name + "'");
        }
        data.waves.emplace_back(names.begin(), names.end());
    }
    if (data.arenas.empty()) file->refuse("arenas", "there must be an arena");
    if (data.tanks.size() < 2 || data.tanks.size() > max_tanks)
        file->refuse("tank", "there must be 2 to 8 tanks");
    return file->finish().map([&] { return data; });
}

}  // namespace tanks
