#include "app/platform/main_window.hpp"

namespace shmup::detail {

MainWindow::MainWindow(const AppOptions& options)
    : screen_size_(options.size),
      pixel_art_(options.pixel_art),
      quarter_turns_(quarter_turns_in(options.screen_rotation)) {}

Result<std::unique_ptr<MainWindow>> MainWindow::open(const AppOptions& options) {
    if (!allowed_sizes.contains(options.size))
        return failure({.cause = "the screen's width and height must be from 1 to 16384"});
    if (options.window_size && !allowed_sizes.contains(*options.window_size))
        return failure({.cause = "the window's width and height must be from 1 to 16384"});
    if (options.screen_rotation % 90 != 0)
        return failure({.cause = "the screen's rotation must be 0, 90, 180 or 270 degrees"});
    return open_on_platform(options);
}

}  // namespace shmup::detail
