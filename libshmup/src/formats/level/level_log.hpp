#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <shmup/formats/file.hpp>

#include "formats/json/json.hpp"

// How the readers of Tiled and LDtk report. Inside them an error is a thrown LevelFault or JsonFault.

namespace shmup::detail {

struct LevelFault {
    Error error;
};

/// Returns the `Result` of `read`, or the fault that it throws.
template <class Read>
auto catching_level_faults(Read read) -> decltype(read()) {
    try {
        return read();
    } catch (LevelFault& fault) {
        return failure(std::move(fault.error));
    } catch (JsonFault& fault) {
        return failure(std::move(fault.error));
    } catch (const std::bad_alloc&) {
        return failure({.cause = "there is not enough memory for the level"});
    }
}

class LevelLog;

/// A byte of a file that is being read. What it points to must outlive it.
struct FileSpot {
    LevelLog* log = nullptr;
    const FilePath* path = nullptr;
    std::string_view text{};
    std::size_t offset = 0;

    Error error(std::string cause) const;
    [[noreturn]] void refuse(std::string cause) const;
    /// The same warning at the same spot is kept once.
    void warn(std::string cause) const;
    /// Counts memory against the limit of one load, and throws when the limit is passed. Work that takes
    /// time and no memory is counted too, so that the one limit bounds both.
    void count_memory(std::size_t bytes) const;
};

/// The warnings of one load, and the memory that it may still use.
class LevelLog {
public:
    /// The warnings since the last call.
    std::vector<Error> take_warnings();

private:
    friend struct FileSpot;

    std::vector<Error> warnings_;
    std::set<std::tuple<const FilePath*, std::size_t, std::string>> seen_;
    std::size_t bytes_left_ = 256 * mebibyte;
};

}  // namespace shmup::detail
