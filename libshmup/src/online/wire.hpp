#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <shmup/input/input.hpp>

// Numbers and inputs as bytes. docs/formats/online_protocol.md lays them out.

namespace shmup::online {

inline constexpr int max_seats = 8;
/// No tick in a packet is larger, so sums of ticks cannot overflow.
inline constexpr std::int64_t max_wire_tick = std::int64_t{1} << 40;

/// Appends to a string.
class WireWriter {
public:
    explicit WireWriter(std::string& bytes) : bytes_(bytes) {}

    void fixed(std::uint64_t value, int size);
    /// Seven bits to a byte, lowest first.
    void number(std::uint64_t value);
    /// Takes one byte while `tick` is near `base`.
    void tick_near(std::int64_t tick, std::int64_t base);
    void raw(std::string_view bytes) { bytes_.append(bytes); }
    /// Writes each input as its change from the one before. Stops once the string has reached `most_bytes`,
    /// which it may pass by `max_input_bytes`. Returns how many it wrote.
    std::size_t inputs(std::span<const Input> inputs, std::size_t most_bytes = std::string::npos);

    static constexpr std::size_t max_input_bytes = 1 + 4 + 5 + 5;

private:
    void change(Input::Packed before, Input::Packed after);

    std::string& bytes_;
};

/// Once anything is cut short or out of range, it reads zeros and is no longer `valid`.
class WireReader {
public:
    explicit WireReader(std::string_view bytes) : rest_(bytes) {}

    std::uint64_t fixed(int size);
    std::uint64_t number(std::uint64_t most);
    int small(int most) { return static_cast<int>(number(static_cast<std::uint64_t>(most))); }
    std::int64_t tick() { return static_cast<std::int64_t>(number(max_wire_tick)); }
    std::int64_t tick_near(std::int64_t base);
    std::string_view raw(std::size_t size);
    void inputs(std::span<Input> inputs);

    std::string_view rest() const { return rest_; }
    bool valid() const { return valid_; }
    /// Returns `valid()`.
    bool require(bool condition);

private:
    std::string_view rest_;
    bool valid_ = true;
};

}  // namespace shmup::online
