#pragma once

#include <shmup/math/angles.hpp>
#include <shmup/math/random.hpp>
#include <shmup/math/rect.hpp>
#include <shmup/math/vektor2d.hpp>
