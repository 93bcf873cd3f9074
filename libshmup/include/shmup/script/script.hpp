#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include <shmup/base/fields.hpp>
#include <shmup/base/name.hpp>

namespace shmup {

namespace detail {
struct Program;
struct ScriptAccess;
}  // namespace detail

/// A compiled move string, pattern or BulletML file: a cheap handle to constant code that its copies share.
/// The default one is empty.
///
/// Scripts compare and hash by their parsed source, together with the patterns and constants that they can
/// reach. Comments, layout, the file's name and the rest of the file do not count, so `find` and `text` may
/// give different answers for two equal scripts.
class Script {
public:
    Script() = default;

    explicit operator bool() const { return program_ != nullptr; }

    /// Returns another pattern of the same file or its imports, or an empty script if it has none of that
    /// name.
    Script find(Name pattern) const;
    /// The file name that errors and faults show. The view, like that from `text`, lasts as long as any copy
    /// of the script.
    std::string_view file() const;
    /// The path of every other file that was read to compile it, once each, in the order of reading. Watch
    /// them to reload the script, and hash them with a replay's assets.
    std::span<const std::string> imports() const;
    /// Returns the quoted text in this file that a script's value stands for. It is empty for an ordinary
    /// number.
    std::string_view text(double value) const;

    bool operator==(const Script& other) const;
    void fields(StateFields& field);
    void fields(Fields& field) const { detail::list_state(*this, field); }

private:
    friend struct detail::ScriptAccess;

    std::shared_ptr<const detail::Program> program_;
    std::int32_t routine_ = 0;
};

/// Returns the number that stands for a quoted text in scripts, for use as an argument or a game value:
/// `scripts.set_value("weapon", text_value("rice"))`.
constexpr double text_value(Name text) {
    constexpr std::uint64_t first = std::uint64_t{1} << 52;
    return static_cast<double>(first + text.bits() % first);
}

/// The arguments of a pattern or of a command, such as `{3, 0.5}`.
class ScriptArguments {
public:
    static constexpr std::size_t capacity = 12;

    ScriptArguments() = default;
    ScriptArguments(std::initializer_list<double> values) {
        for (const double value : values) push_back(value);
    }

    /// Returns false, and adds nothing, when it is full.
    bool push_back(double value) {
        if (size_ == capacity) return false;
        values_[size_++] = value;
        return true;
    }

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    const double* begin() const { return values_.data(); }
    const double* end() const { return values_.data() + size_; }
    /// Returns 0 for an index past the end.
    double operator[](std::size_t index) const { return index < size_ ? values_[index] : 0; }

    bool operator==(const ScriptArguments&) const = default;

private:
    std::array<double, capacity> values_{};
    std::size_t size_ = 0;
};

}  // namespace shmup
