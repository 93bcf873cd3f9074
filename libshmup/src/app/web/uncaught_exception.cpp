#include <cstdio>
#include <exception>

#include <emscripten.h>

#include "app/web/browser.hpp"

/// Says what the exception that left `main` was, as a desktop's C++ runtime does. The page has only its
/// address.
extern "C" EMSCRIPTEN_KEEPALIVE void shmup_web_print_exception() {
    try {
        shmup::detail::shmup_web_throw_again();
    } catch (const std::exception& thrown) {
        std::fprintf(stderr, "%s\n", thrown.what());
    } catch (...) {
        std::fputs("an exception that is no std::exception\n", stderr);
    }
}
