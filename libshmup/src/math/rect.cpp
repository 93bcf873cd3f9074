#include <shmup/math/rect.hpp>

namespace shmup {

void Rect::fields(StateFields& field) {
    field("min", min)("max", max);
}

}  // namespace shmup
