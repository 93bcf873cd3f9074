#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <vector>

#include <shmup/base/name.hpp>

namespace shmup {

/// A named sequence of a sprite's frames, such as "run" or "die".
struct SpriteClip {
    struct Frame {
        int frame = 0;  ///< Its number in the sprite.
        int ticks = 1;  ///< How long it shows. Less than 1 counts as 1.

        bool operator==(const Frame&) const = default;
        void fields(StateFields& field);
    };
    enum class Play : std::uint8_t {
        loop,
        once,       ///< It stays on its last frame.
        ping_pong,  ///< Forwards and back, without showing either end twice: 0 1 2 1 0 1.
    };

    Name name{};
    std::vector<Frame> frames{};
    Play play = Play::loop;

    /// The ticks of one round. For ping-pong, that is there and back.
    std::int64_t length() const;
    /// The frame that shows after that many ticks, or 0 if it has none.
    int frame_at(std::int64_t age) const;

    bool operator==(const SpriteClip&) const = default;
    void fields(StateFields& field);
};

/// An actor's clips, which never change. Making them allocates, and copies share them.
class SpriteClips {
public:
    SpriteClips() = default;
    SpriteClips(std::vector<SpriteClip> clips);
    SpriteClips(std::initializer_list<SpriteClip> clips) : SpriteClips(std::vector(clips)) {}

    std::span<const SpriteClip> all() const;
    /// The first of that name, or null.
    const SpriteClip* find(Name name) const;

    bool operator==(const SpriteClips& other) const;
    void fields(StateFields& field);

private:
    struct Shared;
    std::shared_ptr<const Shared> shared_;  ///< Null if there are none.
};

/// The frames of its look that an actor shows, in a loop, while it plays no clip. With one frame, `first`
/// chooses which.
struct Animation {
    int frames = 1;
    int ticks_per_frame = 1;
    int first = 0;

    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }
};

}  // namespace shmup
