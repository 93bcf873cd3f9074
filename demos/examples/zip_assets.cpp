// Assets from a zip, through PhysicsFS. The build packs the folder zip_assets/ beside the program. The sheet
// names its picture and the actor table names its pattern, and those come from the zip too. The arrows fly.

#include <algorithm>
#include <memory>

#include <physfs.h>

#include <shmup/shmup.hpp>
using namespace shmup;

auto physfs_failure() {
    const char* cause = PHYSFS_getErrorByCode(PHYSFS_getLastErrorCode());
    return failure({.cause = cause != nullptr ? cause : "unknown error"});
}

Result<std::string> read_from_zip(const std::string& name, std::size_t limit) {
    const std::unique_ptr<PHYSFS_File, int (*)(PHYSFS_File*)> file(PHYSFS_openRead(name.c_str()),
                                                                   PHYSFS_close);
    if (!file) return physfs_failure();
    // One byte past the limit is enough for the loader to refuse the file.
    std::string bytes(std::min<PHYSFS_uint64>(PHYSFS_fileLength(file.get()), limit + 1), '\0');
    if (PHYSFS_readBytes(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes))
        return physfs_failure();
    return bytes;
}

Result<std::vector<std::string>> list_in_zip(const std::string& folder) {
    char** list = PHYSFS_enumerateFiles(folder.c_str());
    if (list == nullptr) return physfs_failure();
    std::vector<std::string> names;
    for (char** name = list; *name != nullptr; ++name) names.emplace_back(*name);
    PHYSFS_freeList(list);
    return names;
}

/// The zip's root, as a folder that every loader takes.
Result<FilePath> open_zip(const char* program, const FilePath& zip) {
    if (PHYSFS_init(program) == 0 || PHYSFS_mount(zip.text().c_str(), "/", 1) == 0)
        return in_file(zip, Result<FilePath>(physfs_failure()));
    return FilePath(VirtualFileSystem{.name = zip.text(), .read = read_from_zip, .list = list_in_zip});
}

int main(int /*count*/, char** arguments) {
    const FilePath assets = open_zip(arguments[0], program_folder().value() / "zip_assets.zip").value();
    auto app = App::open({.title = "Assets from a zip"}).value();
    const std::vector<FilePath> art = list_folder(assets / "art").value();
    for (const FilePath& file : art) {
        if (file.extension() == ".json") require_success(app.load_atlas(file));
    }

    World world({.playfield = {.half_size = {240, 320}},
                 .catalogue = load_actor_table(assets / "rules/actors.toml").value()});
    const ActorId ship = world.spawn(
        {.shape = Circle{8}, .position = {0, -260}, .edge = Edge::confined, .invulnerable_ticks = unlimited});
    Actor& moth = *world.find(world.spawn("moth", {0, 200}));
    moth.clips = load_atlas(assets / "art/moth.json").value().find("moth")->clips;
    moth.clip = "fly";
    while (app.next_frame()) {
        while (app.next_tick()) {
            world.set_velocity(ship, 4.0F * app.input().stick());
            world.step();
        }
        app.draw(world);
    }
    PHYSFS_deinit();
}
