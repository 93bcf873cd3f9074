#pragma once

#include <shmup/timeline/event_ledger.hpp>
#include <shmup/timeline/game.hpp>
#include <shmup/timeline/input_window.hpp>
#include <shmup/timeline/playback.hpp>
#include <shmup/timeline/playthrough.hpp>
#include <shmup/timeline/replay.hpp>
#include <shmup/timeline/replay_header.hpp>
#include <shmup/timeline/rewind.hpp>
#include <shmup/timeline/rollback.hpp>
#include <shmup/timeline/rollback_check.hpp>
#include <shmup/timeline/saved_game.hpp>
#include <shmup/timeline/saves.hpp>
