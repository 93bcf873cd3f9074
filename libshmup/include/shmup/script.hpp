#pragma once

#include <shmup/script/moves.hpp>
#include <shmup/script/pattern_language.hpp>
#include <shmup/script/script.hpp>
#include <shmup/script/script_events.hpp>
#include <shmup/script/scripts.hpp>
