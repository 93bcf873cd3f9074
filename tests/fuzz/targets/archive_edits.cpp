#include "fuzz/targets/archive_edits.hpp"

#include <array>
#include <limits>
#include <map>

#include "base/archive/archive_tree.hpp"

namespace shmup::fuzz {
namespace {

using detail::ArchiveTree;
using detail::ValueType;

struct ValueEdit {
    enum Kind : std::uint8_t { remove, repeat, whole, negative, real, nudge, copy, kinds };
    Kind kind = remove;
    std::uint8_t choice = 0;
    std::uint16_t other = 0;
};

constexpr std::array<std::uint64_t, 16> awkward_wholes{
    0,          1,          2,          3,          7,
    31,         32,         255,        1000,       65535,
    0x7FFFFFFE, 0x7FFFFFFF, 0xFFFFFFFF, 1ULL << 48, (1ULL << 63) - 1,
    ~0ULL};
constexpr float endless = std::numeric_limits<float>::infinity();
constexpr std::array<float, 14> awkward_reals{
    0,     -0.0F, 1e-40F, 1e-8F,  0.5F,    -1,       90,
    -1e4F, 1e9F,  1e20F,  -3e38F, endless, -endless, std::numeric_limits<float>::quiet_NaN()};

class ArchiveEditor {
public:
    ArchiveEditor(const ArchiveTree& tree, std::map<std::uint32_t, ValueEdit> edits)
        : tree_(tree), keys_(tree.keys), edits_(std::move(edits)) {}

    std::string write() {
        write_children(0);
        write_children(tree_.nodes[0].end);
        const std::string values = std::exchange(out_, {});
        number(keys_.size() - 1);
        for (std::size_t key = 1; key < keys_.size(); ++key) {
            number(static_cast<std::uint64_t>(keys_[key].type));
            number(keys_[key].name.size());
            out_ += keys_[key].name;
        }
        return out_ + values;
    }

private:
    void number(std::uint64_t value) {
        for (; value >= 0x80; value >>= 7) out_ += static_cast<char>(value | 0x80);
        out_ += static_cast<char>(value);
    }

    void write_children(std::uint32_t parent) {
        for (std::uint32_t node = parent + 1; node < tree_.nodes[parent].end; node = tree_.nodes[node].end) {
            const auto edit = edits_.find(node);
            if (edit == edits_.end()) {
                write_node(node);
            } else {
                write_edited(node, ValueEdit(edits_.extract(edit).mapped()));
            }
        }
        number(0);
    }

    void write_value(ValueType type, std::uint64_t value) {
        if (type == ValueType::natural || type == ValueType::negative) return number(value);
        if (type == ValueType::real32 || type == ValueType::real64)
            out_.append(reinterpret_cast<const char*>(&value), type == ValueType::real32 ? 4 : 8);
        if (type < ValueType::text) return;
        const std::size_t size = type == ValueType::text ? 1 : size_of(packed_type_in(type));
        number(value & 0xFFFFFFFF);
        out_ += tree_.bytes.substr(value >> 32, (value & 0xFFFFFFFF) * size);
    }

    ValueType type_of(std::uint32_t node) const { return keys_[tree_.nodes[node].key].type; }
    static bool is_group(ValueType type) { return type == ValueType::object || type == ValueType::list; }

    void write_node(std::uint32_t node) {
        number(tree_.nodes[node].key);
        if (is_group(type_of(node))) return write_children(node);
        write_value(type_of(node), tree_.nodes[node].value);
    }

    void write_as(std::uint32_t node, ValueType type, std::uint64_t value) {
        keys_.push_back({keys_[tree_.nodes[node].key].name, type});
        number(keys_.size() - 1);
        write_value(type, value);
    }

    static std::uint64_t awkward_bits(bool real, std::uint8_t choice) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, &awkward_reals.at(choice % awkward_reals.size()), sizeof bits);
        return real ? bits : awkward_wholes.at(choice % awkward_wholes.size());
    }

    void write_edited_item(std::uint32_t node, const ValueEdit& edit) {
        const detail::PackedType type = packed_type_in(type_of(node));
        const std::uint64_t count = tree_.nodes[node].value & 0xFFFFFFFF;
        write_node(node);
        const std::uint64_t bits = awkward_bits(type == detail::PackedType::f32, edit.choice);
        if (count > 0)
            std::memcpy(&out_[out_.size() - (1 + edit.other % count) * size_of(type)], &bits, size_of(type));
    }

    void write_edited(std::uint32_t node, const ValueEdit& edit) {
        const ValueType type = type_of(node);
        const std::uint64_t value = tree_.nodes[node].value;
        if (edit.kind == ValueEdit::remove) return;
        if (edit.kind == ValueEdit::repeat || is_group(type)) {
            write_node(node);
            return write_node(node);
        }
        if (type >= ValueType::packed) return write_edited_item(node, edit);
        if (type == ValueType::no || type == ValueType::yes)
            return write_as(node, type == ValueType::no ? ValueType::yes : ValueType::no, 0);
        if (edit.kind == ValueEdit::nudge && type != ValueType::text)
            return write_as(node, type, value + edit.choice % 9 - 4);
        const auto other = static_cast<std::uint32_t>(edit.other % tree_.nodes.size());
        if (edit.kind == ValueEdit::copy && !is_group(type_of(other)))
            return write_as(node, type_of(other), tree_.nodes[other].value);
        const bool real =
            edit.kind == ValueEdit::real || type == ValueType::real32 || type == ValueType::real64;
        const ValueType whole = edit.kind == ValueEdit::negative ? ValueType::negative : ValueType::natural;
        write_as(node, real ? ValueType::real32 : whole, awkward_bits(real, edit.choice));
    }

    const ArchiveTree& tree_;
    std::vector<ArchiveTree::Key> keys_;
    std::map<std::uint32_t, ValueEdit> edits_;
    std::string out_;
};

}  // namespace

std::string edited_archive(std::string_view archive, std::string_view edits) {
    const ArchiveTree tree = detail::parse_archive(archive).value();
    std::map<std::uint32_t, ValueEdit> by_node;
    for (; edits.size() >= 6; edits.remove_prefix(6)) {
        const auto byte = [&](std::size_t index) { return static_cast<std::uint8_t>(edits[index]); };
        const auto pair = [&](std::size_t index) {
            return static_cast<std::uint16_t>(byte(index) | byte(index + 1) << 8);
        };
        by_node[static_cast<std::uint32_t>(pair(0) % tree.nodes.size())] = {
            static_cast<ValueEdit::Kind>(byte(2) % ValueEdit::kinds), byte(3), pair(4)};
    }
    return ArchiveEditor(tree, std::move(by_node)).write();
}

}  // namespace shmup::fuzz
