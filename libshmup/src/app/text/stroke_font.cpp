#include <algorithm>
#include <array>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include <shmup/math/rect.hpp>

#include "app/text/stroke_glyphs.hpp"
#include "app/text/typeface.hpp"
#include "base/internal.hpp"

// The built-in font, which needs no file. stroke_glyphs.cpp describes each glyph as a few lines with rounded
// corners. Here they become line segments, gain their accents, and are rendered as a distance field, from
// which the shader can draw any size, weight and halo. Kerning is computed from the gaps between the glyphs'
// strokes.

namespace shmup::detail {
namespace {

constexpr float stroke_cap_height = 0.7F;
/// The size in ems of one unit of the drawings, whose capitals are 12 high between their strokes' middles.
constexpr float drawing_unit = (stroke_cap_height - stroke_font_width) / 12;
constexpr float side_bearing = 1.95F;
/// Above Unicode's 21 bits, a code holds up to two marks: their rows of `marked_letters`, from 1.
constexpr unsigned mark_shift = 21, mark_radix = 32;

struct StrokeSegment {
    Vektor2D from, to;
};

struct StrokeCorner {
    Vektor2D point;
    float cut = 0;  ///< How much of each edge its rounding takes.
};

float take_drawing_number(std::string_view& text) {
    const bool negative = text.starts_with('-');
    std::size_t end = negative ? 1 : 0;
    const auto size = static_cast<float>(read_number(text, end).value_or(0));
    text.remove_prefix(end);
    return negative ? -size : size;
}

void add_stroke(std::vector<StrokeSegment>& segments, const std::vector<StrokeCorner>& corners, bool closed) {
    std::vector<Vektor2D> points;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const StrokeCorner& corner = corners[i];
        if (corner.cut == 0) {
            points.push_back(corner.point);
            continue;
        }
        const auto towards = [&](std::size_t index) {
            const StrokeCorner& other = corners[index % corners.size()];
            const float room =
                glm::distance(corner.point, other.point) * corner.cut / (corner.cut + other.cut);
            return corner.point + std::min(corner.cut, room) * unit(other.point - corner.point);
        };
        // The rounded corner is a conic curve, a little squarer than a circle.
        const Vektor2D start = towards(i + corners.size() - 1), end = towards(i + 1);
        constexpr int steps = 10;
        for (int step = 0; step <= steps; ++step) {
            const float t = static_cast<float>(step) / steps;
            const float a = (1 - t) * (1 - t), b = 1.6F * t * (1 - t), c = t * t;
            points.push_back((a * start + b * corner.point + c * end) / (a + b + c));
        }
    }
    if (closed) points.push_back(points.front());
    for (std::size_t i = 1; i < points.size(); ++i) segments.push_back({points[i - 1], points[i]});
}

void add_drawing(std::vector<StrokeSegment>& segments, std::string_view text, Vektor2D offset) {
    std::vector<StrokeCorner> corners;
    bool closed = false;
    while (!text.empty()) {
        const char sign = text.front();
        if (sign == '-' || (sign >= '0' && sign <= '9')) {
            const float x = take_drawing_number(text);
            text.remove_prefix(1);
            corners.push_back({offset + Vektor2D(x, take_drawing_number(text))});
            continue;
        }
        text.remove_prefix(1);
        if (const std::size_t size = std::string_view("tsrR").find(sign); size != std::string_view::npos)
            corners.back().cut = std::array{1.4F, 2.5F, 3.4F, 4.3F}[size];
        closed = closed || sign == 'z';
        if (sign == '|') add_stroke(segments, std::exchange(corners, {}), std::exchange(closed, false));
    }
    add_stroke(segments, corners, closed);
}

Rect bounds_of_strokes(const std::vector<StrokeSegment>& segments) {
    Rect bounds{segments[0].from, segments[0].from};
    for (const auto& [from, to] : segments) bounds = bounds.joined({glm::min(from, to), glm::max(from, to)});
    return bounds;
}

/// A glyph as line segments, in the drawings' units and relative to the pen.
struct StrokeGlyph {
    std::vector<StrokeSegment> segments{};
    Rect body{};  ///< Its bounds without its accents.
    float advance = 5;
    /// For each band of heights, how far the strokes stay from the body's left and right sides.
    std::array<float, 10> left_room{}, right_room{};
};

void add_mark(StrokeGlyph& letter, const MarkedLetters& marked, char32_t base) {
    if (marked.mark.empty()) return;
    const Rect& body = letter.body;
    const bool on_stem = std::u32string_view(U"lhιL").find(base) != std::u32string_view::npos;
    const float top = bounds_of_strokes(letter.segments).max.y;
    Vektor2D at(body.centre().x, 0);
    switch (marked.place) {
        case MarkPlace::above: at = {on_stem ? 0.3F : base == U'ȷ' ? body.max.x : at.x, top + 2.7F}; break;
        case MarkPlace::below: break;
        case MarkPlace::right_foot:
            at.x = body.max.x - (base == 'U' ? 3.0F : base == 'e' ? 1.0F : 0.0F);
            break;
        case MarkPlace::right_shoulder:
            at = base == 't' ? Vektor2D(4.6F, 14) : Vektor2D(base == 'd' ? 9.4F : 2.8F, top);
            break;
    }
    add_drawing(letter.segments, marked.mark, at);
}

StrokeGlyph drawn_glyph(char32_t code);

/// Draws a letter that the font lacks as its code point in a box, so that two such letters differ.
StrokeGlyph numbered_box(char32_t code) {
    const int columns = code > 0xFFFF ? 3 : 2;
    const Rect box{{0, -4.2F}, {6.4F * static_cast<float>(columns) + 3.2F, 14.2F}};
    StrokeGlyph letter{.body = box};
    add_stroke(letter.segments, {{box.min}, {{box.max.x, box.min.y}}, {box.max}, {{box.min.x, box.max.y}}},
               true);
    for (int place = 0; place < 2 * columns; ++place) {
        const int column = place % columns, row = place / columns;
        const Vektor2D at(2.8F + 6.4F * static_cast<float>(column), row == 0 ? 6.2F : -1.8F);
        const char32_t digit = U"0123456789ABCDEF"[code >> (4 * (2 * columns - 1 - place)) & 0xFU];
        for (const StrokeSegment& segment : drawn_glyph(digit).segments)
            letter.segments.push_back({at + 0.47F * segment.from, at + 0.47F * segment.to});
    }
    return letter;
}

StrokeGlyph drawn_glyph(char32_t code) {
    if (const char32_t marks = code >> mark_shift; marks != 0) {
        const char32_t base = code % (1U << mark_shift);
        StrokeGlyph letter = drawn_glyph(base);
        for (const char32_t mark : {marks % mark_radix, marks / mark_radix})
            if (mark != 0 && mark <= marked_letters().size())
                add_mark(letter, marked_letters()[mark - 1], base);
        return letter;
    }
    for (const MarkedLetters& marked : marked_letters()) {
        const std::size_t index = marked.letters.find(code);
        if (index == std::u32string_view::npos) continue;
        StrokeGlyph letter = drawn_glyph(marked.bases[index]);
        add_mark(letter, marked, marked.bases[index]);
        return letter;
    }
    for (const GlyphDrawing& drawing : glyph_drawings()) {
        if (drawing.letter != code) continue;
        StrokeGlyph letter;
        add_drawing(letter.segments, drawing.strokes, {0, 0});
        letter.body = bounds_of_strokes(letter.segments);
        return letter;
    }
    return numbered_box(code);
}

StrokeGlyph spaced_glyph(char32_t code) {
    if (code == ' ' || code == 0xA0) return {};
    StrokeGlyph letter = drawn_glyph(code);
    const Rect body = letter.body;
    const bool digit = code >= '0' && code <= '9';
    letter.advance =
        digit ? stroke_font_pitch / drawing_unit : std::max(body.size().x, 0.8F) + 2 * side_bearing;
    // Digits claim no room at their sides, so they are never kerned and columns of numbers stay in line.
    letter.left_room.fill(digit ? 0 : 9);
    letter.right_room = letter.left_room;
    for (auto& [from, to] : letter.segments) {
        for (int step = 0; step <= 12; ++step) {
            const Vektor2D point = glm::mix(from, to, static_cast<float>(step) / 12);
            const auto band = static_cast<std::size_t>(std::clamp((point.y + 5) / 2, 0.0F, 9.0F));
            letter.left_room[band] = std::min(letter.left_room[band], point.x - body.min.x);
            letter.right_room[band] = std::min(letter.right_room[band], body.max.x - point.x);
        }
        const Vektor2D shift(letter.advance / 2 - body.centre().x, stroke_font_width / 2 / drawing_unit);
        from += shift;
        to += shift;
    }
    return letter;
}

class StrokeFace final : public Typeface {
public:
    float cap_height() const override { return stroke_cap_height; }

