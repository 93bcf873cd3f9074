#include "online/wire.hpp"

#include <algorithm>

namespace shmup::online {
namespace {

// The first byte of an input. Its low four bits say which axes follow.
constexpr unsigned held_follows = 0x10;
constexpr unsigned pressed_follows = 0x20;
constexpr unsigned unchanged_run = 0x80;  // The low seven bits count ticks.
constexpr std::size_t longest_run = 0x7F;

}  // namespace

void WireWriter::fixed(std::uint64_t value, int size) {
    for (int byte = 0; byte < size; ++byte) bytes_ += static_cast<char>(value >> (8 * byte));
}

void WireWriter::number(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) fixed(value | 0x80, 1);
    fixed(value, 1);
}

void WireWriter::tick_near(std::int64_t tick, std::int64_t base) {
    number(static_cast<std::uint64_t>(tick >= base ? 2 * (tick - base) : 2 * (base - tick) - 1));
}

std::size_t WireWriter::inputs(std::span<const Input> inputs, std::size_t most_bytes) {
    Input before;
    std::size_t done = 0;
    while (done < inputs.size() && bytes_.size() < most_bytes) {
        std::size_t run = 0;
        while (run < longest_run && done + run < inputs.size() && inputs[done + run] == before) ++run;
        if (run > 0) {
            fixed(unchanged_run | run, 1);
            done += run;
        } else {
            change(before.packed(), inputs[done].packed());
            before = inputs[done++].continued();
        }
    }
    return done;
}

void WireWriter::change(Input::Packed before, Input::Packed after) {
    unsigned parts =
        (after.held != before.held ? held_follows : 0) | (after.pressed != 0 ? pressed_follows : 0);
    for (int axis = 0; axis < 4; ++axis) {
        if (((before.axes ^ after.axes) >> (8 * axis) & 0xFF) != 0) parts |= 1U << axis;
    }
    fixed(parts, 1);
    for (int axis = 0; axis < 4; ++axis) {
        if ((parts >> axis & 1U) != 0) fixed(after.axes >> (8 * axis), 1);
    }
    if ((parts & held_follows) != 0) number(after.held);
    if ((parts & pressed_follows) != 0) number(after.pressed);
}

bool WireReader::require(bool condition) {
    if (!condition) {
        valid_ = false;
        rest_ = {};
    }
    return valid_;
}

std::string_view WireReader::raw(std::size_t size) {
    if (!require(size <= rest_.size())) return {};
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
}

std::uint64_t WireReader::fixed(int size) {
    std::uint64_t value = 0;
    int shift = 0;
    for (const char byte : raw(static_cast<std::size_t>(size)))
        value |= std::uint64_t{static_cast<std::uint8_t>(byte)} << 8 * shift++;
    return value;
}

std::uint64_t WireReader::number(std::uint64_t most) {
    std::uint64_t value = 0;
    for (int shift = 0; require(shift < 63); shift += 7) {
        const std::uint64_t byte = fixed(1);
        value |= (byte & 0x7F) << shift;
        if (byte < 0x80) break;
    }
    return require(value <= most) ? value : 0;
}

std::int64_t WireReader::tick_near(std::int64_t base) {
    const auto folded = static_cast<std::int64_t>(number(2 * max_wire_tick));
    const std::int64_t tick = folded % 2 == 0 ? base + folded / 2 : base - (folded + 1) / 2;
    return require(tick >= 0 && tick <= max_wire_tick) ? tick : 0;
}

void WireReader::inputs(std::span<Input> inputs) {
    Input before;
    while (!inputs.empty() && valid_) {
        const auto parts = static_cast<unsigned>(fixed(1));
        if ((parts & unchanged_run) != 0) {
            const std::size_t run = parts & longest_run;
            if (!require(run >= 1 && run <= inputs.size())) return;
            std::fill_n(inputs.begin(), run, before);
            inputs = inputs.subspan(run);
            continue;
        }
        Input::Packed packed = before.packed();
        for (int axis = 0; axis < 4; ++axis) {
            if ((parts >> axis & 1U) == 0) continue;
            packed.axes &= ~(0xFFU << (8 * axis));
            packed.axes |= static_cast<std::uint32_t>(fixed(1)) << (8 * axis);
        }
        if ((parts & held_follows) != 0) packed.held = static_cast<std::uint32_t>(number(UINT32_MAX));
        if ((parts & pressed_follows) != 0) packed.pressed = static_cast<std::uint32_t>(number(UINT32_MAX));
        inputs.front() = Input::unpacked(packed);
        before = inputs.front().continued();
        inputs = inputs.subspan(1);
    }
}

}  // namespace shmup::online
