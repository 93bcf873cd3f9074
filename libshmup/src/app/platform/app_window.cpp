#include "app/app_parts.hpp"

namespace shmup {

bool App::full_screen() const {
    return parts_->window->full_screen();
}

void App::set_full_screen(bool full) {
    parts_->window->set_full_screen(full);
}

void App::set_title(const std::string& title) {
    parts_->window->set_title(title);
}

bool App::focused() const {
    return parts_->window->focused();
}

Vektor2D App::window_size() const {
    return parts_->window->size();
}

void App::set_window_size(Vektor2D size) {
    parts_->window->set_size(size);
}

std::vector<std::string> App::monitor_names() const {
    return parts_->window->monitor_names();
}

int App::monitor() const {
    return parts_->window->monitor();
}

void App::set_monitor(int index) {
    parts_->window->set_monitor(index);
}

int App::screen_rotation() const {
    return 90 * parts_->window->quarter_turns();
}

void App::set_screen_rotation(int degrees) {
    parts_->window->set_quarter_turns(detail::quarter_turns_in(degrees));
}

GLFWwindow* App::glfw_window() const {
    return parts_->window->handle();
}

}  // namespace shmup
