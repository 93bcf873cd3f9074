#pragma once

#include <shmup/ai.hpp>
#include <shmup/app.hpp>
#include <shmup/base.hpp>
#include <shmup/collision.hpp>
#include <shmup/formats.hpp>
#include <shmup/input.hpp>
#include <shmup/math.hpp>
#include <shmup/online.hpp>
#include <shmup/patterns.hpp>
#include <shmup/platformer.hpp>
#include <shmup/projectiles.hpp>
#include <shmup/script.hpp>
#include <shmup/timeline.hpp>
#include <shmup/world.hpp>
