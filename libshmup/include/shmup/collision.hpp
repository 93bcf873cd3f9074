#pragma once

#include <shmup/collision/box_index.hpp>
#include <shmup/collision/contact.hpp>
#include <shmup/collision/piece.hpp>
#include <shmup/collision/pixel_mask.hpp>
#include <shmup/collision/screen.hpp>
#include <shmup/collision/shape.hpp>
#include <shmup/collision/terrain.hpp>
#include <shmup/collision/terrain_overlay.hpp>
#include <shmup/collision/terrain_spec.hpp>
