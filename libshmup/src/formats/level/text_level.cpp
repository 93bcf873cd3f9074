#include <algorithm>
#include <array>

#include <shmup/formats/level.hpp>

#include "formats/level/level_grid.hpp"
#include "formats/level/wall_marks.hpp"
#include "formats/text_values.hpp"

namespace shmup {
namespace {

struct CellWord {
    std::string_view mark;
    std::string_view word;
    Tile tile;
};

constexpr std::array<CellWord, 6> cell_words{{{".", "floor", {Solidity::empty}},
                                              {" ", "empty", {Solidity::empty}},
                                              {"#", "solid", {Solidity::solid}},
                                              {"-", "one_way", {Solidity::one_way}},
                                              {"/", "slope_up", {Solidity::solid, {0, 1}}},
                                              {"\\", "slope_down", {Solidity::solid, {1, 0}}}}};

std::uint32_t key_of_character(std::string_view character) {
    std::uint32_t key = 0;
    for (const char byte : character) key = key << 8U | static_cast<unsigned char>(byte);
    return key;
}

/// The normalised word inside a heading such as `[Legend]`. It is empty for any other line.
std::string heading_of(std::string_view line) {
    line = detail::trimmed(line);
    if (!line.starts_with('[') || !line.ends_with(']')) return {};
    return detail::normalised_name(line.substr(1, line.size() - 2));
}

class TextGridReader {
public:
    TextGridReader(std::string_view text, const LevelOptions& options)
        : text_(detail::without_bom(text)), options_(options) {}

    Result<Level> read() {
        if (auto split = split_lines(); !split) return failure(split.error());
        Result<Level> level =
            detail::blank_level(columns_, static_cast<std::int64_t>(rows_.size()), options_);
        if (!level) return level;

        detail::LegendPainter painter(*level);
        std::vector<LegendEntry> legend;
        legend.reserve(cell_words.size());
        for (const CellWord& word : cell_words)
            legend.push_back({.mark = std::string(word.mark), .tile = word.tile});
        for (const LegendEntry& entry : options_.legend) {
            if (!detail::colour_from(entry.mark)) legend.push_back(entry);
        }
        legend.insert(legend.end(), own_legend_.begin(), own_legend_.end());
        has_legend_ = has_legend_ || legend.size() > cell_words.size();
        for (const LegendEntry& entry : legend) {
            if (auto defined = painter.define(key_of_character(entry.mark), entry); !defined)
                return failure(defined.error());
        }
        for (std::size_t row = 0; row < rows_.size(); ++row) {
            if (auto painted = paint_row(painter, static_cast<int>(row)); !painted)
                return failure(painted.error());
        }
        return level;
    }

private:
    tl::unexpected<Error> fault_at(std::string_view place, std::string cause) const {
        return failure(detail::error_at_offset(text_, place.data() - text_.data(), std::move(cause)));
    }

    Result<void> split_lines() {
        std::size_t blank_rows = 0;  // They join the grid only if another row follows them.
        for (std::size_t start = 0; start < text_.size();) {
            const std::size_t end = std::min(text_.find_first_of("\r\n", start), text_.size());
            std::string_view line = text_.substr(start, end - start);
            start = end + (text_.substr(end).starts_with("\r\n") ? 2 : 1);
            line = line.substr(0, line.find_last_not_of(" \t") + 1);

            if (line.empty()) {
                blank_rows += rows_.empty() ? 0 : 1;
            } else if (has_legend_) {
                if (auto added = add_legend_line(detail::trimmed(line)); !added) return added;
            } else if (const std::string heading = heading_of(line);
                       detail::is_likely_spelling_of(heading, "legend")) {
                if (heading != "legend")
                    return fault_at(line, "unknown section " + detail::in_quotes(detail::trimmed(line)) +
                                              "; did you mean '[legend]'?");
                has_legend_ = true;
            } else {
                if (auto added = add_row(line, blank_rows); !added) return added;
                blank_rows = 0;
            }
        }
        return {};
    }

