#pragma once

#include <shmup/input/input.hpp>
