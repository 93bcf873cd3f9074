#pragma once

#include <string_view>

namespace shmup::fuzz {

/// Parses any bytes, runs what it accepts, and aborts at a broken invariant. Returns whether it accepted
/// them.
using Target = bool (*)(std::string_view bytes);

/// Finds the target that is named like a folder of seeds. Aborts for any other name.
Target find_target(const char* name);

bool try_moves(std::string_view text);
bool try_pattern(std::string_view text);
bool try_bulletml(std::string_view text);
bool try_grid(std::string_view text);
bool try_actors(std::string_view text);
bool try_replay(std::string_view bytes);
bool try_save(std::string_view bytes);
bool try_bmfont(std::string_view bytes);
bool try_tiled(std::string_view bytes);
bool try_ldtk(std::string_view bytes);
bool try_online(std::string_view script);
/// Only where `FUZZ_SOUND` is defined, since it needs the app library.
bool try_sound(std::string_view bytes);
/// Only where `FUZZ_NET` is defined.
bool try_handshake(std::string_view bytes);

}  // namespace shmup::fuzz
