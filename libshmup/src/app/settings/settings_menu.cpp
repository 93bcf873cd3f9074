#include <algorithm>
#include <utility>

#include "app/settings/settings_pages.hpp"
#include "app/text/fitted_text.hpp"

namespace shmup {
namespace {

/// The style, shrunk until its width and twelve of its rows fit.
MenuStyle fitted_menu_style(MenuStyle style, Vektor2D screen) {
    const float scale = std::min({1.0F, 0.94F * screen.x / style.width, screen.y / (12 * style.row_height)});
    style.width *= scale;
    style.row_height *= scale;
    style.text.size *= scale;
    // The title and the notes take the room of five rows.
    style.max_rows = static_cast<int>(std::min(screen.y / style.row_height + 0.01F, 40.0F)) - 5;
    return style;
}

}  // namespace

SettingsMenu::Pages::Pages(App& its_app, Audio& its_audio, Result<SaveFolder> folder, SettingsOptions given)
    : app(its_app), audio(its_audio), options(std::move(given)), store(app, audio, std::move(folder)) {
    options.players = std::clamp(options.players, 0, max_players);
    std::erase_if(options.extras, [](const MenuItem& extra) { return extra.choices.empty(); });
    options.extras = Menu(options.extras).items();  // This gives each an id, and a choice that it has.
    list_controls();
}

std::string SettingsMenu::Pages::word(const std::string& text) const {
    const auto found = options.translations.find(text);
    return found == options.translations.end() ? text : found->second;
}

void SettingsMenu::Pages::add_row(MenuItem item, std::function<void(int)> act) {
    item.label = word(item.label);
    for (std::string& choice : item.choices) choice = word(choice);
    if (!item.label.empty()) rows.push_back({std::move(item), std::move(act)});
}

void SettingsMenu::Pages::add_number_row(MenuItem item, const std::vector<int>& values, int present,
                                         const std::function<std::string(int)>& text,
                                         const std::function<void(int)>& choose) {
    for (const int value : values) item.choices.push_back(text(value));
    item.choice = static_cast<int>(std::find(values.begin(), values.end(), present) - values.begin());
    add_row(std::move(item), [values, choose](int index) { choose(values[index]); });
}

void SettingsMenu::Pages::add_main_rows() {
    using detail::SystemSetting;
    if (options.players > 0)
        add_row({.label = "Controls", .detail = word("Keys and gamepads")}, [this](int) { turn_to(true); });
    const detail::SystemSettings& system = store.system();
    for (const detail::SystemSettingSpec& spec : detail::system_setting_specs) {
        const SystemSetting setting = spec.setting;
        if (!system.offers(setting)) continue;
        const std::vector<int> values = system.choices(setting);
        const bool scale = setting == SystemSetting::window_scale;
        add_number_row(
            {.label = std::string(spec.label),
             .enabled = !scale || !app.full_screen(),
             .wraps = !scale && setting > SystemSetting::music_volume},
            values, system.get(setting), [&](int value) { return system.text(setting, value); },
            [this, &spec](int value) { store.choose(spec.setting, std::clamp(value, spec.low, spec.high)); });
    }
    for (const MenuItem& extra : options.extras) {
        MenuItem item = extra;
        item.choice = store.choice_in(extra);
        add_row(item, [this, &extra](int index) { store.choose(extra, index); });
    }
    add_row({"Restore defaults"}, [this](int) { store.restore_system(options.extras); });
    add_row({"Back"}, [this](int) { leaving = true; });
}

void SettingsMenu::Pages::make_rows() {
    rows.clear();
    if (on_controls) {
        add_control_rows();
    } else {
        add_main_rows();
    }
    std::vector<MenuItem> items;
    for (const Row& row : rows) items.push_back(row.item);
    menu.set_items(std::move(items));
}

void SettingsMenu::Pages::turn_to(bool to_controls) {
    on_controls = to_controls;
    menu = {};
}

void SettingsMenu::Pages::step_rows() {
    make_rows();
    const MenuEvents events = menu.step(menu_input(app));
    if (!events.back && !events.moved && !events.chosen && !events.changed) return;
    hint.clear();
    if (events.back) {
        leaving = !on_controls;
        turn_to(false);
    } else if (events.chosen || events.changed) {
        const int index = menu.selected().value_or(0);
        rows[index].act(menu.items()[index].choice);
    }
    if (!events.moved || events.changed) save();
    audio.play(options.sound);
}

void SettingsMenu::Pages::save() {
    if (const Result<void> saved = store.save(); !saved)
        fault = word("Not saved").append(": ") + to_string(saved.error());
}

SettingsMenu::SettingsMenu(App& app, Audio& audio, Result<SaveFolder> folder, SettingsOptions options)
    : pages_(std::make_unique<Pages>(app, audio, std::move(folder), std::move(options))) {}
SettingsMenu::SettingsMenu(SettingsMenu&& other) noexcept = default;
SettingsMenu& SettingsMenu::operator=(SettingsMenu&& other) noexcept = default;
SettingsMenu::~SettingsMenu() = default;

Result<void> SettingsMenu::load(FunctionRef<void()> overrule) {
    Result<void> loaded = pages_->store.load(pages_->options.extras);
    pages_->fault = loaded ? "" : to_string(loaded.error());
    if (overrule) overrule();
    pages_->store.overlook_screen_mode();
    return loaded;
}

Result<void> SettingsMenu::save() {
    return pages_->store.save();
}

bool SettingsMenu::step() {
    Pages& pages = *pages_;
    pages.app.hold_still();
    if (pages.just_bound && pages.app.held(*pages.just_bound) && !pages.app.any_pressed()) return true;
    pages.just_bound.reset();
    if (pages.capture) {
        pages.step_capture();
    } else {
        pages.step_rows();
    }
    if (!std::exchange(pages.leaving, false)) return true;
    pages.turn_to(false);
    pages.fault.clear();
    return false;
}

void SettingsMenu::draw(int layer) {
    Pages& pages = *pages_;
    pages.make_rows();
    const Canvas canvas = pages.app.canvas().on_layer(layer);
    const Vektor2D screen = pages.app.screen().size();
    const MenuStyle style = fitted_menu_style(pages.options.style, screen);
    const float row = style.row_height;
    const auto shown = static_cast<float>(std::min(static_cast<int>(pages.rows.size()), style.max_rows));
    const float top = shown * row / 2;
    pages.menu.draw(canvas, {0, top}, style);

    const std::string title = pages.word(pages.on_controls ? "Controls" : "Settings");
    TextStyle text = style.text;
    text.size *= 1.5F;
    canvas.text(title, {0, top + 1.55F * row},
                detail::fitted(canvas, title, text, Align::centre, style.width));

    const std::string& note = pages.hint.empty() ? pages.fault : pages.hint;
    text.size = (pages.hint.empty() ? 0.55F : 0.75F) * style.text.size;
    text.colour = style.highlight;
    text.align = Align::centre;
    text.anchor = Anchor::top;
    text.wrap = 0.94F * screen.x;
    canvas.text(note, {0, top - shown * row}, text);
}

int SettingsMenu::choice(Name id) const {
    for (const MenuItem& extra : pages_->options.extras) {
        if (extra.id == id) return pages_->store.choice_in(extra);
    }
    return 0;
}

}  // namespace shmup
