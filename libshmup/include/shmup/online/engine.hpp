#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include <shmup/online/options.hpp>
#include <shmup/online/status.hpp>
#include <shmup/online/transport.hpp>

// The boundary between `OnlineSession`, which knows the game's type, and the protocol, which does not.
// None of this is public.

namespace shmup::detail {

/// The copies of a game that a session works on. The shown game is the user's, and runs ahead on predictions.
/// The settled game is stepped only with known inputs. Checkpoints are earlier states of the settled game.
class OnlineGames {
public:
    static constexpr std::size_t checkpoint_count = 8;

    /// The last tick of a match may fall within a second. It then has the slot of the next.
    static std::size_t checkpoint_slot(std::int64_t tick) {
        return static_cast<std::size_t>((tick + ticks_per_hash - 1) / ticks_per_hash) % checkpoint_count;
    }

    virtual ~OnlineGames() = default;

    /// Copies the shown game to the settled one.
    virtual void settle_shown() = 0;
    /// Copies the settled game to the shown one.
    virtual void show_settled() = 0;
    /// Unless `quietly`, it goes through the user's stepper.
    virtual void step_shown(std::span<const Input> inputs, std::int64_t tick, bool quietly) = 0;
    virtual void step_settled(std::span<const Input> inputs) = 0;
    virtual std::uint64_t settled_hash() const = 0;
    virtual bool settled_is_over(std::int64_t tick) const = 0;
    /// Loads into the shown game.
    virtual Result<void> load(const SavedGame& saved) = 0;

    virtual void keep_checkpoint(std::size_t slot) = 0;
    virtual void settle_checkpoint(std::size_t slot) = 0;
    virtual SavedGame save_checkpoint(std::size_t slot, const ReplayHeader& header,
                                      std::int64_t tick) const = 0;
    virtual std::optional<Difference> compare(const SavedGame& ours, const SavedGame& theirs) const = 0;
};

/// The host's side of the protocol, or another peer's.
class OnlineEngine {
public:
    virtual ~OnlineEngine() = default;

    virtual bool step(std::span<const Input> local_inputs) = 0;
    virtual void leave() = 0;
    virtual void set_input_delay(std::optional<int> ticks) = 0;
    virtual const OnlineStatus& status() const = 0;
    virtual const Replay* replay() const = 0;
};

std::unique_ptr<OnlineEngine> make_online_engine(OnlineTransport& transport, const OnlineOptions& options,
                                                 OnlineGames& games);

}  // namespace shmup::detail
