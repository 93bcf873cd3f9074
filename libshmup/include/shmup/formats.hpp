#pragma once

#include <shmup/formats/actor_table.hpp>
#include <shmup/formats/atlas.hpp>
#include <shmup/formats/file.hpp>
#include <shmup/formats/hot_reload.hpp>
#include <shmup/formats/image.hpp>
#include <shmup/formats/level.hpp>
#include <shmup/formats/level_sensor.hpp>
#include <shmup/formats/level_sprites.hpp>
#include <shmup/formats/pattern_file.hpp>
#include <shmup/formats/program_folder.hpp>
#include <shmup/formats/properties.hpp>
#include <shmup/formats/replay_file.hpp>
#include <shmup/formats/saved_game_file.hpp>
#include <shmup/formats/toml.hpp>
#include <shmup/formats/toml_writer.hpp>
