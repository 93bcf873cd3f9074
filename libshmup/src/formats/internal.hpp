#pragma once

// What other modules may use of the private code of formats.

#include "formats/bmfont/bmfont.hpp"
#include "formats/file/native_path.hpp"
#include "formats/file/open_file.hpp"
