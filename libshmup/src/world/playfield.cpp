#include <shmup/world/playfield.hpp>

namespace shmup {

void Playfield::fields(StateFields& field) {
    field("centre", centre)("half_size", half_size)("margin", margin)("scroll", scroll);
}

}  // namespace shmup
