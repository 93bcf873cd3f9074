#pragma once

// What other modules may use of base's private code.

#include "base/compiler_hints.hpp"
