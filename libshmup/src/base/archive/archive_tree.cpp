#include "base/archive/archive_tree.hpp"

namespace shmup::detail {
namespace {

constexpr int max_archive_depth = 256;
constexpr std::size_t max_archive_values = std::size_t{1} << 24;
constexpr std::uint64_t max_archive_keys = 1 << 20;

// After an error it reads only zeros, which end every group.
class ArchiveParser {
public:
    explicit ArchiveParser(std::string_view bytes)
        : tree_{bytes}, next_(bytes.data()), end_(next_ + bytes.size()) {}

    Result<ArchiveTree> parse() {
        read_keys();
        tree_.nodes.reserve(std::min(tree_.bytes.size() / 2, max_archive_values));
        for (int root = 0; root < 2; ++root) read_group(0, 0);
        if (next_ != end_) stop("it is damaged: there are bytes after its fields");
        if (error_) return failure({.cause = error_});
        return std::move(tree_);
    }

private:
    void stop(const char* cause) {
        if (!error_) error_ = cause;
        next_ = end_;
    }

    std::uint64_t number() {
        std::uint64_t value = 0;
        for (int shift = 0; next_ != end_ && shift < 64; shift += 7) {
            const auto byte = static_cast<unsigned char>(*next_++);
            value |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte < 0x80) return value;
        }
        stop("it is damaged: a number has no end");
        return 0;
    }

    // Passes over some items, and returns their offset and count as a node holds them.
    std::uint64_t skip(std::uint64_t count, std::size_t item_size) {
        const auto left = static_cast<std::uint64_t>(end_ - next_);
        if (count > left || count * item_size > left) {
            stop("it is damaged: a value runs past the end");
            return 0;
        }
        const auto offset = static_cast<std::uint64_t>(next_ - tree_.bytes.data());
        next_ += count * item_size;
        return offset << 32 | count;
    }

    template <class Bits>
    std::uint64_t real_bits() {
        Bits bits = 0;
        if (skip(1, sizeof bits) != 0) std::memcpy(&bits, next_ - sizeof bits, sizeof bits);
        return bits;
    }

    void read_keys() {
        const std::uint64_t count = number();
        if (count > max_archive_keys) return stop("it has more than 1,048,576 kinds of field");
        tree_.keys.push_back({"", ValueType::object});  // The roots have this one, which no field can name.
        while (tree_.keys.size() <= count && !error_) {
            const std::uint64_t type = number();
            const std::uint64_t name = skip(number(), 1);
            if (type >= value_type_count) return stop("it is damaged: a field has an unknown type");
            tree_.keys.push_back(
                {tree_.bytes.substr(name >> 32, name & 0xFFFFFFFF), static_cast<ValueType>(type)});
        }
    }

    std::uint64_t read_value(ValueType type) {
        switch (type) {
            case ValueType::none:
            case ValueType::no:
            case ValueType::yes: return 0;
            case ValueType::natural:
            case ValueType::negative: return number();
            case ValueType::real32: return real_bits<std::uint32_t>();
            case ValueType::real64: return real_bits<std::uint64_t>();
            case ValueType::text: return skip(number(), 1);
            default: return skip(number(), size_of(packed_type_in(type)));
        }
    }

    void read_group(std::uint32_t own_key, int depth) {
        std::vector<ArchiveTree::Node>& nodes = tree_.nodes;
        const std::size_t own = nodes.size();
        nodes.emplace_back();
        if (depth > max_archive_depth) stop("its fields nest more than 256 deep");
        std::uint64_t children = 0;
        for (std::uint64_t key = 0; (key = number()) != 0; ++children) {
            if (key >= tree_.keys.size()) return stop("it is damaged: a field has an unknown key");
            if (nodes.size() >= max_archive_values) return stop("it has more than 16,777,216 values");
            const ValueType type = tree_.keys[static_cast<std::size_t>(key)].type;
            if (type == ValueType::object || type == ValueType::list) {
                read_group(static_cast<std::uint32_t>(key), depth + 1);
                continue;
            }
            ArchiveTree::Node& node = nodes.emplace_back();
            node.key = static_cast<std::uint32_t>(key);
            node.end = static_cast<std::uint32_t>(nodes.size());
            node.value = read_value(type);
        }
        nodes[own] = {own_key, static_cast<std::uint32_t>(nodes.size()), children};
    }

    ArchiveTree tree_;
    const char* next_;
    const char* end_;
    const char* error_ = nullptr;
};

}  // namespace

Result<ArchiveTree> parse_archive(std::string_view bytes) {
    return ArchiveParser(bytes).parse();
}

}  // namespace shmup::detail
