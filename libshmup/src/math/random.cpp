#include <cassert>

#include <shmup/math/random.hpp>

namespace shmup {

std::uint64_t Random::bits() {
    state_ += 0x9E3779B97F4A7C15U;
    std::uint64_t mixed = (state_ ^ (state_ >> 30)) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBU;
    return mixed ^ (mixed >> 31);
}

double Random::fraction() {
    return static_cast<double>(bits() >> 11) * 0x1p-53;
}

float Random::real(float low, float high) {
    return static_cast<float>(low + fraction() * (static_cast<double>(high) - low));
}

int Random::integer(int low, int high) {
    assert(low <= high);
    const auto choices = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
    return static_cast<int>(low + static_cast<std::int64_t>(bits() % choices));
}

bool Random::chance(double probability) {
    return fraction() < probability;
}

Vektor2D Random::point_in(const Rect& region) {
    const float x = real(region.min.x, region.max.x);
    return {x, real(region.min.y, region.max.y)};
}

Random Random::split() {
    return Random(bits());
}

}  // namespace shmup
