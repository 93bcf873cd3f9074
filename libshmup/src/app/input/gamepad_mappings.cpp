// Reads SDL's gamecontrollerdb.txt: a line for each controller, of "GUID,name,field:value,...". GLFW parses
// the same lines, but silently skips one that follows a byte order mark or a blank, misses a field that
// follows a blank, and drops a whole controller for one field that it lacks. So each line is checked here,
// and passed on with only what GLFW takes. GLFW picks those of its own platform.

#include "app/input/gamepad_mappings.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "app/input/system_input.hpp"
#include "base/internal.hpp"

namespace shmup::detail {
namespace {

/// Removes the text up to the first of the separators, and returns it without its blanks.
std::string_view take_until(std::string_view& text, const char* separators) {
    const std::size_t end = std::min(text.find_first_of(separators), text.size());
    const std::string_view taken = trimmed(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
    return taken;
}

/// Whether it is a button, an axis or a hat's direction: b3, a0, -a1, a2~ or h0.4.
bool is_mapping_source(std::string_view source) {
    const auto is_index = [](std::string_view digits) {
        return !digits.empty() && digits.size() <= 3 && std::all_of(digits.begin(), digits.end(), is_digit);
    };
    if (source.starts_with('b')) return is_index(source.substr(1));
    if (source.starts_with('h')) {
        const std::size_t dot = source.find('.');
        return dot != std::string_view::npos && is_index(source.substr(1, dot - 1)) &&
               is_index(source.substr(dot + 1));
    }
    if (source.starts_with('+') || source.starts_with('-')) source.remove_prefix(1);
    if (source.ends_with('~')) source.remove_suffix(1);
    return source.starts_with('a') && is_index(source.substr(1));
}

/// The name that GLFW has for a field, or nothing. It cannot make half of an axis from a button or a hat, as
/// pads without a stick ask, so those of the left stick go to the direction pad.
std::string_view mapping_field_for(std::string_view field) {
    constexpr auto halves = std::to_array<std::pair<std::string_view, std::string_view>>(
        {{"-leftx", "dpleft"}, {"+leftx", "dpright"}, {"-lefty", "dpup"}, {"+lefty", "dpdown"}});
    constexpr auto fields = std::to_array<std::string_view>({"a",
                                                             "b",
                                                             "x",
                                                             "y",
                                                             "back",
                                                             "start",
                                                             "guide",
                                                             "leftshoulder",
                                                             "rightshoulder",
                                                             "leftstick",
                                                             "rightstick",
                                                             "dpup",
                                                             "dpright",
                                                             "dpdown",
                                                             "dpleft",
                                                             "lefttrigger",
                                                             "righttrigger",
                                                             "leftx",
                                                             "lefty",
                                                             "rightx",
                                                             "righty"});
    for (const auto& [half, direction] : halves) {
        if (field == half) return direction;
    }
    return std::find(fields.begin(), fields.end(), field) != fields.end() ? field : "";
}

/// The line as GLFW takes it. It is empty for a controller that GLFW cannot have.
Result<std::string> glfw_mapping_line(std::string_view line) {
    const std::string_view guid = take_until(line, ",");
    if (guid == "xinput" || guid == "default" || guid == "hidapi")
        return "";  // These stand for SDL's drivers.
    if (guid.size() != 32 || guid.find_first_not_of("0123456789abcdefABCDEF") != std::string_view::npos)
        return failure(
            {"a mapping starts with a GUID of 32 hexadecimal digits and a comma, not " + in_quotes(guid)});
    const std::string name(take_until(line, ",").substr(0, 100));
    std::string fields, platform;
    while (!line.empty()) {
        std::string_view value = take_until(line, ",");
        if (value.empty()) continue;
        if (value.find(':') == std::string_view::npos)
            return failure({in_quotes(value).append(" is no field: they are written as in 'a:b0'")});
        const std::string_view field = take_until(value, ":"), known = mapping_field_for(field);
        value = trimmed(value);
        if (field == "platform") platform = std::string("platform:").append(value.substr(0, 20)).append(",");
        if (known.empty() || value.empty()) continue;
        if (!is_mapping_source(value))
            return failure({in_quotes(value).append(
                " is no button, axis or hat: they are written as in 'b3', 'a1' and 'h0.4'")});
        // The last of two fields counts, so a real direction pad goes after the half axes that stand for one.
        fields.insert(known == field ? fields.size() : 0,
                      std::string(known).append(":").append(value).append(","));
        if (fields.size() > 800) return failure({"the mapping has too many fields"});
    }
    if (fields.empty())
        return failure(
            {"the mapping has no buttons: its GUID and its name must be followed by fields such as 'a:b0'"});
    return std::string(guid).append(",").append(name).append(",").append(fields).append(platform).append(
        "\n");
}

}  // namespace

Result<void> load_gamepad_mappings(const FilePath& path) {
    Result<std::string> bytes = read_file(path, 16 * mebibyte);
    if (!bytes) return failure(bytes.error());
    if (is_utf16(*bytes)) *bytes = utf8_from_utf16(*bytes);
    std::replace(bytes->begin(), bytes->end(), '\0', ' ');
    const std::string_view text = without_bom(*bytes);
    std::string lines;
    Result<void> result;
    for (std::string_view rest = text; !rest.empty();) {
        const std::size_t offset = text.size() - rest.size();
        // A file that was joined from several has a byte order mark at the start of each.
        const std::string_view line = without_bom(take_until(rest, "\r\n"));
        if (line.empty() || line.starts_with('#')) continue;
        const Result<std::string> mapping = glfw_mapping_line(line);
        if (mapping) lines += *mapping;
        if (!mapping && result) result = failure(error_at_offset(text, offset, mapping.error().cause));
    }
    add_joystick_mappings(lines);
    return in_file(path, result);
}

}  // namespace shmup::detail
