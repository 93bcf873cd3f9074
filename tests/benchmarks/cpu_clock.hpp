#pragma once

#include <ctime>

namespace bench {

/// The processor time that this thread has used. It leaves out the time spent waiting for other programs.
inline double thread_microseconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e6 * static_cast<double>(now.tv_sec) + 1e-3 * static_cast<double>(now.tv_nsec);
}

}  // namespace bench
