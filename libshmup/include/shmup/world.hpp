#pragma once

#include <shmup/world/actor.hpp>
#include <shmup/world/actor_data.hpp>
#include <shmup/world/actor_query.hpp>
#include <shmup/world/actor_spec.hpp>
#include <shmup/world/animation.hpp>
#include <shmup/world/camera_follower.hpp>
#include <shmup/world/catalogue.hpp>
#include <shmup/world/events.hpp>
#include <shmup/world/playfield.hpp>
#include <shmup/world/world.hpp>
