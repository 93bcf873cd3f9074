// The search runs a copy of the scene ahead to see where the bullets will be, plans the widest route
// between them, and flies that route in another copy. Aimed shots make the two copies part; it then plans
// again from there. At a dead end it goes back, further each time, and looks further ahead; and if the same
// bullets stop it twice, it looks closer too.

#include "way.hpp"

#include <algorithm>
#include <set>

#include "route_map.hpp"

namespace lab {
namespace {

using namespace shmup;

constexpr int usual_foresight = 120;  ///< Ticks.
/// A route's last ticks are never flown: they know nothing of what follows.
constexpr int blind_ticks = 60;
/// How long a route is still followed once the bullets have parted from the forecast.
constexpr int stale_ticks = 16;
constexpr int ticks_per_save = 120;
/// Dead ends in a row, none further than the best so far, before it gives up.
constexpr int patience = 16;
/// What one counts for if the bullets there are as they were the last time: no other approach changes them.
constexpr int fixed_dead_end_weight = 4;

Input steering(const PatternScene& scene, Vektor2D goal) {
    return Input().set_stick((goal - scene.ship().position) / scene.options().ship_speed);
}

std::uint64_t fingerprint(const std::vector<Hazard>& hazards) {
    return hash_of_bytes({reinterpret_cast<const char*>(hazards.data()), hazards.size() * sizeof(Hazard)});
}

class Search {
public:
    Search(const PatternScene& start, std::int64_t ticks)
        : goal_(ticks), scene_(start), trial_(start), saves_{start} {}

    bool through() const { return scene_.tick() >= goal_ || scene_.spent(); }
    bool stuck() const { return dead_ends_ > patience; }
    std::int64_t tick() const { return scene_.tick(); }
    const std::vector<Input>& longest() const {
        return inputs_.size() >= best_.size() || through() ? inputs_ : best_;
    }

    void advance() {
        const bool sees_end = forecast();
        route_ = map_.best_route(home_);
        const bool lasts = route_.size() == forecast_.size();
        const Trial trial = try_route();

        std::size_t trusted = route_.size();
        if (lasts && !sees_end) trusted -= std::min<std::size_t>(blind_ticks, trusted / 2);
        if (trial.parted) trusted = std::min(trusted, *trial.parted + (trial.hit ? 1 : stale_ticks));
        if (trial.hit) trusted = std::min(trusted, *trial.hit);
        fly(trusted);
        // What a forecast foresaw after the bullets parted from it proves nothing.
        const bool misled = trial.parted && *trial.parted < trusted;
        if (!through() && !misled && (!lasts || trial.hit)) go_back();
    }

private:
    /// Counts of the ticks that went by first.
    struct Trial {
        std::optional<std::size_t> parted{};
        std::optional<std::size_t> hit{};
    };

    /// Each closer look after the first is at a lower speed, which fits through narrower gaps.
    void start_map() {
        const bool closely = fixed_danger_ && tick() <= danger_;
        const float full = scene_.options().ship_speed;
        const float lowered = close_looks_ == 2 ? full / 2 : std::min(full / 4, 4.0F);
        map_.start(scene_, closely && close_looks_ > 1 ? std::min(full, std::max(lowered, 2.0F)) : full,
                   closely);
    }

    /// Guesses that the ship keeps to what is left of its last route. Returns whether it saw to the end.
    bool forecast() {
        start_map();
        forecast_.clear();
        trial_ = scene_;
        const std::int64_t wanted = std::max<std::int64_t>(usual_foresight, danger_ + blind_ticks - tick());
        const std::int64_t end = std::min(goal_, tick() + std::min<std::int64_t>(wanted, map_.max_ticks()));
        while (trial_.tick() < end && !trial_.spent()) {
            trial_.step(
                steering(trial_, forecast_.size() < route_.size() ? route_[forecast_.size()] : home_));
            read_hazards(trial_, hazards_);
            map_.add_tick(hazards_);
            forecast_.push_back(fingerprint(hazards_));
        }
        return trial_.tick() == goal_ || trial_.spent();
    }

