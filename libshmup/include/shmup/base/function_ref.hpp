#pragma once

#include <memory>
#include <type_traits>
#include <utility>

namespace shmup {

template <class Signature>
class FunctionRef;

/// A borrowed lambda or function object, for parameters: it must not outlive the call it is passed to.
/// The default one is false, and cannot be called.
template <class Returned, class... Arguments>
class FunctionRef<Returned(Arguments...)> {
    template <class Callable>
    static constexpr bool borrowable = !std::is_same_v<std::remove_cvref_t<Callable>, FunctionRef> &&
                                       std::is_invocable_r_v<Returned, Callable&, Arguments...>;

public:
    FunctionRef() = default;

    template <class Callable, std::enable_if_t<borrowable<Callable>, int> = 0>
    FunctionRef(Callable&& callable)  // NOLINT(bugprone-forwarding-reference-overload): constrained
        : callable_(const_cast<void*>(static_cast<const void*>(std::addressof(callable)))),
          call_([](void* held, Arguments... arguments) -> Returned {
              return (*static_cast<std::remove_reference_t<Callable>*>(held))(
                  std::forward<Arguments>(arguments)...);
          }) {}

    explicit operator bool() const { return call_ != nullptr; }
    Returned operator()(Arguments... arguments) const {
        return call_(callable_, std::forward<Arguments>(arguments)...);
    }

private:
    void* callable_ = nullptr;
    Returned (*call_)(void*, Arguments...) = nullptr;
};

}  // namespace shmup
