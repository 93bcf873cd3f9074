#pragma once

#include <map>

#include <shmup/app/text_style.hpp>

#include "app/text/glyph_cache.hpp"
#include "app/text/text_layout.hpp"

namespace shmup::detail {

/// The typefaces by their names, with the cache of their glyphs.
class Fonts {
public:
    explicit Fonts(const GlFunctions& gl) : built_in_(make_stroke_font()), glyphs_(gl) {}

    void add(Name name, std::unique_ptr<Typeface> face);
    /// The empty name is the built-in font's.
    bool contains(Name name) const { return !name || faces_.contains(name); }
    void set_fallbacks(Name name, const std::vector<Name>& fallbacks) { fallbacks_[name] = fallbacks; }
    Typeface& built_in() const { return *built_in_; }

    /// The result is valid until the next call. A font that was never added is the built-in one.
    const TextLayout& lay_out(std::string_view text, const TextStyle& style);

    GlyphCache& glyphs() { return glyphs_; }
    /// Call it between frames.
    void trim() { glyphs_.trim(); }

private:
    Typeface* face(Name name) const;

    std::unique_ptr<Typeface> built_in_;
    std::map<Name, std::unique_ptr<Typeface>> faces_;
    std::map<Name, std::vector<Name>> fallbacks_;
    GlyphCache glyphs_;
    // Scratch space, so that a steady frame allocates nothing.
    std::vector<Typeface*> chain_;
    TextLayout layout_;
};

}  // namespace shmup::detail
