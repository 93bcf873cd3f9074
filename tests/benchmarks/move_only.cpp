#include <hwy/aligned_allocator.h>

#include "benchmarks/bullet_benchmarks.hpp"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "benchmarks/move_only.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bench::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void add_to(float* positions, const float* velocities, std::size_t count) {
    const hn::ScalableTag<float> d;
    for (std::size_t index = 0; index + hn::Lanes(d) <= count; index += hn::Lanes(d)) {
        const auto sum = hn::Add(hn::Load(d, positions + index), hn::Load(d, velocities + index));
        hn::Store(sum, d, positions + index);
    }
}

}  // namespace bench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bench {

HWY_EXPORT(add_to);

namespace {

class MoveOnly final : public Benchmark {
public:
    explicit MoveOnly(std::size_t bullets)
        : count_(2 * bullets), numbers_(hwy::AllocateAligned<float>(2 * count_)) {
        std::fill_n(numbers_.get(), 2 * count_, 1.5F);
    }

    std::size_t tick() override {
        HWY_DYNAMIC_DISPATCH(add_to)(numbers_.get(), numbers_.get() + count_, count_);
        return 0;
    }

private:
    std::size_t count_;
    hwy::AlignedFreeUniquePtr<float[]> numbers_;
};

}  // namespace

std::unique_ptr<Benchmark> make_move_only(std::size_t bullets) {
    return std::make_unique<MoveOnly>(bullets);
}

}  // namespace bench
#endif