    bool has(char32_t code) override {
        if (repertoire_.empty()) {
            repertoire_ = {' ', 0xA0};
            for (const GlyphDrawing& drawing : glyph_drawings()) repertoire_.insert(drawing.letter);
            for (const MarkedLetters& marked : marked_letters())
                repertoire_.insert(marked.letters.begin(), marked.letters.end());
        }
        return repertoire_.contains(code);
    }

    char32_t combined(char32_t code, char32_t mark) const override {
        const auto marks = marked_letters();
        const auto found =
            std::find_if(marks.begin(), marks.end(), [&](const auto& one) { return one.combining == mark; });
        if (mark == 0 || found == marks.end() || code == ' ' || code == 0xA0) return 0;
        if (found->place == MarkPlace::above) code = code == 'i' ? U'ı' : code == 'j' ? U'ȷ' : code;
        const char32_t earlier = code >> mark_shift;
        const auto row = static_cast<char32_t>(found - marks.begin() + 1);
        return earlier >= mark_radix ? code : code | (earlier == 0 ? row : row * mark_radix) << mark_shift;
    }

    float advance(char32_t code) override { return letter(code).advance * drawing_unit; }

    /// Closes part of the narrowest gap between the two glyphs.
    float kerning(char32_t left, char32_t right) override {
        const auto& before = letter(left).right_room;
        const auto& after = letter(right).left_room;
        if (std::min(before.back(), after.back()) == 0) return 0;
        float gap = 3.5F;
        for (int i = 0; i < static_cast<int>(before.size()); ++i)
            for (int j = std::max(i - 2, 0); j <= std::min(i + 2, static_cast<int>(after.size()) - 1); ++j)
                gap = std::min(gap, before[i] + after[j] + 0.8F * static_cast<float>((i - j) * (i - j)));
        return -(gap > 0 ? 0.6F * gap : gap) * drawing_unit;
    }