    Trial try_route() {
        Trial trial;
        trial_ = scene_;
        for (std::size_t index = 0; index < route_.size() && !trial.hit; ++index) {
            if (trial.parted && index >= *trial.parted + stale_ticks) break;
            trial_.step(steering(trial_, route_[index]));
            read_hazards(trial_, hazards_);
            if (!trial.parted && fingerprint(hazards_) != forecast_[index]) trial.parted = index;
            if (trial_.hit()) trial.hit = index;
        }
        return trial;
    }

    void fly(std::size_t ticks) {
        for (std::size_t index = 0; index < ticks; ++index) {
            inputs_.push_back(steering(scene_, route_[index]));
            scene_.step(inputs_.back());
            if (tick() % ticks_per_save == 0) saves_.push_back(scene_);
        }
        route_.erase(route_.begin(), route_.begin() + static_cast<std::ptrdiff_t>(ticks));
        if (tick() > danger_ + blind_ticks) home_ = PatternScene::ship_start;
    }

    void go_back() {
        if (inputs_.size() > best_.size()) {
            best_ = inputs_;
            dead_ends_ = 0;
            close_looks_ = 0;
        }
        trial_ = scene_;
        trial_.step({});
        read_hazards(trial_, hazards_);
        const std::uint64_t met = fingerprint(hazards_);
        fixed_danger_ = !dead_end_hazards_.insert(met).second;
        dead_ends_ += fixed_danger_ ? fixed_dead_end_weight : 1;
        close_looks_ += fixed_danger_ ? 1 : 0;
        danger_ = tick();
        start_map();
        const int retreat = usual_foresight << std::min((dead_ends_ + 1) / 2, 4);
        const std::int64_t from =
            std::max<std::int64_t>(0, tick() - std::min(retreat, map_.max_ticks() - blind_ticks));
        saves_.erase(saves_.begin() + from / ticks_per_save + 1, saves_.end());
        scene_ = saves_.back();
        inputs_.resize(from);
        while (tick() < from) scene_.step(inputs_[tick()]);
        route_.clear();
        // Another haunt draws aimed shots elsewhere.
        home_ = dead_ends_ == 1 ? PatternScene::ship_start : random_.point_in(scene_.ship_room());
    }

    std::int64_t goal_;
    PatternScene scene_;  ///< After `inputs_`.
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
    std::int64_t danger_ = 0;  ///< The tick of the last dead end.
    bool fixed_danger_ = false;
    std::set<std::uint64_t> dead_end_hazards_;
    int dead_ends_ = 0;
    int close_looks_ = 0;
};

}  // namespace

Way follow(PatternScene scene, std::vector<Input> inputs) {
    Way way{.inputs = std::move(inputs), .places = {scene.ship().position}};
    std::vector<Hazard> hazards;
    for (const Input input : way.inputs) {
        scene.step(input);
        way.places.push_back(scene.ship().position);
        scene.note_faults(way.faults);
        read_hazards(scene, hazards);
        const float gap = gap_to(scene, hazards);
        if (!hazards.empty() && (!way.narrowest || gap < way.narrowest->width)) {
            way.narrowest = Gap{gap, scene.tick(), scene.ship().position};
        }
    }
    return way;
}

std::optional<Finding> find_way(const PatternScene& start, std::int64_t ticks, Progress progress) {
    Search search(start, ticks);
    while (!search.through() && !search.stuck()) {
        if (progress && !progress(search.tick(), std::ssize(search.longest()))) return std::nullopt;
        search.advance();
    }
    return Finding{search.through(), follow(start, search.longest())};
}

Replay replay_of(const Way& way, const Pattern& pattern, const SceneOptions& options) {
    PatternScene scene(pattern, options);
    Replay replay(header_of(pattern, options), scene);
    for (const Input input : way.inputs) {
        scene.step(input);
        replay.record(input, scene);
    }
    replay.finish(scene);
    return replay;
}

}  // namespace lab
