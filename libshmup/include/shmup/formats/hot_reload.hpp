#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <shmup/base/function_ref.hpp>
#include <shmup/base/result.hpp>
#include <shmup/formats/file.hpp>

namespace shmup {

namespace detail {

struct WatchedFile {
    FilePath path{};
    std::size_t limit = 0;     ///< The most bytes that its loader reads.
    std::uint64_t loaded = 0;  ///< The hash of what the last load got: its bytes, or its error.
    std::uint64_t seen = 0;    ///< The same, at the last check.
};
using WatchedFiles = std::vector<WatchedFile>;

}  // namespace detail

/// Loads something again whenever one of its files is saved (docs/formats.md):
///
///     const auto load = [] { return load_actor_table("actors.toml"); };
///     if (auto catalogue = reload.poll(load)) world.set_catalogue(*catalogue);
///
/// It follows the files and the clock, so keep it outside the game's state.
class HotReload {
public:
    HotReload() = default;
    /// The files are read and compared at most once in that time. A change is loaded once two checks in
    /// a row agree, so a file that an editor is still writing or renaming is left alone.
    explicit HotReload(double interval_seconds) : interval_seconds_(interval_seconds) {}

    /// Call it every frame, with a function that returns a `Result` of some value. It runs `load` on the
    /// first call, and again after a change to any file that `load` read, or tried to read, through
    /// `read_file` or a `load_` function on this thread. Returns the new value, if there is one.
    template <class Load>
    auto poll(Load&& load) -> std::optional<typename std::invoke_result_t<Load&>::value_type> {
        std::optional<typename std::invoke_result_t<Load&>::value_type> value;
        const auto keep_value = [&]() -> Result<void> {
            auto loaded = load();
            if (!loaded) return failure(std::move(loaded.error()));
            value.emplace(std::move(*loaded));
            return {};
        };
        if (!load_if_due(keep_value)) value.reset();
        return value;
    }

    /// Why the last load failed. It stays until one succeeds.
    const std::optional<Error>& error() const { return error_; }

private:
    bool load_if_due(FunctionRef<Result<void>()> load);

    double interval_seconds_ = 0.1;
    std::optional<double> checked_;  ///< Seconds on the steady clock. Empty until the first load.
    detail::WatchedFiles files_;
    std::optional<Error> error_;
};

}  // namespace shmup
