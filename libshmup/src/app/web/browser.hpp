#pragma once

#include <cstddef>

// What the program asks of its page. cmake/package/web/runtime/imports.js defines these. A `float*` is given
// an x and a y.

namespace shmup::detail {

enum class BrowserEvent : int {
    none,
    key_press,  ///< The value is a `Key`, as for the next two.
    key_repeat,
    key_release,
    mouse_press,  ///< The value is a `MouseButton`, as for the next.
    mouse_release,
    letter,  ///< The value is a code point.
    wheel,   ///< The value is in notches.
    blur,
    close,
};

extern "C" {

/// False without WebGL 2. The size is for a canvas to which its page gives none.
bool shmup_web_open(const char* title, float width, float height, bool full_screen_keys);
bool shmup_web_is_open();
void shmup_web_close();
void shmup_web_set_title(const char* title);
/// Gives the canvas as many pixels as it covers on the screen.
void shmup_web_fit_buffer(float* size);
/// In CSS pixels.
void shmup_web_canvas_size(float* size);
bool shmup_web_full_screen();
void shmup_web_set_full_screen(bool full);
bool shmup_web_focused();

/// Lets the browser run until its next animation frame, and returns that frame's time in seconds. No function
/// of `shmup::detail` may be on the stack: see libshmup/web.cmake.
double shmup_web_wait_for_frame();
/// Throws the exception that has left `main`.
void shmup_web_throw_again();

BrowserEvent shmup_web_next_event(double* value);
/// As fractions of the canvas, from its bottom left.
void shmup_web_mouse(float* share);
void shmup_web_claim_key(int key);
/// The code point that the key types, or 0.
char32_t shmup_web_key_character(int key);

/// False if no gamepad has that index.
bool shmup_web_pad_name(int index, char* name, std::size_t room);
bool shmup_web_pad_is_standard(int index);
/// These two return how many the gamepad has. A button's value is from 0 to 1.
int shmup_web_pad_buttons(int index, float* values, std::size_t room);
int shmup_web_pad_axes(int index, float* values, std::size_t room);

/// Brings back what was saved in the folder, and keeps what is written there from now on.
void shmup_web_keep_folder(const char* folder);
}

}  // namespace shmup::detail
