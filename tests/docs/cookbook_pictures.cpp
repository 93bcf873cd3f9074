// Draws the pictures of docs/cookbook.md from its own code blocks.

#include <cstdio>

#include <shmup/app/app.hpp>

#include "cookbook.hpp"

namespace shmup::test {
namespace {

// Sixteen levels for each channel make the file several times smaller.
Image posterised(Image image) {
    for (Pixel& pixel : image.pixels) {
        for (std::uint8_t* channel : {&pixel.red, &pixel.green, &pixel.blue}) {
            *channel = static_cast<std::uint8_t>((*channel + 8) / 17 * 17);
        }
    }
    return image;
}

Result<void> draw_pictures() {
    const Result<Cookbook> book = load_cookbook();
    if (!book) return tl::unexpected(book.error());
    Result<App> app = App::open({.size = {216, 288}, .background = rgb(0x111122), .ticks_per_frame = 1});
    if (!app) return tl::unexpected(app.error());
    for (const Recipe& recipe : book->recipes) {
        World world = book->scene_of(recipe);
        while (world.tick() < recipe.tick) world.step();
        app->next_frame();
        app->canvas(app->camera_on(world)).draw(world, [](const Actor& actor, ActorDrawing& drawing) {
            drawing.colour = actor.faction == Faction{0} ? faction_colour(actor.faction) : Colour();
            return true;
        });
        if (Result<void> saved = save_png(recipe.picture, posterised(app->screenshot())); !saved)
            return saved;
    }
    return {};
}

}  // namespace
}  // namespace shmup::test

int main() {
    const shmup::Result<void> drawn = shmup::test::draw_pictures();
    if (!drawn) std::fprintf(stderr, "%s\n", to_string(drawn.error()).c_str());
    return drawn ? 0 : 1;
}
