#pragma once

#include <shmup/patterns/patterns.hpp>
