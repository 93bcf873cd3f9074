#pragma once

#include <string>

namespace bench {

/// Plays a few seconds in a window, with and without low latency, and returns a Markdown table of how evenly
/// the frames came. With no display, it says so on standard error and returns nothing.
std::string frame_pacing_table();

}  // namespace bench
