#include "projectiles/simd/instance_kernel.hpp"

// The SIMD loop of `read_bullet_instances`. Bullets that were fired together lie together, so most vectors
// share one picture, which one comparison confirms. The others look theirs up lane by lane.

// Highway compiles this file once for each instruction set: see `shmup_compile_with_highway`.
#include "projectiles/simd/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace shmup::detail::HWY_NAMESPACE {

struct PictureLanes {
    UintVec number;
    FloatVec reach, lag;
};

HWY_INLINE LaneMask lanes_without(UintVec flags, PackedFlags any_of) {
    return hn::RebindMask(FloatTag(), hn::And(flags, uints(any_of)) == uints(0));
}

HWY_INLINE LaneMask lanes_that_fit(const CachedPicture& picture, UintVec flags, UintVec expiry) {
    // Both sides of the range are below 2^31, so the sign of a difference tells which is larger.
    const UintVec later = expiry - uints(picture.first_expiry);
    const LaneMask out_of_range = signs_of(hn::Or(later, uints(picture.later_expiries) - later));
    return hn::AndNot(out_of_range,
                      hn::RebindMask(FloatTag(), hn::And(flags, uints(look_flags)) == uints(picture.look)));
}

// Returns false if a bullet's picture is not cached.
HWY_INLINE bool look_up_lanes(const ColumnPointers& columns, Row row, PictureCache& cache,
                              PictureLanes& found) {
    std::array<std::uint32_t, lanes> number{};
    std::array<float, lanes> reach{}, lag{};
    for (Row lane = 0; lane < lanes; ++lane) {
        const PackedFlags flags = columns.flags[row + lane];
        const CachedPicture& picture = cache[flags];
        if (!picture.fits(flags, columns.expiry[row + lane]) && (flags & (flag::gone | flag::laser)) == 0)
            return false;
        number[lane] = picture.number;
        reach[lane] = picture.reach;
        lag[lane] = picture.lag;
    }
    found = {hn::LoadU(UintTag(), number.data()), hn::LoadU(FloatTag(), reach.data()),
             hn::LoadU(FloatTag(), lag.data())};
    return true;
}

RowRange write_instances(const ColumnPointers& pointers, RowRange rows, const BulletCamera& shared_camera,
                         PictureCache& cache, BulletInstances& out) {
    // These are copies, so that the compiler knows that no store changes them.
    const ColumnPointers columns = pointers;
    const BulletCamera camera = shared_camera;
    const Vektor2D middle = camera.view.centre(), half_size = camera.view.half_size();
    std::size_t count = out.count;
    Row row = rows.first;
    for (; row + lanes <= rows.end; row += lanes) {
        const UintVec flags = hn::Load(UintTag(), columns.flags + row);
        const FloatVec vx = hn::Load(FloatTag(), columns.vx + row),
                       vy = hn::Load(FloatTag(), columns.vy + row);
        const LaneMask bullets = lanes_without(flags, flag::gone | flag::laser);
        const LaneMask plain =
            hn::And(lanes_without(flags, flag::displaced), hn::Abs(vx) + hn::Abs(vy) > floats(0));
        if (!hn::AllFalse(FloatTag(), hn::AndNot(plain, bullets))) break;

        const CachedPicture& first = cache[columns.flags[row]];
        PictureLanes picture{uints(first.number), floats(first.reach), floats(first.lag)};
        const LaneMask fit = lanes_that_fit(first, flags, hn::Load(UintTag(), columns.expiry + row));
        if (!hn::AllFalse(FloatTag(), hn::AndNot(fit, bullets)) &&
            !look_up_lanes(columns, row, cache, picture))
            break;

        const FloatVec x =
            floats(camera.origin.x) + floats(camera.scale) * (hn::Load(FloatTag(), columns.x + row) -
                                                              picture.lag * vx - floats(camera.centre.x));
        const FloatVec y =
            floats(camera.origin.y) + floats(camera.scale) * (hn::Load(FloatTag(), columns.y + row) -
                                                              picture.lag * vy - floats(camera.centre.y));
        const LaneMask shown =
            hn::And(bullets, hn::And(hn::Abs(x - floats(middle.x)) - floats(half_size.x) <= picture.reach,
                                     hn::Abs(y - floats(middle.y)) - floats(half_size.y) <= picture.reach));
        store_chosen(as_uints(x), shown, out.x.data() + count);
        store_chosen(as_uints(y), shown, out.y.data() + count);
        store_chosen(as_uints(vx), shown, out.direction_x.data() + count);
        store_chosen(as_uints(vy), shown, out.direction_y.data() + count);
        store_chosen(picture.number, shown, out.picture.data() + count);
        count += hn::CountTrue(FloatTag(), shown);
    }
    out.count = count;
    return {row, std::min(row + lanes, rows.end)};
}

}  // namespace shmup::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace shmup::detail {

HWY_EXPORT(write_instances);

RowRange write_instances(const ColumnPointers& columns, RowRange rows, const BulletCamera& camera,
                         PictureCache& cache, BulletInstances& out) {
    return HWY_DYNAMIC_DISPATCH(write_instances)(columns, rows, camera, cache, out);
}

}  // namespace shmup::detail
#endif
