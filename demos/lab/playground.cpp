// The time of one tick is bounded by the fixed pools and by the scripts' own limits. What is left to bound is
// the number of ticks in one call. Going forward, the clock is read after each. Going back, `Rewind` repeats
// the ticks since its last save without a break, so that is used only where those ticks were quick; otherwise
// the pattern starts again and goes forward.

#include "playground.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace lab {
namespace {

using namespace shmup;

constexpr int ticks_between_saves = 60;
constexpr double longest_rewind = 0.1;  ///< In seconds.
constexpr double longest_rest = 1;      ///< In seconds.
constexpr std::ptrdiff_t ticks_to_be_slow = 5;
/// A full pool of the largest bullets stays below this, unless a pattern scales them up.
constexpr float most_overdraw = 40;
constexpr float least_overdraw = 3;
/// A tick, or the drawing of a frame, that takes longer than this many seconds is a stall.
constexpr double stall_seconds = 0.1;
constexpr int most_stalls = 3;
/// The side of the square that is drawn for the largest bullet, with its glow.
constexpr float drawn_bullet_size = 24;

bool is_overflow(const ScriptFault& fault) {
    return fault.cause == FaultCause::scripts_full || fault.cause == FaultCause::commands_full ||
           fault.cause == FaultCause::projectiles_full || fault.cause == FaultCause::actors_full ||
           fault.cause == FaultCause::too_much_work;
}

}  // namespace

Playground::Playground(Catalogue table, Clock clock)
    : table_(std::move(table)),
      clock_(std::move(clock)),
      session_(Pattern(), {.fixed_pools = true}, {.max_repeated_ticks = ticks_between_saves}),
      overdraw_limit_(most_overdraw) {}

bool Playground::set_text(std::string_view text) {
    Result<Pattern> pattern = pattern_of_text(text, table_);
    error_ = pattern ? std::nullopt : std::optional(pattern.error());
    if (!pattern) return false;
    go_back(0);
    session_.set_pattern(std::move(*pattern));
    overdraw_limit_ = most_overdraw;
    slow_drawings_ = 0;
    return true;
}

void Playground::set_chance(double rank, std::uint64_t seed) {
    SceneOptions options = session_.scene().options();
    if (options.rank == rank && options.seed == seed) return;
    options.rank = rank;
    options.seed = seed;
    go_back(0);
    session_.set_options(options);
}

void Playground::set_length(std::int64_t ticks) {
    length_ = std::clamp<std::int64_t>(ticks, 1, max_length);
    seek(goal_);
}

void Playground::seek(std::int64_t goal) {
    goal_ = std::clamp<std::int64_t>(goal, 0, length_);
}

void Playground::advance(int ticks, Vektor2D target) {
    const double start = clock_();
    slow_drawings_ = start - last_end_ > stall_seconds ? slow_drawings_ + 1 : 0;
    if (slow_drawings_ >= most_stalls && overdraw() > least_overdraw)
        overdraw_limit_ = std::clamp(overdraw() / 2, least_overdraw, overdraw_limit_);
    if (start >= resume_time_) play(ticks, target, start);

    // Resting as long as a long frame took leaves the page half of the time.
    last_end_ = clock_();
    const double took = last_end_ - start;
    if (took > 2 * frame_budget) resume_time_ = last_end_ + std::min(took, longest_rest);
}

void Playground::play(int ticks, Vektor2D target, double start) {
    if (goal_ < session_.tick()) go_back(goal_);
    do {
        if (stop_ != Stop::none) break;
        const bool finished = session_.tick() > 0 && session_.scene().finished();
        if (session_.tick() < goal_) {
            step({});
        } else if (--ticks < 0 || (finished && !session_.faults().empty())) {
            // A pattern that a fault has ended stays at its end, and any other starts again.
            break;
        } else if (finished || goal_ == length_) {
            go_back(goal_ = 0);
        } else {
            ++goal_;
            step(target);
        }
    } while (clock_() - start < frame_budget);
    if (stop_ != Stop::none) goal_ = session_.tick();
}

bool Playground::slow() const {
    return std::ssize(tick_seconds_) >= ticks_to_be_slow &&
           *std::min_element(tick_seconds_.end() - ticks_to_be_slow, tick_seconds_.end()) >
               1.0 / ticks_per_second;
}

/// About how many times over the shots cover the playfield.
float Playground::overdraw() const {
    constexpr float field_area = 4 * PatternScene::half_size.x * PatternScene::half_size.y;
    const Projectiles& projectiles = session_.scene().world().projectiles();
    float area = 0;
    projectiles.read_bullets([&](std::span<const BulletView> bullets) {
        for (const BulletView& bullet : bullets) {
            const float side = drawn_bullet_size * bullet.scale;
            area += std::min(side * side, field_area);
        }
    });
    projectiles.for_each_laser([&](const LaserView& laser) {
        area += std::min(2 * std::abs(laser.scale) * laser.laser.width * laser.laser.length, field_area);
    });
    return area / field_area;
}

void Playground::step(std::optional<Vektor2D> target) {
    const double start = clock_();
    session_.step(target);
    tick_seconds_.push_back(clock_() - start);
    const auto& faults = session_.scene().world().events().faults;
    const auto last_second =
        tick_seconds_.end() - std::min<std::ptrdiff_t>(std::ssize(tick_seconds_), ticks_per_second);
    const auto is_stall = [](double seconds) { return seconds > stall_seconds; };
    if (std::count_if(last_second, tick_seconds_.end(), is_stall) >= most_stalls) stop_ = Stop::stalls;
    if (std::any_of(faults.begin(), faults.end(), is_overflow)) stop_ = Stop::overflow;
}

/// Goes to that tick if it is quick to reach, and otherwise to the start.
void Playground::go_back(std::int64_t tick) {
    const auto end = tick_seconds_.begin() + static_cast<std::ptrdiff_t>(tick);
    const auto repeated = static_cast<std::ptrdiff_t>(std::min<std::int64_t>(tick, ticks_between_saves));
    const bool quick =
        tick >= session_.earliest_saved_tick() && std::accumulate(end - repeated, end, 0.0) < longest_rewind;
    session_.seek(quick ? tick : 0);
    tick_seconds_.resize(static_cast<std::size_t>(session_.tick()));
    stop_ = Stop::none;
}

}  // namespace lab
