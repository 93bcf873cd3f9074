#pragma once

#include "app/text/typeface.hpp"

namespace shmup::detail {

/// A bitmap of opacities, grown on every side by `radius` texels, with round or with square corners.
GlyphBitmap dilated(const GlyphBitmap& bitmap, float radius, bool square);

}  // namespace shmup::detail
