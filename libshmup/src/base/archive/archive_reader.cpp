// Overwrites a state's fields with an archive's. Fields are found by name, so their order does not matter,
// but the search starts after the last one found, and so takes one step while the order is the same.

#include <cmath>

#include <shmup/base/field_access.hpp>

#include "base/archive/archive_tree.hpp"

namespace shmup::detail {
namespace {

// A small file could otherwise ask for many empty items of a large type.
constexpr std::uint64_t max_loaded_bytes = std::uint64_t{1} << 30;

// Visits everything, and changes nothing.
class ArchiveCollector final : public Archive {
public:
    explicit ArchiveCollector(ArchiveContexts& contexts) : Archive(Mode::collect), contexts_(contexts) {}

    bool find(std::string_view /*name*/) override { return true; }
    void truth(bool& /*value*/) override {}
    void natural(std::uint64_t& /*value*/, std::uint64_t /*most*/) override {}
    void whole(std::int64_t& /*value*/, std::int64_t /*least*/, std::int64_t /*most*/) override {}
    void real(float& /*value*/) override {}
    void real(double& /*value*/) override {}
    void text(std::string& /*value*/) override {}
    bool present(bool has_value) override { return has_value; }
    bool open(Group /*group*/) override { return true; }
    void close() override {}
    bool write_packed(PackedType /*type*/, const void* /*items*/, std::size_t /*count*/) override {
        return true;
    }
    std::shared_ptr<void>& context(const void* key) override { return contexts_[key]; }

private:
    ArchiveContexts& contexts_;
};

struct SavedValue {
    ValueType type = ValueType::none;
    std::uint64_t bits = 0;  ///< As `ArchiveTree::Node::value`.
};

SavedValue packed_item(PackedType type, const char* bytes) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, bytes, size_of(type));
    if (type >= PackedType::f32)
        return {type == PackedType::f32 ? ValueType::real32 : ValueType::real64, bits};
    const std::uint64_t sign = std::uint64_t{1} << (8 * size_of(type) - 1);
    if (type < PackedType::i8 || bits < sign) return {ValueType::natural, bits};
    return {ValueType::negative, ~bits & (sign - 1)};
}

class ArchiveReader final : public Archive {
public:
    ArchiveReader(const ArchiveTree& tree, ArchiveContexts& contexts)
        : Archive(Mode::load), tree_(tree), nodes_(tree.nodes.data()), contexts_(contexts) {
        for (std::uint32_t node = 1; node < nodes_[0].end; node = nodes_[node].end)
            shared_nodes_.push_back(node);
        enter(nodes_[0].end, ValueType::object);
    }

    const std::string& error() const { return error_; }

    bool find(std::string_view name) override {
        if (!loading()) return false;
        Frame& frame = frames_.back();
        if (frame.type != ValueType::object) return find_item(frame);
        // A name that is empty may be repeated, so its search does not start over.
        return find_between(frame.next, nodes_[frame.node].end, name) ||
               (!name.empty() && find_between(frame.node + 1, frame.next, name));
    }

    void truth(bool& value) override {
        if (found_.type != ValueType::no && found_.type != ValueType::yes)
            return refuse_value("true or false");
        value = found_.type == ValueType::yes;
    }
    void natural(std::uint64_t& value, std::uint64_t most) override {
        if (found_.type != ValueType::natural || found_.bits > most)
            return refuse_value("a whole number from 0 to " + std::to_string(most));
        value = found_.bits;
    }
    void whole(std::int64_t& value, std::int64_t least, std::int64_t most) override {
        const bool negative = found_.type == ValueType::negative;
        if ((!negative && found_.type != ValueType::natural) ||
            found_.bits > static_cast<std::uint64_t>(most))
            return refuse_value("a whole number from " + std::to_string(least) + " to " +
                                std::to_string(most));
        value = static_cast<std::int64_t>(negative ? ~found_.bits : found_.bits);
    }
    void real(float& value) override {
        if (found_.type == ValueType::real32)
            return static_cast<void>(std::memcpy(&value, &found_.bits, sizeof value));
        double wide = 0;
        real(wide);
        if (std::isfinite(wide) && std::abs(wide) > std::numeric_limits<float>::max())
            return refuse_value("a float");
        value = static_cast<float>(wide);
    }
    void real(double& value) override {
        float narrow = 0;
        std::memcpy(&narrow, &found_.bits, sizeof narrow);
        switch (found_.type) {
            case ValueType::real32: value = narrow; break;
            case ValueType::real64: std::memcpy(&value, &found_.bits, sizeof value); break;
            case ValueType::natural: value = static_cast<double>(found_.bits); break;
            case ValueType::negative: value = -1 - static_cast<double>(found_.bits); break;
            default: refuse_value("a number");
        }
    }
    void text(std::string& value) override {
        if (found_.type != ValueType::text) return refuse_value("a text");
        value.assign(start_of(found_.bits), found_.bits & 0xFFFFFFFF);
    }
    bool present(bool /*has_value*/) override { return found_.type != ValueType::none; }

