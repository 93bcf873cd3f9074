#include <array>
#include <cstdint>
#include <span>

#include "formats/bmfont/records.hpp"

// The binary form is "BMF", a version, and blocks. A block is a byte for its type, four for its size, and
// records of fixed layout. Numbers are little-endian.

namespace shmup::detail {
namespace {

struct BmColumn {
    std::string_view key;
    std::size_t bytes;
    bool is_signed = false;
};

constexpr auto bm_info_columns = std::to_array<BmColumn>({{"size", 2, true}, {"flags", 1}, {"charset", 1}});
constexpr auto bm_common_columns = std::to_array<BmColumn>({{"lineHeight", 2},
                                                            {"base", 2},
                                                            {"scaleW", 2},
                                                            {"scaleH", 2},
                                                            {"pages", 2},
                                                            {"flags", 1},
                                                            {"alphaChnl", 1}});
constexpr auto bm_char_columns = std::to_array<BmColumn>({{"id", 4, true},
                                                          {"x", 2},
                                                          {"y", 2},
                                                          {"width", 2},
                                                          {"height", 2},
                                                          {"xoffset", 2, true},
                                                          {"yoffset", 2, true},
                                                          {"xadvance", 2, true},
                                                          {"page", 1},
                                                          {"chnl", 1}});
constexpr auto bm_kerning_columns =
    std::to_array<BmColumn>({{"first", 4, true}, {"second", 4, true}, {"amount", 2, true}});

/// A part of the file, which is read from its start.
class BmBlock {
public:
    BmBlock(std::string_view file, std::size_t start) : file_(file), at_(start) {}

    bool empty() const { return at_ == file_.size(); }
    std::size_t offset() const { return at_; }

    std::int64_t take_number(std::size_t bytes, bool is_signed = false) {
        const std::size_t start = skip(bytes);
        std::int64_t value = 0, range = 1;
        for (std::size_t i = start; i < at_; ++i, range *= 256)
            value += range * static_cast<unsigned char>(file_[i]);
        return is_signed && 2 * value >= range ? value - range : value;
    }

    BmBlock take_block() {
        const std::size_t start = skip(static_cast<std::size_t>(take_number(4)));
        return {file_.substr(0, at_), start};
    }

    /// A text that ends with a zero byte.
    std::string_view take_name() {
        const std::size_t start = at_;
        while (take_number(1) != 0) continue;
        return file_.substr(start, at_ - start - 1);
    }

    BmRecord take_record(std::string_view tag, std::span<const BmColumn> columns) {
        BmRecord record{tag, at_};
        for (const BmColumn& column : columns) {
            const std::size_t start = at_;
            const auto value = static_cast<double>(take_number(column.bytes, column.is_signed));
            record.fields.push_back({column.key, value, start});
        }
        return record;
    }

private:
    std::size_t skip(std::size_t bytes) {
        if (bytes > file_.size() - at_) throw BmFault{at_, "the font is cut short or damaged"};
        at_ += bytes;
        return at_ - bytes;
    }

    std::string_view file_;
    std::size_t at_;
};

/// Adds one of a record's flags as a field. The format's manual numbers bits from the highest, and some tools
/// from the lowest, so `mask` has both.
void bm_add_flag(BmRecord& record, std::string_view key, unsigned mask) {
    for (const BmField& field : record.fields) {
        if (field.key != "flags") continue;
        const bool set = (static_cast<unsigned>(std::get<double>(field.value)) & mask) != 0;
        record.fields.push_back({key, set ? 1.0 : 0.0, field.offset});
        return;
    }
}

void bm_read_block(std::int64_t type, BmBlock block, BmVisitor visit) {
    if (type == 1) {
        BmRecord info = block.take_record("info", bm_info_columns);
        bm_add_flag(info, "smooth", 0x81);
        bm_add_flag(info, "unicode", 0x42);
        visit(info);
    } else if (type == 2) {
        BmRecord common = block.take_record("common", bm_common_columns);
        bm_add_flag(common, "packed", 0x81);
        visit(common);
    } else if (type == 3) {
        for (int id = 0; !block.empty(); ++id) {
            const std::size_t start = block.offset();
            visit({"page",
                   start,
                   {{"id", static_cast<double>(id), start}, {"file", block.take_name(), start}}});
        }
    } else if (type == 4) {
        while (!block.empty()) visit(block.take_record("char", bm_char_columns));
    } else if (type == 5) {
        while (!block.empty()) visit(block.take_record("kerning", bm_kerning_columns));
    }
}

}  // namespace

void read_bmfont_binary(std::string_view bytes, BmVisitor visit) {
    BmBlock file(bytes, 3);
    if (const std::int64_t version = file.take_number(1); version != 3)
        throw BmFault{3, "the font's version is " + std::to_string(version) + ", and only 3 can be read"};
    while (!file.empty()) {
        const std::int64_t type = file.take_number(1);
        bm_read_block(type, file.take_block(), visit);
    }
}

}  // namespace shmup::detail
