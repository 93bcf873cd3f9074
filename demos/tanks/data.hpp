#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <shmup/base/function_ref.hpp>
#include <shmup/formats/file.hpp>
#include <shmup/world/catalogue.hpp>

namespace tanks {

using namespace shmup;

inline constexpr int max_tanks = 8;

/// How a tank handles, in units, degrees and ticks.
struct Driving {
    float acceleration = 0;
    float top_speed = 0;
    float hull_turn = 0;
    float turret_turn = 0;
};

struct TankEntry {
    std::uint32_t colour = 0;
    std::string mark{};
    /// Empty, or the keys for forward, back, left, right, turret left, turret right and fire.
    std::vector<std::string> keys{};
};

/// What tanks.toml and actors.toml say.
struct Data {
    int kills_to_win = 0;
    int respawn_ticks = 0;
    int spare_tanks = 0;
    std::vector<FilePath> arenas{};
    Driving driving{};
    std::vector<TankEntry> tanks{};
    std::vector<std::vector<Name>> waves{};
    Catalogue catalogue{};
};

/// `is_key`, if it is given, checks the names of keyboard keys, since the rules do not link the app.
Result<Data> load_data(const FilePath& path, FunctionRef<bool(const std::string&)> is_key = {});

}  // namespace tanks
