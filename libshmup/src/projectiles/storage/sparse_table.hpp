#pragma once

#include <algorithm>
#include <utility>

#include "projectiles/storage/bullet_store.hpp"

namespace shmup::detail {

/// Records that few projectiles have, in order of id, so that a step visits only those. Removing a projectile
/// does not touch the table: its record stays, and means nothing, until the next `keep_if`.
///
/// A record has a member `BulletId id`.
template <class Record>
class SparseTable {
public:
    explicit SparseTable(std::size_t room) : records_(room) {}

    bool empty() const { return records_.empty(); }
    void clear() { records_.clear(); }

    /// Null if the projectile has no record.
    const Record* find(BulletId id) const {
        const std::size_t place = place_of(id);
        return place < records_.size() && records_[place].id == id ? &records_[place] : nullptr;
    }
    Record* find(BulletId id) { return const_cast<Record*>(std::as_const(*this).find(id)); }
    /// Adds the record, or replaces the one with its id.
    void set(const Record& record) {
        if (records_.empty() || records_.back().id < record.id) return records_.push_back(record);
        const auto place = records_.begin() + static_cast<std::ptrdiff_t>(place_of(record.id));
        if (place->id == record.id) {
            *place = record;
        } else {
            records_.insert(place, record);
        }
    }

    /// Calls `visit(record, row)` for those of living projectiles, in order.
    template <class Visit>
    void for_each(const BulletStore& store, Visit visit) {
        Row row = 0;
        for (Record& record : records_) {
            row = store.seek(record.id, row);
            if (store.holds(row, record.id)) visit(record, row);
        }
    }
    /// The same, and it keeps only the records for which `keep` returns true.
    template <class Keep>
    void keep_if(const BulletStore& store, Keep keep) {
        auto end = records_.begin();
        for_each(store, [&](Record& record, Row row) {
            if (keep(record, row)) *end++ = record;
        });
        records_.erase(end, records_.end());
    }

private:
    std::size_t place_of(BulletId id) const {
        return std::partition_point(records_.begin(), records_.end(),
                                    [id](const Record& record) { return record.id < id; }) -
               records_.begin();
    }

    GrowingVector<Record> records_;
};

}  // namespace shmup::detail
