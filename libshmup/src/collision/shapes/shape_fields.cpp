#include <shmup/collision/shape.hpp>

namespace shmup {

void Circle::fields(StateFields& field) {
    field("radius", radius);
}

void Box::fields(StateFields& field) {
    field("half_size", half_size);
}

void RotatedBox::fields(StateFields& field) {
    field("half_size", half_size);
}

void Capsule::fields(StateFields& field) {
    field("half_length", half_length)("radius", radius);
}

}  // namespace shmup
