#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <shmup/app/canvas.hpp>

namespace shmup {

class App;

/// The keys and characters that a text entry receives on one tick.
struct TextInput {
    std::string_view typed{};  ///< UTF-8.
    bool backspace = false, del = false;
    bool left = false, right = false, home = false, end = false;
    /// For gamepads: `add_letter` types an A, and the other two step the letter before the caret through the
    /// alphabet.
    bool add_letter = false, next_letter = false, previous_letter = false;
    bool accept = false;
    bool back = false;
};

/// Reads the keyboard and every gamepad. The result is valid for this tick. Enter, south and start accept,
/// and Escape and east go back. On a gamepad, right adds a letter, up and down change it, and left and west
/// erase it.
TextInput text_input(const App& app);

struct TextEvents {
    bool changed = false;
    bool accepted = false;
    bool back = false;
};

struct TextEntryOptions {
    int max_characters = 32;  ///< Counted in Unicode code points.
};

struct TextEntryStyle {
    TextStyle text{.size = 30};  ///< Its alignment and anchor are not used.
    Colour highlight = rgb(0xFFD25A);
    Vektor2D size{460, 58};  ///< The size of the box. Text that would not fit is drawn smaller.
};

/// One line of text that the player edits. It holds valid UTF-8, exactly as typed: nothing is trimmed,
/// folded or normalised. Control characters and bytes that are not UTF-8 are left out.
class TextEntry {
public:
    TextEntry() = default;
    explicit TextEntry(const TextEntryOptions& options) : options_(options) {}

    TextEvents step(const TextInput& input);
    void draw(const Canvas& canvas, Vektor2D centre, const TextEntryStyle& style = {}) const;

    const std::string& text() const { return text_; }
    /// Replaces the text, as if the new text were typed into an empty entry.
    void set_text(std::string_view text);
    /// The caret's offset in bytes. It is never inside a character.
    std::size_t caret() const { return caret_; }

private:
    void insert(std::string_view typed);
    void roll_letter(int direction);
    std::size_t before_caret() const;
    std::size_t after_caret() const;

    TextEntryOptions options_;
    std::string text_;
    std::size_t caret_ = 0;
    int idle_ticks_ = 0;
};

}  // namespace shmup