    Result<void> add_row(std::string_view line, std::size_t blank_rows) {
        std::int64_t count = 0;
        for (std::string_view rest = line; !rest.empty(); ++count) {
            const std::size_t size = detail::character_size(rest);
            if (size == 0) return fault_at(rest, "the text is not UTF-8: save it as UTF-8");
            if (static_cast<unsigned char>(rest[0]) < 0x20) {
                return fault_at(rest,
                                "a tab or other control character has no width in a grid: use '.' or spaces");
            }
            rest.remove_prefix(size);
        }
        columns_ = std::max(columns_, count);
        const auto rows = static_cast<std::int64_t>(rows_.size() + blank_rows + 1);
        if (auto fits = detail::check_level_size(columns_, rows); !fits)
            return fault_at(line, fits.error().cause);
        rows_.resize(static_cast<std::size_t>(rows - 1));
        rows_.push_back(line);
        return {};
    }

    Result<void> add_legend_line(std::string_view line) {
        const std::size_t size = detail::character_size(line);
        const std::string_view rest = detail::trimmed(line.substr(size));
        const std::string_view word = detail::trimmed(rest.substr(rest.starts_with('=') ? 1 : 0));
        const bool is_table =
            word.starts_with('{') && word.ends_with('}') && word.find('=') != std::string_view::npos;
        if (size == 0 || !rest.starts_with('=') || word.empty() || word.size() > 256 ||
            (!is_table && word.find_first_of("\"#=") != std::string_view::npos)) {
            return fault_at(line, "a line of the legend must be one character, '=' and a word: P = player");
        }
        if (own_legend_.size() == 4096)
            return fault_at(line, "the legend has more than the limit of 4096 lines");
        LegendEntry entry{.mark = std::string(line.substr(0, size)), .type = std::string(word)};
        for (const CellWord& known : cell_words) {
            if (detail::normalised_name(word) == detail::normalised_name(known.word))
                entry = {.mark = entry.mark, .tile = known.tile};
        }
        if (is_table) {
            const Result<Tile> tile = tile_from_table(word.substr(1, word.size() - 2));
            if (!tile) return failure(tile.error());
            entry = {.mark = entry.mark, .tile = *tile};
        }
        for (const LegendEntry& earlier : own_legend_) {
            if (earlier.mark == entry.mark)
                return fault_at(line, "the legend has " + detail::in_quotes(entry.mark) + " twice");
        }
        own_legend_.push_back(std::move(entry));
        return {};
    }

    /// Reads wall properties, such as `solidity = one_way, grip = 0.1`.
    Result<Tile> tile_from_table(std::string_view rest) const {
        detail::WallMarks marks{.solidity = Solidity::solid};
        while (!detail::trimmed(rest).empty()) {
            const std::string_view pair = detail::trimmed(rest.substr(0, rest.find(',')));
            rest.remove_prefix(std::min(rest.find(','), rest.size() - 1) + 1);
            const std::string_view name = detail::trimmed(pair.substr(0, pair.find('=')));
            std::string value(pair.substr(std::min(pair.find('='), pair.size())));
            std::erase_if(value,
                          [](char letter) { return letter == '=' || letter == '"' || letter == '\''; });
            const std::optional<detail::BadMark> bad = marks.read_property(name, detail::trimmed(value));
            if (bad) return fault_at(pair.empty() ? rest : pair, bad->cause);
        }
        return marks.tile();
    }

    Result<void> paint_row(detail::LegendPainter& painter, int row) const {
        int column = 0;
        for (std::string_view rest = rows_[row]; !rest.empty(); ++column) {
            const std::string_view mark = rest.substr(0, detail::character_size(rest));
            const auto* meaning = painter.find(key_of_character(mark));
            if (meaning == nullptr && has_legend_)
                return fault_at(mark, "the legend has no " + detail::in_quotes(mark));
            const Result<void> painted =
                meaning != nullptr ? painter.paint(column, row, *meaning)
                                   : painter.paint(column, row, {std::string(mark), std::string(mark)});
            if (!painted) return fault_at(mark, painted.error().cause);
            rest.remove_prefix(mark.size());
        }
        return {};
    }

    std::string_view text_;
    const LevelOptions& options_;
    std::vector<std::string_view> rows_;
    std::int64_t columns_ = 0;
    std::vector<LegendEntry> own_legend_;
    bool has_legend_ = false;
};

}  // namespace

Result<Level> parse_text_level(std::string_view text, const LevelOptions& options) {
    return detail::check_legend(options.legend).and_then([&] {
        return TextGridReader(text, options).read();
    });
}

}  // namespace shmup
