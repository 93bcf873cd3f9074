#pragma once

#include <shmup/projectiles/bullet.hpp>
#include <shmup/projectiles/events.hpp>
#include <shmup/projectiles/faction.hpp>
#include <shmup/projectiles/projectiles.hpp>
#include <shmup/projectiles/shot.hpp>
