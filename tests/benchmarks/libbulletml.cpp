#include <cmath>
#include <deque>
#include <filesystem>
#include <fstream>
#include <numbers>
#include <random>

// clang-format off: libBulletML's other headers need this one first.
#include <bulletml/bulletmlparser.h>
// clang-format on
#include <bulletml/bulletmlparser-tinyxml.h>
#include <bulletml/bulletmlrunner.h>

#include "benchmarks/scripts.hpp"

namespace bench {
namespace {

/// To be a fair peer, it takes a sine and a cosine only on the ticks when it turns.
class PeerBullet final : public BulletMLRunner {
public:
    PeerBullet(BulletMLParser& parser, const int& clock, double direction)
        : BulletMLRunner(&parser), clock_(clock) {
        doChangeDirection(direction);
    }

    void step() {
        run();
        x_ += east_ * speed_;
        y_ += north_ * speed_;
    }
    double distance() const { return std::hypot(x_, y_); }

    void doChangeDirection(double direction) override {
        direction_ = direction;
        const auto radians = static_cast<float>(direction * std::numbers::pi / 180);
        east_ = std::sin(radians);
        north_ = std::cos(radians);
    }
    void doChangeSpeed(double speed) override { speed_ = speed; }
    double getBulletDirection() override { return direction_; }
    double getBulletSpeed() override { return speed_; }
    int getTurn() override { return clock_; }

    double getAimDirection() override { return 180; }
    double getDefaultSpeed() override { return 1; }
    double getRank() override { return 0.5; }
    void createSimpleBullet(double /*direction*/, double /*speed*/) override {}
    void createBullet(BulletMLState* /*state*/, double /*direction*/, double /*speed*/) override {}
    void doVanish() override {}

private:
    const int& clock_;
    double x_ = 0, y_ = 0;
    double direction_ = 0, east_ = 0, north_ = 1;
    double speed_ = 1;
};

// libBulletML parses only files, so the text goes through a temporary one.
std::unique_ptr<BulletMLParser> parsed(std::string_view text) {
    const std::filesystem::path file =
        std::filesystem::temp_directory_path() / ("shmup-bench-" + std::to_string(std::random_device()()));
    std::ofstream(file) << text;
    auto parser = std::make_unique<BulletMLParserTinyXML>(file.c_str());
    parser->build();
    std::filesystem::remove(file);
    return parser;
}

class PeerBullets final : public Benchmark {
public:
    PeerBullets() {
        for (int group = 1; group <= script_period; ++group) {
            while (std::ssize(bullets_) < scripted_bullets * group / script_period) {
                bullets_.emplace_back(*parser_, clock_, static_cast<double>(bullets_.size() % 360));
            }
            tick();
        }
    }

    std::size_t tick() override {
        for (PeerBullet& bullet : bullets_) bullet.step();
        ++clock_;
        return static_cast<std::size_t>(bullets_.front().distance());
    }

private:
    std::unique_ptr<BulletMLParser> parser_ = parsed(weaving_bulletml);
    int clock_ = 1;
    std::deque<PeerBullet> bullets_;
};

}  // namespace

std::unique_ptr<Benchmark> make_libbulletml() {
    return std::make_unique<PeerBullets>();
}

}  // namespace bench
