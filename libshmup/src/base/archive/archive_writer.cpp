// Writes a state's fields as bytes. Each name is written once, in a table of keys, and a key says a value's
// type too.

#include <array>
#include <bit>
#include <vector>

#include <shmup/base/field_access.hpp>

#include "base/archive/archive_format.hpp"

namespace shmup::detail {
namespace {

static_assert(std::endian::native == std::endian::little,
              "reals and packed lists are copied as they lie in memory");

// A buffer that is quicker to add single bytes to than a string is.
class ByteSink {
public:
    void number(std::uint64_t value) {
        char* end = room_for(10);
        for (; value >= 0x80; value >>= 7) *end++ = static_cast<char>(value | 0x80);
        *end++ = static_cast<char>(value);
        size_ = static_cast<std::size_t>(end - bytes_.data());
    }
    void raw(const void* from, std::size_t size) {
        if (size > 0) std::memcpy(room_for(size), from, size);
        size_ += size;
    }
    void text(std::string_view value) {
        number(value.size());
        raw(value.data(), value.size());
    }
    std::string_view bytes() const { return {bytes_.data(), size_}; }

private:
    char* room_for(std::size_t more) {
        if (bytes_.size() - size_ < more) bytes_.resize(2 * (size_ + more) + 256);
        return bytes_.data() + size_;
    }

    std::string bytes_;
    std::size_t size_ = 0;
};

class ArchiveWriter final : public Archive {
public:
    ArchiveWriter() : Archive(Mode::save) {}

    bool find(std::string_view name) override {
        name_ = name;
        return true;
    }
    void truth(bool& value) override { write_key(value ? ValueType::yes : ValueType::no); }
    void natural(std::uint64_t& value, std::uint64_t /*most*/) override {
        write_number(ValueType::natural, value);
    }
    void whole(std::int64_t& value, std::int64_t /*least*/, std::int64_t /*most*/) override {
        const auto bits = static_cast<std::uint64_t>(value);
        write_number(value < 0 ? ValueType::negative : ValueType::natural, value < 0 ? ~bits : bits);
    }
    void real(float& value) override { write_real<std::uint32_t>(ValueType::real32, value); }
    void real(double& value) override { write_real<std::uint64_t>(ValueType::real64, value); }
    void text(std::string& value) override {
        write_key(ValueType::text);
        out_->text(value);
    }
    bool present(bool has_value) override {
        if (!has_value) write_key(ValueType::none);
        return has_value;
    }
    bool open(Group group) override {
        write_key(group == Group::object ? ValueType::object : ValueType::list);
        return true;
    }
    void close() override { out_->number(0); }
    bool write_packed(PackedType type, const void* items, std::size_t count) override {
        write_number(value_type_of(type), count);
        out_->raw(items, count * size_of(type));
        return true;
    }

    Shared* open_shared(std::uint64_t key) override {
        const auto [entry, is_new] = shared_.try_emplace(key, Shared{shared_.size()});
        if (is_new) out_ = &shared_values_;
        return &entry->second;
    }
    void close_shared() override { out_ = &fields_; }
    std::shared_ptr<void>& context(const void* key) override { return contexts_[key]; }

    std::string finish() {
        ByteSink count;
        count.number(key_count_);
        shared_values_.number(0);
        fields_.number(0);
        std::string bytes;
        bytes.reserve(10 + keys_.bytes().size() + shared_values_.bytes().size() + fields_.bytes().size());
        for (const ByteSink* part : {&count, &keys_, &shared_values_, &fields_}) bytes += part->bytes();
        return bytes;
    }

private:
    struct KnownName {
        std::string name;
        std::array<std::uint32_t, value_type_count> keys{};  ///< By type, or 0.
    };

    KnownName& known_name() {
        // Nearly all names are literals, so their addresses make a quick hash.
        const auto address = static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(name_.data()));
        KnownName*& cached = recent_[address * 0x9E3779B1U >> 20];
        if (cached && same_name(cached->name, name_)) return *cached;
        cached = &names_[std::string(name_)];
        cached->name = name_;
        return *cached;
    }

    void write_key(ValueType type) {
        std::uint32_t& key = known_name().keys[static_cast<std::size_t>(type)];
        if (key == 0) {
            key = ++key_count_;
            keys_.number(static_cast<std::uint64_t>(type));
            keys_.text(name_);
        }
        out_->number(key);
    }

    void write_number(ValueType type, std::uint64_t value) {
        write_key(type);
        out_->number(value);
    }

    template <class Bits, class Real>
    void write_real(ValueType type, Real value) {
        Bits bits = 0;
        std::memcpy(&bits, &value, sizeof bits);
        if (bits == 0) return write_number(ValueType::natural, 0);
        write_key(type);
        out_->raw(&bits, sizeof bits);
    }

    std::string_view name_;
    std::map<std::string, KnownName> names_;
    std::array<KnownName*, 4096> recent_{};
    std::uint32_t key_count_ = 0;
    ByteSink keys_, shared_values_, fields_;
    ByteSink* out_ = &fields_;
    std::map<std::uint64_t, Shared> shared_;
    ArchiveContexts contexts_;
};

}  // namespace

std::string write_archive(FunctionRef<void(StateFields&)> list) {
    ArchiveWriter writer;
    FieldAccess::list_to(writer, list);
    return writer.finish();
}

}  // namespace shmup::detail
