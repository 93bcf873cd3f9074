#include <algorithm>

#include <pugixml.hpp>

#include "base/internal.hpp"
#include "formats/bmfont/records.hpp"

namespace shmup::detail {
namespace {

constexpr std::string_view bm_blanks = " \t";

/// Tools escape nothing, and write `letter="""`. So a closing quote is one before a blank or the line's end.
std::size_t bm_closing_quote(std::string_view line, std::size_t opening) {
    std::size_t at = line.find('"', opening + 1);
    while (at < line.size() - 1 && bm_blanks.find(line[at + 1]) == std::string_view::npos)
        at = line.find('"', at + 1);
    return at;
}

/// Reads `tag key=value key="value"`. `line` is the file up to the line's end, and `at` the line's start.
void bm_read_line(std::string_view line, std::size_t at, BmRecord& record) {
    const auto skip_blanks = [&] { at = std::min(line.find_first_not_of(bm_blanks, at), line.size()); };
    const auto take_until = [&](std::string_view stops) {
        const std::size_t start = at;
        at = std::min(line.find_first_of(stops, at), line.size());
        return line.substr(start, at - start);
    };
    skip_blanks();
    record.offset = at;
    record.tag = take_until(bm_blanks);
    record.fields.clear();
    for (skip_blanks(); at < line.size(); skip_blanks()) {
        BmField field{.key = take_until(" \t="), .value = {}};
        skip_blanks();
        if (line.substr(at, 1) != "=") continue;
        field.offset = ++at;
        // `charset= unicode=1` has an empty value, and `x= 12` a padded one.
        skip_blanks();
        if (line.substr(at, 1) == "\"") {
            const std::size_t closing = bm_closing_quote(line, at);
            if (closing == std::string_view::npos) throw BmFault{at, "this quote is never closed"};
            field.value = line.substr(at + 1, closing - at - 1);
            at = closing + 1;
        } else if (const std::string_view word = take_until(bm_blanks);
                   at - word.size() > field.offset && word.find('=') != std::string_view::npos) {
            at -= word.size();
        } else {
            field.value = word;
        }
        record.fields.push_back(field);
        if (record.fields.size() > 64) throw BmFault{at, "a line has more than the limit of 64 values"};
    }
}

}  // namespace

void read_bmfont_text(std::string_view text, BmVisitor visit) {
    BmRecord record;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
        bm_read_line(text.substr(0, end), start, record);
        visit(record);
        start = end + 1;
    }
}

void read_bmfont_xml(std::string_view text, BmVisitor visit) {
    const auto offset_of = [](std::ptrdiff_t offset) {
        return static_cast<std::size_t>(std::max<std::ptrdiff_t>(offset, 0));
    };
    pugi::xml_document document;
    const pugi::xml_parse_result parsed = document.load_buffer(
        text.data(), text.size(), pugi::parse_default & ~pugi::parse_eol, pugi::encoding_utf8);
    if (!parsed) {
        throw BmFault{offset_of(parsed.offset),
                      "the XML is truncated or damaged: " + lower_case(parsed.description())};
    }
    const pugi::xml_node root = document.document_element();
    if (std::string_view(root.name()) != "font") {
        throw BmFault{offset_of(root.offset_debug() - 1),
                      "the file is not a BMFont: its root is " + in_quotes(root.name()) + ", not 'font'"};
    }
    BmRecord record;
    const auto visit_element = [&](pugi::xml_node element) {
        record.tag = element.name();
        record.offset = offset_of(element.offset_debug() - 1);
        record.fields.clear();
        for (const pugi::xml_attribute attribute : element.attributes())
            record.fields.push_back({attribute.name(), std::string_view(attribute.value()), record.offset});
        visit(record);
    };
    for (const pugi::xml_node group : root.children()) {
        visit_element(group);
        for (const pugi::xml_node member : group.children()) visit_element(member);
    }
}

}  // namespace shmup::detail
