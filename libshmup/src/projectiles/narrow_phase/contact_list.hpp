#pragma once

#include <algorithm>

#include <shmup/base/scratch.hpp>
#include <shmup/collision/contact.hpp>
#include <shmup/collision/terrain.hpp>

#include "projectiles/storage/state.hpp"

namespace shmup::detail {

/// A contact that will happen unless an earlier one prevents it.
struct PendingContact {
    enum class Type : std::uint8_t {
        graze,
        hit,
        bounce,
        stop,          ///< At a wall, with no bounce left.
        beam_on_wall,  ///< A straight laser's tip rests on a wall.
        trail_ended,   ///< The last of a curved laser's trail has run into the wall that stopped its head.
        edge,          ///< With a side of the playfield.
    };

    Contact contact{};  ///< Its time is a share of the whole tick.
    Row row = 0;
    Vektor2D position{0, 0}, velocity{0, 0};  ///< The projectile's, at that time.
    std::uint32_t other = 0;  ///< The index of a proxy, or for a wall, of `ContactList::wall`.
    Type type = Type::hit;
    AtEdge action = AtEdge::leaves;  ///< Only for an edge.

    bool with_proxy() const { return type <= Type::hit; }
};

/// What the narrow phase finds, and hit resolution takes. The contacts of one projectile are added in a run,
/// in the order that breaks ties of time between them.
class ContactList {
public:
    struct Wall {
        PieceId piece{};
        Tag tag = 0;
    };

    void clear() {
        contacts_.clear();
        walls_.clear();
    }
    SHMUP_INLINE PendingContact& add() { return contacts_.emplace_back(); }
    void add(const PendingContact& contact) { contacts_.push_back(contact); }
    /// A projectile meets each proxy once in a tick. So if this has already added a contact of that type
    /// between the two, it keeps only the earlier.
    void add_earliest(const PendingContact& contact);
    PendingContact& add_wall(Row row, PendingContact::Type type, float time, const TerrainContact& wall,
                             Vektor2D velocity);
    /// Adds a contact with a wall, of which the caller fills in the rest.
    SHMUP_INLINE PendingContact& add_wall(PieceId piece, Tag tag) {
        PendingContact& contact = contacts_.emplace_back();
        contact.other = static_cast<std::uint32_t>(walls_.size());
        Wall& wall = walls_.emplace_back();
        wall.piece = piece;
        wall.tag = tag;
        return contact;
    }
    /// It looks only at those from index `first` on.
    template <class Predicate>
    void erase_if(std::size_t first, Predicate unwanted) {
        contacts_.erase(
            std::remove_if(contacts_.begin() + static_cast<std::ptrdiff_t>(first), contacts_.end(), unwanted),
            contacts_.end());
    }
    /// Orders the contacts from index `first` on by proxy, with walls last.
    void sort_by_proxy(std::size_t first);

    std::size_t size() const { return contacts_.size(); }
    std::span<const PendingContact> all() const { return contacts_; }
    const Wall& wall(const PendingContact& contact) const { return walls_[contact.other]; }

    /// Works out the order for `in_time_order`: by time, then by row, then as they were added.
    void sort_by_time();
    const PendingContact& in_time_order(std::size_t place) const {
        return contacts_[static_cast<std::uint32_t>(order_[place])];
    }

private:
    Scratch<PendingContact> contacts_{scratch_room};
    /// For each proxy's graze and hit, the index of the contact that `add_earliest` last added. It is never
    /// cleared: an index counts only if the contact there is between the same two.
    Scratch<std::uint32_t> last_added_{scratch_room};
    Scratch<Wall> walls_{scratch_room};
    /// Each entry has the bits of a contact's time in its upper half, and the contact's index in its lower.
    Scratch<std::uint64_t> order_{scratch_room}, half_sorted_{scratch_room};
};

}  // namespace shmup::detail
