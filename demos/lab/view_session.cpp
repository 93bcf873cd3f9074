#include "view_session.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace lab {

using namespace shmup;

Result<ViewSession> ViewSession::open(const PatternSource& source, const SceneOptions& options,
                                      HotReload reload) {
    std::optional<Pattern> pattern = reload.poll([&] { return read_pattern(source); });
    if (!pattern) return failure(*reload.error());
    ViewSession session(std::move(*pattern), options);
    session.source_ = source;
    session.reload_ = std::move(reload);
    return session;
}

ViewSession::ViewSession(Pattern pattern, const SceneOptions& options, const RewindOptions& rewind)
    : pattern_(std::move(pattern)),
      scene_(pattern_, options),
      rewind_options_(rewind),
      rewind_(scene_, rewind) {}

void ViewSession::step(std::optional<Vektor2D> pointer) {
    const auto now = static_cast<std::size_t>(tick());
    if (inputs_.size() <= now) inputs_.resize(now + 1);
    if (pointer && !dodge_path_ && inputs_[now] != PatternScene::pointing_at(*pointer)) {
        inputs_.resize(now + 1);
        inputs_[now] = PatternScene::pointing_at(*pointer);
        stats_.resize(now);
    }

    const auto start = std::chrono::steady_clock::now();
    scene_.step(inputs_[now]);
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    step_seconds_.push_back(took.count());
    if (step_seconds_.size() > ticks_per_second) step_seconds_.pop_front();

    rewind_.record({&inputs_[now], 1}, scene_);
    scene_.collect_faults(faults_);
    for (const auto& volley : scene_.world().events().volleys) {
        if (std::find(looks_.begin(), looks_.end(), volley.look) == looks_.end())
            looks_.push_back(volley.look);
    }
    if (stats_.size() == now) {
        stats_.push_back({static_cast<int>(scene_.world().projectiles().bullet_count()), scene_.hit()});
    }
}

void ViewSession::seek(std::int64_t goal) {
    if (goal < rewind_.earliest_tick()) {
        restart(scene_.options());
    } else if (goal < tick()) {
        rewind_.seek(scene_, goal);
    }
    while (tick() < goal) step();
}

void ViewSession::set_pattern(Pattern pattern) {
    pattern_ = std::move(pattern);
    set_options(scene_.options());
}

void ViewSession::set_options(const SceneOptions& options) {
    const std::int64_t goal = tick();
    restart(options);
    faults_.clear();
    stats_.clear();
    if (dodge_path_) dodge_path_ = follow(scene_, std::move(dodge_path_->inputs));
    seek(goal);
}

void ViewSession::set_dodge_path(std::optional<std::vector<Input>> inputs) {
    dodge_path_.reset();
    if (!inputs) return;
    inputs_ = *inputs;
    dodge_path_ = DodgePath{.inputs = std::move(*inputs)};
    set_options(scene_.options());
}

bool ViewSession::reload_if_changed() {
    bool failed = false;
    std::optional<Pattern> pattern = reload_.poll([&] {
        Result<Pattern> read = read_pattern(source_);
        failed = !read;
        return read;
    });
    if (!pattern) return failed && error();
    set_pattern(std::move(*pattern));
    return true;
}

double ViewSession::seconds_per_tick() const {
    std::vector<double> seconds(step_seconds_.begin(), step_seconds_.end());
    std::sort(seconds.begin(), seconds.end());
    return seconds.empty() ? 0 : seconds[seconds.size() / 2];
}

void ViewSession::restart(const SceneOptions& options) {
    scene_ = PatternScene(pattern_, options);
    rewind_ = Rewind(scene_, rewind_options_);
}

}  // namespace lab
