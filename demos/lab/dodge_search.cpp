// The search runs a copy of the scene ahead to forecast where the bullets will be, plans the widest route
// between them, and flies that route in another copy. Aimed shots make the second copy diverge from the
// forecast, and the search then plans again from there. At a dead end it backtracks, further each time, and
// looks further ahead. If the same bullets stop it twice, it also plans on a finer grid.

#include "dodge_search.hpp"

#include <algorithm>
#include <set>

#include <shmup/timeline/replay.hpp>

#include "route_map.hpp"

namespace lab {
namespace {

using namespace shmup;

constexpr int default_lookahead = 120;  ///< In ticks.
/// A route's last ticks are never flown, because they were planned without knowing what follows.
constexpr int unflown_ticks = 60;
/// How long a route is still followed after the bullets have diverged from the forecast.
constexpr int stale_ticks = 16;
constexpr int ticks_per_save = 120;
/// Beyond this many, the oldest saved scene but the start is dropped, so that a long search takes no more
/// memory.
constexpr std::size_t max_saves = 10;
/// The search gives up after this many dead ends in a row that get no further than the best path so far.
constexpr int max_dead_ends = 16;
/// A dead end counts this many times if its bullets are exactly as they were before, since no other approach
/// will change them.
constexpr int fixed_dead_end_weight = 4;

Input steering(const PatternScene& scene, Vektor2D goal) {
    return Input().set_stick((goal - scene.ship().position) / scene.options().ship_speed);
}

std::uint64_t hash_of_hazards(const std::vector<Hazard>& hazards) {
    return hash_of_bytes({reinterpret_cast<const char*>(hazards.data()), hazards.size() * sizeof(Hazard)});
}

class Search {
public:
    Search(const PatternScene& start, std::int64_t ticks)
        : goal_(ticks), scene_(start), trial_(start), saves_{start} {}

    bool found() const { return scene_.tick() >= goal_ || scene_.finished(); }
    bool stuck() const { return dead_ends_ > max_dead_ends; }
    std::int64_t tick() const { return scene_.tick(); }
    const std::vector<Input>& longest() const {
        return inputs_.size() >= best_.size() || found() ? inputs_ : best_;
    }

    void advance() {
        const bool sees_end = forecast();
        route_ = map_.best_route(home_);
        const bool lasts = route_.size() == forecast_.size();
        const Trial trial = try_route();

        std::size_t trusted = route_.size();
        if (lasts && !sees_end) trusted -= std::min<std::size_t>(unflown_ticks, trusted / 2);
        if (trial.diverged) trusted = std::min(trusted, *trial.diverged + (trial.hit ? 1 : stale_ticks));
        if (trial.hit) trusted = std::min(trusted, *trial.hit);
        fly(trusted);
        // A forecast says nothing about the ticks after the bullets diverged from it.
        const bool misled = trial.diverged && *trial.diverged < trusted;
        if (!found() && !misled && (!lasts || trial.hit)) backtrack();
    }

private:
    /// How many ticks of a route went by before the bullets diverged from the forecast, and before the ship
    /// was hit.
    struct Trial {
        std::optional<std::size_t> diverged{};
        std::optional<std::size_t> hit{};
    };

    /// Each fine search after the first is at a lower speed, which fits through narrower gaps.
    void start_map() {
        const bool fine = dead_end_repeats_ && tick() <= dead_end_tick_;
        const float full = scene_.options().ship_speed;
        const float lowered = fine_searches_ == 2 ? full / 2 : std::min(full / 4, 4.0F);
        map_.start(scene_, fine && fine_searches_ > 1 ? std::min(full, std::max(lowered, 2.0F)) : full, fine);
    }

    /// Forecasts the hazards, assuming that the ship follows the rest of its last route. Returns whether the
    /// forecast reached the end.
    bool forecast() {
        start_map();
        forecast_.clear();
        trial_ = scene_;
        const std::int64_t wanted =
            std::max<std::int64_t>(default_lookahead, dead_end_tick_ + unflown_ticks - tick());
        const std::int64_t end = std::min(goal_, tick() + std::min<std::int64_t>(wanted, map_.max_ticks()));
        while (trial_.tick() < end && !trial_.finished()) {
            trial_.step(
                steering(trial_, forecast_.size() < route_.size() ? route_[forecast_.size()] : home_));
            read_hazards(trial_, hazards_);
            map_.add_tick(hazards_);
            forecast_.push_back(hash_of_hazards(hazards_));
        }
        return trial_.tick() == goal_ || trial_.finished();
    }

