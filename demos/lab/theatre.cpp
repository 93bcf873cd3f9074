#include "theatre.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace lab {

using namespace shmup;

Theatre::Theatre(PatternSource source, Pattern pattern, const SceneOptions& options)
    : source_(std::move(source)),
      pattern_(std::move(pattern)),
      scene_(pattern_, options),
      rewind_(scene_),
      tried_hashes_(pattern_.file_hashes) {}

void Theatre::step(std::optional<Vektor2D> pointer) {
    const auto now = static_cast<std::size_t>(tick());
    if (inputs_.size() <= now) inputs_.resize(now + 1);
    if (pointer && !way_ && inputs_[now] != PatternScene::pointing_at(*pointer)) {
        inputs_.resize(now + 1);
        inputs_[now] = PatternScene::pointing_at(*pointer);
        readings_.resize(now);
    }

    const auto start = std::chrono::steady_clock::now();
    scene_.step(inputs_[now]);
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    step_seconds_.push_back(took.count());
    if (step_seconds_.size() > ticks_per_second) step_seconds_.pop_front();

    rewind_.record({&inputs_[now], 1}, scene_);
    scene_.note_faults(faults_);
    for (const auto& volley : scene_.world().events().volleys) {
        if (std::find(looks_.begin(), looks_.end(), volley.look) == looks_.end())
            looks_.push_back(volley.look);
    }
    if (readings_.size() == now) {
        readings_.push_back({static_cast<int>(scene_.world().projectiles().bullet_count()), scene_.hit()});
    }
}

void Theatre::seek(std::int64_t goal) {
    if (goal < rewind_.earliest_tick()) {
        restart(scene_.options());
    } else if (goal < tick()) {
        rewind_.seek(scene_, goal);
    }
    while (tick() < goal) step();
}

void Theatre::set_options(const SceneOptions& options) {
    const std::int64_t goal = tick();
    restart(options);
    faults_.clear();
    readings_.clear();
    if (way_) way_ = follow(scene_, std::move(way_->inputs));
    seek(goal);
}

void Theatre::set_way(std::optional<std::vector<Input>> inputs) {
    way_.reset();
    if (!inputs) return;
    inputs_ = *inputs;
    way_ = Way{.inputs = std::move(*inputs)};
    set_options(scene_.options());
}

bool Theatre::watch_files() {
    const auto before = std::exchange(seen_hashes_, hash_files(source_));
    if (seen_hashes_ != before || seen_hashes_ == tried_hashes_) return false;
    tried_hashes_ = seen_hashes_;
    Result<Pattern> pattern = read_pattern(source_);
    if (!pattern) {
        error_ = pattern.error();
        return true;
    }
    error_.reset();
    pattern_ = std::move(*pattern);
    set_options(scene_.options());
    return true;
}

double Theatre::seconds_per_tick() const {
    std::vector<double> seconds(step_seconds_.begin(), step_seconds_.end());
    std::sort(seconds.begin(), seconds.end());
    return seconds.empty() ? 0 : seconds[seconds.size() / 2];
}

void Theatre::restart(const SceneOptions& options) {
    scene_ = PatternScene(pattern_, options);
    rewind_ = Rewind(scene_);
}

}  // namespace lab
