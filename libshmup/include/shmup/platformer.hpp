#pragma once

#include <shmup/platformer/controller.hpp>
#include <shmup/platformer/tuning.hpp>
