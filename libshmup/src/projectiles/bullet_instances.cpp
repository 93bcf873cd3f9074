#include "projectiles/bullet_instances.hpp"

#include "projectiles/simd/instance_kernel.hpp"
#include "projectiles/system.hpp"

namespace shmup::detail {
namespace {

class InstanceReader {
public:
    InstanceReader(const ProjectileState& state, const BulletCamera& camera, PictureOfBullets picture_of,
                   AlterPicture alter)
        : state_(state),
          camera_(camera),
          picture_of_(picture_of),
          alter_(state.store.may_have_own_looks() || !state.delays.empty() ? alter : AlterPicture()) {}

    void read(RowRange rows, BulletInstances& out) {
        out.count = 0;
        while (rows.first < rows.end) {
            const RowRange left =
                alter_ ? rows : write_instances(state_.store.columns(), rows, camera_, cache_, out);
            for (Row row = left.first; row < left.end; ++row) read_row(row, out);
            rows.first = left.end;
        }
    }

private:
    void read_row(Row row, BulletInstances& out) {
        const BulletStore& store = state_.store;
        if (store.has(row, flag::gone | flag::laser)) return;
        CachedPicture& cached = cache_[store.flags(row)];
        if (!cached.fits(store.flags(row), store.expiry(row))) cached = ask_for_picture(row);
        const BulletPicture picture = own_picture(row, {cached.number, cached.reach});
        const Vektor2D position = store.position(row), velocity = store.velocity(row);
        const Vektor2D move =
            store.has(row, flag::displaced) ? position - store.behaviour(row).previous : velocity;
        const Vektor2D pixel =
            camera_.origin + camera_.scale * (position - cached.lag * move - camera_.centre);
        const Vektor2D outside = glm::abs(pixel - camera_.view.centre()) - camera_.view.half_size();
        if (!(outside.x <= picture.reach && outside.y <= picture.reach)) return;

        const Vektor2D direction = velocity == Vektor2D(0, 0) ? store.heading(row) : velocity;
        const std::size_t index = out.count++;
        out.x[index] = pixel.x;
        out.y[index] = pixel.y;
        out.direction_x[index] = direction.x;
        out.direction_y[index] = direction.y;
        out.picture[index] = picture.number;
    }

    BulletPicture own_picture(Row row, BulletPicture plain) const {
        if (!alter_) return plain;
        const BulletLabel& label = state_.store.metadata(row);
        const OwnLook own{label.tint, label.scale,
                          state_.age(row) == 0 ? state_.opacity(state_.store.id(row)) : 1};
        return own == OwnLook() ? plain : alter_(plain, own);
    }

    CachedPicture ask_for_picture(Row row) const {
        const int age = state_.age(row);
        const BulletPicture picture = picture_of_(state_.kind(row).kind, state_.store.faction(row), age);
        // A bullet of age 0 has not moved, so it shares an entry only with those spawned together with it.
        const int youngest = age == 0 ? 0 : std::max(picture.first_age, 1);
        const int oldest = age == 0 ? 0 : picture.last_age;
        return {.look = state_.store.flags(row) & look_flags,
                .first_expiry = state_.store.expiry(row) - static_cast<std::uint32_t>(oldest - age),
                .later_expiries = static_cast<std::uint32_t>(oldest - youngest),
                .number = picture.number,
                .reach = picture.reach,
                .lag = age == 0 || state_.is_frozen(row) ? 0 : camera_.lag};
    }

    const ProjectileState& state_;
    BulletCamera camera_;
    PictureOfBullets picture_of_;
    AlterPicture alter_;  ///< Empty if no bullet needs it. The vector loop knows nothing of it.
    PictureCache cache_;
};

}  // namespace

void read_bullet_instances(const Projectiles& projectiles, const BulletCamera& camera,
                           PictureOfBullets picture_of, FunctionRef<void(const BulletInstances&)> visit,
                           AlterPicture alter) {
    const ProjectileState& state = ProjectileAccess::state(projectiles);
    InstanceReader reader(state, camera, picture_of, alter);
    BulletInstances instances;
    for (Row row = 0; row < state.store.rows(); row += BulletInstances::capacity) {
        reader.read({row, std::min<Row>(row + BulletInstances::capacity, state.store.rows())}, instances);
        visit(instances);
    }
}

}  // namespace shmup::detail
