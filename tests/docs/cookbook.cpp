#include "cookbook.hpp"

#include <shmup/formats/actor_table.hpp>

namespace shmup::test {
namespace {

// The text between the next `open` after `at` and the `close` after that. It moves `at` to that `close`.
std::string next_between(const std::string& page, std::size_t& at, const std::string& open,
                         const char* close) {
    const std::size_t start = page.find(open, at) + open.size();
    at = page.find(close, start);
    return page.substr(start, at - start);
}

}  // namespace

World Cookbook::scene_of(const Recipe& recipe) const {
    World world({.playfield = {.half_size = {240, 320}}, .seed = 1, .catalogue = catalogue});
    world.spawn({.shape = Circle{8}, .position = {0, -240}, .invulnerable_ticks = unlimited});
    world.spawn({.shape = Circle{12}, .faction = Faction{1}, .position = {0, 200}, .script = recipe.script});
    return world;
}

Result<Cookbook> load_cookbook() {
    const std::string folder = SOURCE_FOLDER "/docs/";
    const Result<std::string> page = read_file(folder + "cookbook.md");
    if (!page) return tl::unexpected(page.error());
    std::size_t at = 0;
    const Result<Catalogue> catalogue = parse_actor_table(next_between(*page, at, "```toml\n", "```"));
    if (!catalogue) return tl::unexpected(catalogue.error());

    Cookbook book{*catalogue};
    while (page->find("```pattern\n", at) != std::string::npos) {
        const std::string picture = next_between(*page, at, "<img src=\"", "\"");
        const int tick = std::stoi(next_between(*page, at, "alt=\"Tick ", "\""));
        const Result<Script> script = compile_pattern(next_between(*page, at, "```pattern\n", "```"),
                                                      vocabulary_of(*catalogue), picture);
        if (!script) return tl::unexpected(script.error());
        book.recipes.push_back({folder + picture, tick, *script});
    }
    return book;
}

}  // namespace shmup::test
