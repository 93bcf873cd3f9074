#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

namespace shmup {

struct EventLedgerOptions {
    /// A correction often moves an event a little. Within this many ticks it is still the same one.
    int tolerance = 3;
};

/// Tells new events from those that a rollback repeats, and finds those that it took back, so that no
/// sound plays twice. `Event` is any type of yours; `Same` says whether two mean the same. It should
/// compare what happened, such as the sound's name, and never ids, which are reissued after a restore.
/// The ledger belongs to the view: keep it outside the game.
template <class Event, class Same = std::equal_to<>>
class EventLedger {
public:
    explicit EventLedger(const EventLedgerOptions& options = {}, Same same = {})
        : tolerance_(std::max(options.tolerance, 0)), same_(std::move(same)) {}

    /// Call it for every tick that is stepped, first time or again, before noting that tick's events.
    void begin_tick(std::int64_t tick) {
        tick_ = tick;
        const auto undone = std::partition_point(standing_.begin(), standing_.end(),
                                                 [tick](const Entry& entry) { return entry.tick < tick; });
        for (auto entry = undone; entry != standing_.end(); ++entry) {
            const auto later =
                std::partition_point(doubted_.begin(), doubted_.end(),
                                     [&](const Entry& other) { return other.tick <= entry->tick; });
            doubted_.insert(later, std::move(*entry));
            first_open_ = 0;
        }
        standing_.erase(undone, standing_.end());
    }

    /// Null for a repeat. For a new event, the ledger's copy, valid until the next call: write into it
    /// what you would need to take it back, such as the voice that plays it.
    Event* note(Event event) {
        if (Entry* earlier = find_doubted(event)) {
            earlier->repeated = true;
            standing_.push_back({std::move(earlier->event), tick_});
            return nullptr;
        }
        standing_.push_back({std::move(event), tick_});
        return &standing_.back().event;
    }

    /// Call it after each `Rollback::step`, with the confirmed tick. Returns the events that were noted as
    /// new and have turned out not to happen, valid until the next call.
    std::span<const Event> settle(std::int64_t confirmed_tick) {
        retracted_.clear();
        const auto overdue = [this](const Entry& entry) { return entry.tick + tolerance_ <= tick_; };
        for (Entry& entry : doubted_) {
            if (!entry.repeated && overdue(entry)) retracted_.push_back(std::move(entry.event));
        }
        std::erase_if(doubted_, [&](const Entry& entry) { return entry.repeated || overdue(entry); });
        std::erase_if(standing_, [&](const Entry& entry) { return entry.tick < confirmed_tick; });
        first_open_ = 0;
        return retracted_;
    }

private:
    struct Entry {
        Event event;
        std::int64_t tick = 0;
        bool repeated = false;
    };

    /// Takes the earliest match, which leaves the later ones for the events still to come.
    Entry* find_doubted(const Event& event) {
        const auto open = [this](const Entry& entry) {
            return !entry.repeated && entry.tick >= tick_ - tolerance_;
        };
        while (first_open_ < doubted_.size() && !open(doubted_[first_open_])) ++first_open_;
        for (Entry& entry : std::span<Entry>(doubted_).subspan(first_open_)) {
            if (entry.tick > tick_ + tolerance_) break;
            if (open(entry) && same_(entry.event, event)) return &entry;
        }
        return nullptr;
    }

    int tolerance_;
    Same same_;
    std::int64_t tick_ = 0;
    std::vector<Entry> standing_;  ///< Those of the present history that are not yet confirmed, by tick.
    std::vector<Entry> doubted_;   ///< Those of ticks that were undone, by tick.
    std::size_t first_open_ = 0;   ///< No doubted entry before this one can match.
    std::vector<Event> retracted_;
};

}  // namespace shmup
