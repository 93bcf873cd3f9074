#pragma once

#include <shmup/ai/mind.hpp>
#include <shmup/ai/pathfinder.hpp>
#include <shmup/ai/sight.hpp>
#include <shmup/ai/trail.hpp>