    Trial try_route() {
        Trial trial;
        trial_ = scene_;
        for (std::size_t index = 0; index < route_.size() && !trial.hit; ++index) {
            if (trial.diverged && index >= *trial.diverged + stale_ticks) break;
            trial_.step(steering(trial_, route_[index]));
            read_hazards(trial_, hazards_);
            if (!trial.diverged && hash_of_hazards(hazards_) != forecast_[index]) trial.diverged = index;
            if (trial_.hit()) trial.hit = index;
        }
        return trial;
    }

    void fly(std::size_t ticks) {
        for (std::size_t index = 0; index < ticks; ++index) {
            inputs_.push_back(steering(scene_, route_[index]));
            scene_.step(inputs_.back());
            if (tick() % ticks_per_save == 0) saves_.push_back(scene_);
            if (saves_.size() > max_saves) saves_.erase(saves_.begin() + 1);
        }
        route_.erase(route_.begin(), route_.begin() + static_cast<std::ptrdiff_t>(ticks));
        if (tick() > dead_end_tick_ + unflown_ticks) home_ = PatternScene::ship_start;
    }

    void backtrack() {
        if (inputs_.size() > best_.size()) {
            best_ = inputs_;
            dead_ends_ = 0;
            fine_searches_ = 0;
        }
        trial_ = scene_;
        trial_.step({});
        read_hazards(trial_, hazards_);
        const std::uint64_t met = hash_of_hazards(hazards_);
        dead_end_repeats_ = !dead_end_hazards_.insert(met).second;
        dead_ends_ += dead_end_repeats_ ? fixed_dead_end_weight : 1;
        fine_searches_ += dead_end_repeats_ ? 1 : 0;
        dead_end_tick_ = tick();
        start_map();
        const int retreat = default_lookahead << std::min((dead_ends_ + 1) / 2, 4);
        const std::int64_t from =
            std::max<std::int64_t>(0, tick() - std::min(retreat, map_.max_ticks() - unflown_ticks));
        while (saves_.back().tick() > from) saves_.pop_back();
        scene_ = saves_.back();
        inputs_.resize(static_cast<std::size_t>(from));
        while (tick() < from) scene_.step(inputs_[static_cast<std::size_t>(tick())]);
        route_.clear();
        // Resting somewhere else draws aimed shots away from the dead end.
        home_ = dead_ends_ == 1 ? PatternScene::ship_start : random_.point_in(scene_.ship_bounds());
    }

    std::int64_t goal_;
    PatternScene scene_;  ///< The scene after all of `inputs_`.
    PatternScene trial_;
    std::vector<PatternScene> saves_;
    std::vector<Input> inputs_;
    std::vector<Input> best_;
    RouteMap map_;
    std::vector<Hazard> hazards_;
    std::vector<std::uint64_t> forecast_;
    std::vector<Vektor2D> route_;
    Vektor2D home_ = PatternScene::ship_start;
    Random random_{1};
    std::int64_t dead_end_tick_ = 0;  ///< The tick of the last dead end.
    bool dead_end_repeats_ = false;
    std::set<std::uint64_t> dead_end_hazards_;
    int dead_ends_ = 0;
    int fine_searches_ = 0;
};

}  // namespace

DodgePath follow(PatternScene scene, std::vector<Input> inputs) {
    DodgePath dodge_path{.inputs = std::move(inputs), .places = {scene.ship().position}};
    std::vector<Hazard> hazards;
    for (const Input input : dodge_path.inputs) {
        scene.step(input);
        dodge_path.places.push_back(scene.ship().position);
        scene.collect_faults(dodge_path.faults);
        read_hazards(scene, hazards);
        const float gap = gap_to(scene, hazards);
        if (!hazards.empty() && (!dodge_path.narrowest || gap < dodge_path.narrowest->width)) {
            dodge_path.narrowest = Gap{gap, scene.tick(), scene.ship().position};
        }
    }
    return dodge_path;
}

std::optional<DodgeResult> find_dodge_path(const PatternScene& start, std::int64_t ticks, Progress progress) {
    Search search(start, ticks);
    while (!search.found() && !search.stuck()) {
        if (progress && !progress(search.tick(), std::ssize(search.longest()))) return std::nullopt;
        search.advance();
    }
    return DodgeResult{search.found(), follow(start, search.longest())};
}

}  // namespace lab