    bool open(Group group) override {
        const bool matches =
            group == Group::object ? found_.type == ValueType::object : found_.type >= ValueType::list;
        if (matches) {
            enter(found_node_, found_.type);
        } else {
            refuse_value(group == Group::object ? "a group of fields" : "a list");
        }
        return matches;
    }
    void close() override { frames_.pop_back(); }

    std::size_t count_items(std::size_t room, std::size_t item_size) override {
        const std::uint64_t count = item_count(frames_.back());
        loaded_bytes_ += count * item_size;
        if (count > room)
            fail("the save has " + std::to_string(count) + ", and there is room for " + std::to_string(room));
        if (loaded_bytes_ > max_loaded_bytes) fail("the save needs more than 1 GiB of memory");
        return loading() ? static_cast<std::size_t>(count) : 0;
    }
    bool read_packed(PackedType type, void* items) override {
        const Frame& frame = frames_.back();
        if (frame.type != value_type_of(type)) return false;
        std::memcpy(items, start_of(nodes_[frame.node].value), item_count(frame) * size_of(type));
        return true;
    }

    void fail(std::string_view cause) override { fail_at(path(), cause); }

    Shared* open_shared(std::uint64_t key) override {
        if (key >= shared_nodes_.size()) {
            fail("it names a shared value that the save lacks");
            return nullptr;
        }
        Shared& shared = shared_[key];
        if (!shared.type)
            frames_.push_back({0, shared_nodes_[static_cast<std::size_t>(key)], 0, ValueType::object});
        return &shared;
    }
    void close_shared() override { close(); }
    std::shared_ptr<void>& context(const void* key) override { return contexts_[key]; }

private:
    struct Frame {
        std::uint32_t node = 0;
        std::uint32_t next = 0;  ///< The child after the last one found.
        std::uint32_t items_found = 0;
        ValueType type = ValueType::object;
    };

    const char* start_of(std::uint64_t value) const { return tree_.bytes.data() + (value >> 32); }
    std::uint32_t item_count(const Frame& frame) const {
        return static_cast<std::uint32_t>(nodes_[frame.node].value);
    }
    void enter(std::uint32_t node, ValueType type) { frames_.push_back({node, node + 1, 0, type}); }

    void take(std::uint32_t node) {
        found_node_ = node;
        found_ = {tree_.keys[nodes_[node].key].type, nodes_[node].value};
        frames_.back().next = nodes_[node].end;
    }

    bool find_between(std::uint32_t first, std::uint32_t end, std::string_view name) {
        for (std::uint32_t node = first; node < end; node = nodes_[node].end) {
            if (!same_name(tree_.keys[nodes_[node].key].name, name)) continue;
            take(node);
            return true;
        }
        return false;
    }

    bool find_item(Frame& frame) {
        if (frame.items_found == item_count(frame)) return false;
        if (frame.type == ValueType::list) {
            take(frame.next);
        } else {
            const PackedType type = packed_type_in(frame.type);
            found_ =
                packed_item(type, start_of(nodes_[frame.node].value) + frame.items_found * size_of(type));
        }
        ++frame.items_found;
        return true;
    }

    // Appends the step from a frame to what was last found in it.
    void add_step(std::string& path, const Frame& frame, std::uint32_t child) const {
        const std::string_view name = tree_.keys[nodes_[child].key].name;
        if (frame.type != ValueType::object) {
            path.append("[").append(std::to_string(frame.items_found - 1)).append("]");
        } else if (!name.empty()) {
            path.append(path.empty() ? "" : ".").append(name);
        }
    }

    std::string path() const {
        std::string path;
        for (std::size_t depth = 1; depth < frames_.size(); ++depth)
            add_step(path, frames_[depth - 1], frames_[depth].node);
        return path;
    }

    void refuse_value(const std::string& wanted) {
        std::string whole_path = path();
        add_step(whole_path, frames_.back(), found_node_);
        fail_at(whole_path, "it must be " + wanted);
    }

    void fail_at(const std::string& place, std::string_view cause) {
        if (!loading()) return;
        note_failure();
        error_ =
            place.empty() ? std::string(cause) : std::string("in ").append(place).append(": ").append(cause);
    }

    const ArchiveTree& tree_;
    const ArchiveTree::Node* nodes_;
    ArchiveContexts& contexts_;
    std::vector<Frame> frames_;
    SavedValue found_;
    std::uint32_t found_node_ = 0;
    std::vector<std::uint32_t> shared_nodes_;
    std::map<std::uint64_t, Shared> shared_;
    std::uint64_t loaded_bytes_ = 0;
    std::string error_;
};

}  // namespace

Result<void> read_archive(std::string_view bytes, FunctionRef<void(StateFields&)> list_assets,
                          FunctionRef<void(StateFields&)> list) {
    const Result<ArchiveTree> tree = parse_archive(bytes);
    if (!tree) return failure(tree.error());
    ArchiveContexts contexts;
    ArchiveCollector collector(contexts);
    if (list_assets) FieldAccess::list_to(collector, list_assets);
    ArchiveReader reader(*tree, contexts);
    FieldAccess::list_to(reader, list);
    if (!reader.loading()) return failure({.cause = reader.error()});
    return {};
}

}  // namespace shmup::detail
