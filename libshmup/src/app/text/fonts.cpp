#include "app/text/fonts.hpp"

namespace shmup::detail {

void Fonts::add(Name name, std::unique_ptr<Typeface> face) {
    faces_[name] = std::move(face);
    glyphs_.clear();
}

Typeface* Fonts::face(Name name) const {
    const auto found = faces_.find(name);
    return found == faces_.end() ? built_in_.get() : found->second.get();
}

const TextLayout& Fonts::lay_out(std::string_view text, const TextStyle& style) {
    const Name font = contains(style.font) ? style.font : Name();
    chain_.assign(1, face(font));
    if (const auto found = fallbacks_.find(font); found != fallbacks_.end())
        for (const Name fallback : found->second) chain_.push_back(face(fallback));
    layout_.set(text, style, {chain_, built_in_.get()});
    return layout_;
}

}  // namespace shmup::detail
