#include <box2d/b2_dynamic_tree.h>
#include <chipmunk/chipmunk.h>

#include "benchmarks/bullet_benchmarks.hpp"
#include "benchmarks/workload_game.hpp"

// The baseline's loop, and the same loop with a physics library's index of the enemies in place of its grid.

namespace bench {
namespace {

using baseline::Mover;

bool touches(const Mover& target, const Mover& bullet, float radius) {
    const float dx = bullet.x - target.x;
    const float dy = bullet.y - target.y;
    const float reach = radius + baseline::bullet_radius;
    return dx * dx + dy * dy <= reach * reach;
}

class Loop final : public Benchmark {
public:
    explicit Loop(baseline::Workload workload) : grid_(workload) {}
    void prepare() override { grid_.refill(); }
    std::size_t tick() override { return grid_.step().size(); }

private:
    baseline::ScalarGrid grid_;
};

class ChipmunkHash {
public:
    explicit ChipmunkHash(std::vector<Mover>& enemies)
        : index_(cpSpaceHashNew(2 * baseline::enemy_radius, 10 * static_cast<int>(enemies.size()), box_of,
                                nullptr),
                 cpSpatialIndexFree) {
        cpHashValue key = 0;
        for (Mover& enemy : enemies) cpSpatialIndexInsert(index_.get(), &enemy, key++);
    }

    void update() { cpSpatialIndexReindex(index_.get()); }

    const Mover* find(Mover bullet) {
        const Mover* found = nullptr;
        cpSpatialIndexQuery(index_.get(), &bullet,
                            cpBBNewForCircle({bullet.x, bullet.y}, baseline::bullet_radius), test, &found);
        return found;
    }

private:
    static cpBB box_of(void* enemy) {
        const auto& at = *static_cast<const Mover*>(enemy);
        return cpBBNewForCircle({at.x, at.y}, baseline::enemy_radius);
    }

    static cpCollisionID test(void* bullet, void* enemy, cpCollisionID id, void* found) {
        const auto* const target = static_cast<const Mover*>(enemy);
        if (touches(*target, *static_cast<const Mover*>(bullet), baseline::enemy_radius)) {
            *static_cast<const Mover**>(found) = target;
        }
        return id;
    }

    std::unique_ptr<cpSpatialIndex, void (*)(cpSpatialIndex*)> index_;
};

class Box2dTree {
public:
    explicit Box2dTree(std::vector<Mover>& enemies) {
        for (Mover& enemy : enemies)
            proxies_.push_back(tree_.CreateProxy(box_of(enemy, baseline::enemy_radius), &enemy));
    }

    void update() {
        for (const int proxy : proxies_) {
            const Mover& enemy = enemy_of(proxy);
            tree_.MoveProxy(proxy, box_of(enemy, baseline::enemy_radius), {enemy.vx, enemy.vy});
        }
    }

    const Mover* find(Mover bullet) {
        bullet_ = bullet;
        found_ = nullptr;
        tree_.Query(this, box_of(bullet, baseline::bullet_radius));
        return found_;
    }

    bool QueryCallback(int proxy) {  // NOLINT(readability-identifier-naming): Box2D calls it
        if (touches(enemy_of(proxy), bullet_, baseline::enemy_radius)) found_ = &enemy_of(proxy);
        return found_ == nullptr;
    }

private:
    static b2AABB box_of(const Mover& at, float radius) {
        return {{at.x - radius, at.y - radius}, {at.x + radius, at.y + radius}};
    }
    const Mover& enemy_of(int proxy) const { return *static_cast<const Mover*>(tree_.GetUserData(proxy)); }

    b2DynamicTree tree_;
    std::vector<int> proxies_;
    Mover bullet_{};
    const Mover* found_ = nullptr;
};

template <class Index>
class Indexed final : public Benchmark {
public:
    explicit Indexed(baseline::Workload workload)
        : workload_(workload),
          enemies_(targets(workload.enemies)),
          players_(targets(workload.players)),
          index_(enemies_) {}

    void prepare() override {
        while (enemy_bullets_.size() < workload_.enemy_bullets)
            enemy_bullets_.push_back({spawner_.bullet(), next_id_++});
        while (player_bullets_.size() < workload_.player_bullets)
            player_bullets_.push_back({spawner_.bullet(), next_id_++});
    }

    std::size_t tick() override {
        hits_.clear();
        baseline::move_targets(enemies_);
        baseline::move_targets(players_);
        index_.update();
        advance(player_bullets_, enemies_, [&](const Mover& bullet) { return index_.find(bullet); });
        advance(enemy_bullets_, players_, [&](const Mover& bullet) -> const Mover* {
            for (const Mover& player : players_) {
                if (touches(player, bullet, baseline::player_radius)) return &player;
            }
            return nullptr;
        });
        return hits_.size();
    }

private:
    std::vector<Mover> targets(std::size_t count) {
        std::vector<Mover> made(count);
        for (Mover& target : made) target = spawner_.target();
        return made;
    }

    template <class Find>
    void advance(std::vector<baseline::Bullet>& bullets, const std::vector<Mover>& targets, Find find) {
        for (std::size_t index = 0; index < bullets.size();) {
            Mover& at = bullets[index].at;
            at.x += at.vx;
            at.y += at.vy;
            const bool outside = !screen.contains({at.x, at.y});
            const Mover* const target = outside ? nullptr : find(at);
            if (target)
                hits_.push_back({bullets[index].id, static_cast<std::uint32_t>(target - targets.data())});
            if (outside || target) {
                bullets[index] = bullets.back();
                bullets.pop_back();
            } else {
                ++index;
            }
        }
    }

    baseline::Workload workload_;
    baseline::Spawner spawner_;
    std::uint32_t next_id_ = 0;
    std::vector<Mover> enemies_, players_;
    Index index_;
    std::vector<baseline::Bullet> player_bullets_, enemy_bullets_;
    std::vector<baseline::Hit> hits_;
};

}  // namespace

std::unique_ptr<Benchmark> make_loop(baseline::Workload workload) {
    return std::make_unique<Loop>(workload);
}

std::unique_ptr<Benchmark> make_chipmunk(baseline::Workload workload) {
    return std::make_unique<Indexed<ChipmunkHash>>(workload);
}

std::unique_ptr<Benchmark> make_box2d(baseline::Workload workload) {
    return std::make_unique<Indexed<Box2dTree>>(workload);
}

}  // namespace bench
