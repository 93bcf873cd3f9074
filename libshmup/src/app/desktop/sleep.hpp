#pragma once

namespace shmup::detail {

/// Sleeps for about that long, and usually less than a millisecond more. The standard library's sleep lasts
/// until the next tick of the scheduler, which on Windows comes every 15.6 ms.
void sleep_precisely(double seconds);

}  // namespace shmup::detail
