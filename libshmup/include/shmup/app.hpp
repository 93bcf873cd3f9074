#pragma once

#include <shmup/app/app.hpp>
#include <shmup/app/audio.hpp>
#include <shmup/app/bindings.hpp>
#include <shmup/app/buttons.hpp>
#include <shmup/app/camera.hpp>
#include <shmup/app/canvas.hpp>
#include <shmup/app/colour.hpp>
#include <shmup/app/menu.hpp>
#include <shmup/app/particles.hpp>
#include <shmup/app/playback_controls.hpp>
#include <shmup/app/save_folder.hpp>
#include <shmup/app/scenes.hpp>
#include <shmup/app/sound.hpp>
#include <shmup/app/styles.hpp>
#include <shmup/app/text_entry.hpp>
