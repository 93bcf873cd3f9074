#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <shmup/base/function_ref.hpp>

// The three forms of a BMFont file hold the same records: a tag, such as `char`, and named fields. Each form
// has a reader that yields them, and bmfont.cpp gives them their meaning. Inside the BMFont reader an error
// is a thrown BmFault, which parse_bmfont catches. Offsets are in bytes from the start of the file.

namespace shmup::detail {

struct BmFault {
    std::size_t offset = 0;
    std::string cause;
};

struct BmField {
    std::string_view key;
    std::variant<std::string_view, double> value;
    std::size_t offset = 0;
};

/// Its views are valid during the visit.
struct BmRecord {
    std::string_view tag;
    std::size_t offset = 0;
    std::vector<BmField> fields{};
};

using BmVisitor = FunctionRef<void(const BmRecord&)>;

void read_bmfont_text(std::string_view text, BmVisitor visit);
void read_bmfont_xml(std::string_view text, BmVisitor visit);
void read_bmfont_binary(std::string_view bytes, BmVisitor visit);

}  // namespace shmup::detail
