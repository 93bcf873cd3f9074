#pragma once

#include <alc.h>

namespace shmup::detail {

inline bool has_openal_extension(const char* name) {
    return alcIsExtensionPresent(nullptr, name) == ALC_TRUE;
}

template <class Function>
Function openal_extension(const char* name) {
    return reinterpret_cast<Function>(alcGetProcAddress(nullptr, name));
}

}  // namespace shmup::detail
