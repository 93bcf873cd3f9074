#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <shmup/base/fields.hpp>
#include <shmup/timeline/game.hpp>

namespace shmup {

/// A tick that came out differently the second time.
struct RollbackFault {
    std::int64_t tick = 0;
    std::int64_t restored_tick = 0;  ///< Where the repeat began. If it is `tick`, the restore is at fault.
    /// Its `left` is the value in the first run. Its path is `hash` for a game that lists no fields.
    Difference difference{};
};

/// Describes the fault in one line, for the programmer.
std::string to_string(const RollbackFault& fault);

struct RollbackCheckOptions {
    int ticks = 8;  ///< How many ticks to repeat after each step, at least 1.
};

/// Finds state that does not roll back, with no network: after every step it restores the game to a few
/// ticks before, steps it again, and compares each tick with its first run.
template <class Game>
class RollbackCheck {
public:
    /// The game as it is now counts as `tick`.
    explicit RollbackCheck(const Game& game, const RollbackCheckOptions& options = {}, std::int64_t tick = 0)
        : past_(static_cast<std::size_t>((std::max)(options.ticks, 1)) + 1), first_tick_(tick), tick_(tick) {
        remember(game);
    }

    /// Call it after each step, with that step's inputs. It leaves the game at the same tick, with that
    /// tick's events. If it finds a fault, it leaves the game at the faulty tick.
    std::optional<RollbackFault> check(std::span<const Input> inputs, Game& game) {
        at(tick_++).inputs.assign(inputs.begin(), inputs.end());
        remember(game);
        const std::int64_t start =
            (std::max)(first_tick_, tick_ + 1 - static_cast<std::int64_t>(past_.size()));
        at(start).saved.restore(game);
        for (std::int64_t tick = start; tick <= tick_; ++tick) {
            if (tick > start) detail::step_game(game, at(tick - 1).inputs);
            read(game, words_);
            if (words_ != at(tick).words) return RollbackFault{tick, start, difference(game, at(tick).words)};
        }
        return std::nullopt;
    }

private:
    /// One past tick. The values of its fields are kept in `words`, apart from the save, since a faulty save
    /// may lack some of them.
    struct PastTick {
        detail::Saved<Game> saved;
        std::vector<std::uint64_t> words;
        std::vector<Input> inputs;
    };

    PastTick& at(std::int64_t tick) {
        return past_[static_cast<std::size_t>(tick - first_tick_) % past_.size()];
    }

    void remember(const Game& game) {
        at(tick_).saved.save(game);
        read(game, at(tick_).words);
    }

    static void read(const Game& game, std::vector<std::uint64_t>& words) {
        words.clear();
        if constexpr (detail::lists_its_fields<Game>()) {
            detail::FieldAccess::read_words(game, &words);
        } else {
            words.push_back(detail::hash_game(game));
        }
    }

    Difference difference(const Game& game, const std::vector<std::uint64_t>& first) const {
        if constexpr (detail::lists_its_fields<Game>()) {
            const auto index = static_cast<std::size_t>(
                std::mismatch(words_.begin(), words_.end(), first.begin(), first.end()).first -
                words_.begin());
            if (index == words_.size()) return {"the number of fields", "more", "fewer"};
            const FieldValue now = list_fields(game)[index];
            if (index == first.size()) return {now.path, "absent", now.value};
            const std::string before = detail::FieldAccess::list_with_words(game, first)[index].value;
            return {now.path, before == now.value ? "another text" : before, now.value};
        } else {
            return {"hash", std::to_string(first[0]), std::to_string(words_[0])};
        }
    }

    std::vector<PastTick> past_;
    std::int64_t first_tick_;
    std::int64_t tick_;
    std::vector<std::uint64_t> words_;
};

}  // namespace shmup
