#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

// The ledger keeps the events of ticks that are not yet confirmed. When a tick is stepped again, the events
// from that tick on are set aside as undone. Each event of the new run is then matched with the earliest
// equal undone event within the tolerance. One that has no match is new, and an undone event that is still
// unmatched when the tolerance has passed is retracted.

namespace shmup {

struct EventLedgerOptions {
    /// A correction often moves an event a little. Within this many ticks it is still the same one.
    int tolerance = 3;
};

/// Tells new events from those that a rollback repeats, and finds those that a rollback cancels, so that no
/// sound plays twice. `Event` is any type of yours; `Same` says whether two mean the same. It should
/// compare what happened, such as the sound's name, and never ids, which are reissued after a restore.
/// The ledger belongs to the view: keep it outside the game.
template <class Event, class Same = std::equal_to<>>
class EventLedger {
public:
    explicit EventLedger(const EventLedgerOptions& options = {}, Same same = {})
        : tolerance_((std::max)(options.tolerance, 0)), same_(std::move(same)) {}

    /// Call it for every tick that is stepped, first time or again, before noting that tick's events.
    void begin_tick(std::int64_t tick) {
        tick_ = tick;
        const auto first_undone =
            std::partition_point(unconfirmed_.begin(), unconfirmed_.end(),
                                 [tick](const Entry& entry) { return entry.tick < tick; });
        for (auto entry = first_undone; entry != unconfirmed_.end(); ++entry) {
            const auto later = std::partition_point(undone_.begin(), undone_.end(), [&](const Entry& other) {
                return other.tick <= entry->tick;
            });
            undone_.insert(later, std::move(*entry));
            first_matchable_ = 0;
        }
        unconfirmed_.erase(first_undone, unconfirmed_.end());
    }

    /// Returns null for a repeated event. For a new one it returns the ledger's copy, valid until the next
    /// call. Store in that copy whatever you would need to retract the event, such as the voice that plays
    /// it.
    Event* note(Event event) {
        if (Entry* earlier = find_undone(event)) {
            earlier->repeated = true;
            unconfirmed_.push_back({std::move(earlier->event), tick_});
            return nullptr;
        }
        unconfirmed_.push_back({std::move(event), tick_});
        return &unconfirmed_.back().event;
    }

    /// Call it after each `Rollback::step`, with the confirmed tick. Returns the events that were noted as
    /// new and have turned out not to happen, valid until the next call.
    std::span<const Event> settle(std::int64_t confirmed_tick) {
        retracted_.clear();
        const auto overdue = [this](const Entry& entry) { return entry.tick + tolerance_ <= tick_; };
        for (Entry& entry : undone_) {
            if (!entry.repeated && overdue(entry)) retracted_.push_back(std::move(entry.event));
        }
        std::erase_if(undone_, [&](const Entry& entry) { return entry.repeated || overdue(entry); });
        std::erase_if(unconfirmed_, [&](const Entry& entry) { return entry.tick < confirmed_tick; });
        first_matchable_ = 0;
        return retracted_;
    }

private:
    struct Entry {
        Event event;
        std::int64_t tick = 0;
        bool repeated = false;
    };

    /// Takes the earliest match, which leaves the later ones for the events still to come.
    Entry* find_undone(const Event& event) {
        const auto matchable = [this](const Entry& entry) {
            return !entry.repeated && entry.tick >= tick_ - tolerance_;
        };
        while (first_matchable_ < undone_.size() && !matchable(undone_[first_matchable_])) ++first_matchable_;
        for (Entry& entry : std::span<Entry>(undone_).subspan(first_matchable_)) {
            if (entry.tick > tick_ + tolerance_) break;
            if (matchable(entry) && same_(entry.event, event)) return &entry;
        }
        return nullptr;
    }

    int tolerance_;
    Same same_;
    std::int64_t tick_ = 0;
    std::vector<Entry> unconfirmed_;   ///< Events that a rollback could still undo, in order of tick.
    std::vector<Entry> undone_;        ///< Events of ticks that were rolled back, in order of tick.
    std::size_t first_matchable_ = 0;  ///< No undone entry before this one can match.
    std::vector<Event> retracted_;
};

}  // namespace shmup
