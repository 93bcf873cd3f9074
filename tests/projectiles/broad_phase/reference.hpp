#pragma once

#include <set>
#include <vector>

#include <shmup/projectiles/projectiles.hpp>

namespace shmup::test {

/// What a step did, in a form that compares and prints.
struct RecordedEvent {
    enum class Type { graze, hit, wall, end };
    Type type = Type::hit;
    BulletId bullet{};
    std::uint64_t other = 0;  ///< A target's key, a piece's id, or a cause.
    float time = 0;
    Vektor2D point{0, 0};

    void fields(Fields& field) const {
        field("type", type)("bullet", bullet)("other", other)("time", time)("point", point);
    }
};

/// Bullets that fly straight, stepped in the slow and obvious way: each is swept against everything.
class ReferenceProjectiles {
public:
    struct PlainBullet {
        BulletId id{};
        BulletKind kind{};
        Faction faction{};
        Vektor2D position{0, 0}, velocity{0, 0};
        int age = 0, bounces = 0, pierced = 0;
        bool is_new = true, entered = false, grazed = false, ended = false;
    };

    /// Returns grazes, hits, walls and ends, in that order.
    std::vector<RecordedEvent> step(const Surroundings& surroundings, const FactionTable& table,
                                    FactionSet frozen);

    std::vector<PlainBullet> bullets;

private:
    struct FoundContact {
        RecordedEvent event;
        PlainBullet* bullet;
        Target* target;
        Vektor2D position;
    };

    void fly(PlainBullet& bullet, const Surroundings& surroundings, bool frozen);
    void resolve(const FoundContact& found, Response response);
    void end(PlainBullet& bullet, EndCause cause, Vektor2D position);
    void cull(PlainBullet& bullet, const Rect& bounds);

    std::vector<FoundContact> found_;
    std::vector<RecordedEvent> recorded_;
    std::set<std::pair<BulletId, std::uint64_t>> was_touching_, touching_;
};

}  // namespace shmup::test
