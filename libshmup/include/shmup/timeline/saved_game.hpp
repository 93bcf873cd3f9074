#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include <shmup/base/field_access.hpp>
#include <shmup/timeline/replay_header.hpp>

namespace shmup {

/// `parse_saved_game` refuses a larger file.
inline constexpr std::size_t max_saved_game_bytes = std::size_t{64} << 20;

/// A game, or any other state that lists its fields, in a form that another process, platform or release can
/// load. It holds fields by their names. Scripts, terrains and catalogues are only named, by their hashes.
class SavedGame {
public:
    /// `header` says what the game is and how it was set up, and `tick` how far it has been played.
    template <class Game>
    explicit SavedGame(const Game& game, ReplayHeader header = {}, std::int64_t tick = 0)
        : header_(std::move(header)),
          tick_(tick),
          fields_(detail::write_archive([&](StateFields& field) { list(field, game); })) {}

    /// Makes `game` what the saved one was, or returns why not and leaves it untouched. It keeps its
    /// capacities, and the members that it does not list. `present` must have the same name and assets as
    /// `header()`.
    ///
    /// The scripts, terrains and catalogues that the save names are looked for in `game`, and then in
    /// `assets`: any values that hold some, such as a `Script`, an `ActorSpec` or a vector of every room's
    /// `Terrain`.
    template <class Game, class... Assets>
    Result<void> restore(Game& game, const ReplayHeader& present = {}, const Assets&... assets) const {
        Game loaded = game;
        const auto offer = [&](StateFields& field) {
            list(field, game);
            (list(field, assets), ...);
        };
        Result<void> result = read(present, offer, [&](StateFields& field) { list(field, loaded); });
        if (result) game = std::move(loaded);
        return result;
    }

    const ReplayHeader& header() const { return header_; }
    std::int64_t tick() const { return tick_; }

    bool operator==(const SavedGame& other) const {
        return header_ == other.header_ && tick_ == other.tick_ && fields_ == other.fields_;
    }

    /// The contents of a saved game's file. Call it without `shmup::`: it is a hidden friend, so that
    /// `load_replay(path).map(to_bytes)` names only one function.
    friend std::string to_bytes(const SavedGame& saved) { return saved.encode(); }

private:
    friend Result<SavedGame> parse_saved_game(std::string_view bytes, std::string_view file);

    SavedGame() = default;

    template <class State>
    static void list(StateFields& field, const State& state) {
        static_assert(detail::writable<State>,
                      "to be saved, this type needs `void fields(StateFields& field)`, which is not const: "
                      "list the same members there as in `fields(Fields&) const`");
        if constexpr (detail::writable<State>) field("", const_cast<State&>(state));
    }

    std::string encode() const;
    Result<void> read(const ReplayHeader& present, FunctionRef<void(StateFields&)> offer,
                      FunctionRef<void(StateFields&)> load) const;

    ReplayHeader header_;
    std::int64_t tick_ = 0;
    std::string fields_;
    std::string file_;  ///< For errors.
};

/// Refuses bytes that are cut, damaged, too many or of a later format. Its errors name `file`, and so do
/// those of `restore`.
Result<SavedGame> parse_saved_game(std::string_view bytes, std::string_view file = {});

}  // namespace shmup
