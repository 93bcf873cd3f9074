#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace shmup {

class App;

template <class Context>
class SceneStack;

/// One screen of a game. `Context` is what its screens share: the `App`, or a struct of yours that has it.
template <class Context = App>
class Scene {
public:
    using Stack = SceneStack<Context>;

    virtual ~Scene() = default;

    /// Called whenever it has become the top scene: when new, and when those above it have gone.
    virtual void enter(Context& /*context*/) {}
    /// Called once a tick, for the top scene only.
    virtual void input(Context& /*context*/, Stack& /*scenes*/) {}
    /// Called after `input`, unless that changed the stack.
    virtual void update(Context& /*context*/, Stack& /*scenes*/) {}
    /// Called once a frame, while the scene is visible.
    virtual void draw(Context& /*context*/) {}
    /// Whether the scene below is drawn first, as under a pause menu.
    virtual bool see_through() const { return false; }
};

/// The screens of a game, of which the top one runs:
///
///     SceneStack scenes;
///     scenes.push<Title>();
///     while (!scenes.empty() && app.next_frame()) {
///         while (app.next_tick()) scenes.step(app);
///         scenes.draw(app);
///     }
///
/// A scene may remove itself and go on using its members: it lives until the `step` ends.
template <class Context = App>
class SceneStack {
public:
    /// The reference lasts as long as the scene.
    template <class NewScene, class... Arguments>
    NewScene& push(Arguments&&... arguments) {
        auto scene = std::make_unique<NewScene>(std::forward<Arguments>(arguments)...);
        NewScene& pushed = *scene;
        scenes_.push_back(std::move(scene));
        changed_ = true;
        return pushed;
    }

    /// Puts a new scene in the top one's place.
    template <class NewScene, class... Arguments>
    NewScene& replace(Arguments&&... arguments) {
        pop();
        return push<NewScene>(std::forward<Arguments>(arguments)...);
    }

    /// Does nothing to an empty stack.
    void pop() {
        if (empty()) return;
        removed_.push_back(std::move(scenes_.back()));
        scenes_.pop_back();
        changed_ = true;
    }

    void clear() {
        while (!empty()) pop();
    }

    bool empty() const { return scenes_.empty(); }
    std::size_t size() const { return scenes_.size(); }

    /// Runs one tick. A scene that comes to the top gets its first input on the next, so no key acts twice.
    void step(Context& context) {
        apply_changes(context);
        if (empty()) return;
        Scene<Context>& top = *scenes_.back();
        top.input(context, *this);
        if (!changed_) top.update(context, *this);
        apply_changes(context);
    }

    /// Draws the top scene, after those that show through it.
    void draw(Context& context) {
        apply_changes(context);
        if (empty()) return;
        std::size_t lowest = size() - 1;
        while (lowest > 0 && scenes_[lowest]->see_through()) --lowest;
        for (std::size_t index = lowest; index < size(); ++index) scenes_[index]->draw(context);
    }

private:
    void apply_changes(Context& context) {
        removed_.clear();
        if (std::exchange(changed_, false) && !empty()) scenes_.back()->enter(context);
    }

    std::vector<std::unique_ptr<Scene<Context>>> scenes_;
    std::vector<std::unique_ptr<Scene<Context>>> removed_;
    bool changed_ = false;
};

}  // namespace shmup