    GlyphBitmap render(char32_t code, int texels_per_em) override {
        const std::vector<StrokeSegment>& segments = letter(code).segments;
        if (segments.empty()) return {};
        const float scale = drawing_unit * static_cast<float>(texels_per_em);
        const float range = stroke_font_range * static_cast<float>(texels_per_em);
        const Rect bounds = bounds_of_strokes(segments);
        const Vektor2D corner = glm::floor(bounds.min * scale - range);
        const Vektor2D size = glm::ceil(bounds.max * scale + range) - corner;
        GlyphBitmap bitmap{static_cast<int>(size.x), static_cast<int>(size.y), {}, corner};
        bitmap.values.resize(static_cast<std::size_t>(bitmap.width) * bitmap.height);
        const auto texel = [&](Vektor2D point) {
            return Vektor2D(point.x * scale - corner.x, corner.y + size.y - point.y * scale) - 0.5F;
        };
        for (const auto& [from, to] : segments) draw_segment(bitmap, texel(from), texel(to), range);
        return bitmap;
    }

private:
    static void draw_segment(GlyphBitmap& bitmap, Vektor2D from, Vektor2D to, float range) {
        const Vektor2D low = glm::max(glm::min(from, to) - range, 0.0F);
        const Vektor2D high =
            glm::min(glm::max(from, to) + range, Vektor2D(bitmap.width - 1, bitmap.height - 1));
        const float dx = to.x - from.x, dy = to.y - from.y;
        const float inverse = 1 / std::max(dx * dx + dy * dy, 1e-6F);
        for (int row = static_cast<int>(low.y); row <= static_cast<int>(high.y); ++row) {
            for (int column = static_cast<int>(low.x); column <= static_cast<int>(high.x); ++column) {
                const float x = static_cast<float>(column) - from.x, y = static_cast<float>(row) - from.y;
                const float along = std::clamp((x * dx + y * dy) * inverse, 0.0F, 1.0F);
                const float gap_x = x - along * dx, gap_y = y - along * dy;
                const float field = 255.5F - 255 * std::sqrt(gap_x * gap_x + gap_y * gap_y) / range;
                std::uint8_t& value = bitmap.values[static_cast<std::size_t>(row) * bitmap.width + column];
                value = std::max(value, static_cast<std::uint8_t>(std::max(field, 0.0F)));
            }
        }
    }

    const StrokeGlyph& letter(char32_t code) {
        const auto [entry, fresh] = glyphs_.try_emplace(code);
        if (fresh) entry->second = spaced_glyph(code);
        return entry->second;
    }

    std::unordered_map<char32_t, StrokeGlyph> glyphs_;
    std::unordered_set<char32_t> repertoire_;  ///< Filled on first use.
};

}  // namespace

std::unique_ptr<Typeface> make_stroke_font() {
    return std::make_unique<StrokeFace>();
}

}  // namespace shmup::detail
