#include "app/settings/monitor_area.hpp"

namespace shmup::detail {

// The page decides how large the game is.
std::optional<Vektor2D> monitor_work_area(int /*monitor*/) {
    return std::nullopt;
}

}  // namespace shmup::detail
