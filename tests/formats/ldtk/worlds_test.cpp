#include "formats/ldtk/projects.hpp"
#include "support/scratch_folder.hpp"

namespace shmup::test {
namespace {

using testing::ElementsAre;

std::string two_worlds() {
    return ldtk_project(
        R"("levels": [], "worlds": [{"identifier": "Above", "worldLayout": "Free", "levels": [)" +
        ldtk_level("Hall", {32, 16}, R"("iid": "h1", "worldX": 0, "worldY": 16, "layerInstances": [],
                   "__neighbours": [{"levelIid": "t1", "dir": "ne"}, {"levelIid": "gone", "dir": "w"}])") +
        "," +
        ldtk_level("Tower", {16, 48},
                   R"("iid": "t1", "worldX": 32, "worldY": -32, "worldDepth": 1, "layerInstances": [])") +
        R"(]}, {"identifier": "Below", "worldLayout": "LinearHorizontal", "levels": [)" +
        ldtk_level("Hall", {64, 16}) + "," + ldtk_level("Pit", {16, 32}) + "]}]");
}

TEST(LdtkWorlds, ALevelIsFoundByItsNameItsWorldOrItsIid) {
    const auto width = [](const char* name) {
        return parse_level(two_worlds(), {.name = name}).value().bounds().size().x;
    };
    EXPECT_EQ(width(""), 32);
    EXPECT_EQ(width("Tower"), 16);
    EXPECT_EQ(width("Below/Hall"), 64);
    EXPECT_EQ(width("h1"), 32);
    EXPECT_EQ(error_of(parse_level(two_worlds(), {.name = "Hall"}, "a.ldtk")),
              "a.ldtk: several levels are named 'Hall': choose among 'Above/Hall', 'Below/Hall'");
    EXPECT_THAT(error_of(parse_level(two_worlds(), {.name = "Attic"})),
                HasSubstr("no level is named 'Attic': the project has 'Above/Hall', "));
}

TEST(LdtkWorlds, EachLevelKnowsItsPlaceAndItsNeighbours) {
    const std::vector<Level> levels =
        load_levels(memory_folder({{"a", two_worlds()}}) / "a", {.cell_size = Vektor2D(32, 32)}).value();
    ASSERT_EQ(levels.size(), 4U);
    EXPECT_EQ(levels[0].place.bounds, (Rect{{0, -64}, {64, -32}}));
    ASSERT_EQ(levels[0].neighbours.size(), 1U);
    const LevelPlace& tower = levels[0].neighbours[0];
    EXPECT_EQ(std::tuple(tower.name, tower.world, tower.iid, tower.side, tower.depth),
              std::tuple("Tower", "Above", "t1", "ne", 1));
    EXPECT_EQ(tower.bounds, (Rect{{64, -32}, {96, 64}}));
    EXPECT_THAT(warnings_of(levels[0]), ElementsAre(HasSubstr("the neighbour is left out")));
    EXPECT_TRUE(levels[1].warnings.empty());

    EXPECT_EQ(levels[3].place.bounds, (Rect{{128, -64}, {160, 0}}));
    ASSERT_EQ(levels[2].neighbours.size(), 1U);
    EXPECT_EQ(levels[2].neighbours[0].side, "e");
    EXPECT_EQ(levels[3].neighbours.at(0).side, "w");
}

TEST(LdtkWorlds, ALevelInItsOwnFileIsTheSame) {
    const std::string layer =
        ldtk_layer("Walls", "IntGrid", 16, {2, 1}, R"("intGridCsv": [1, 0], "__tilesetDefUid": 7,
                                         "autoLayerTiles": [{"px": [0, 0], "src": [2, 2]}])");
    const std::string whole =
        ldtk_level("Room", {32, 16}, R"("iid": "r1", "layerInstances": [)" + layer + "]");
    const std::string stub = ldtk_level(
        "Room", {32, 16}, R"("iid": "r1", "layerInstances": null, "externalRelPath": "a/Room.ldtkl")");
    const auto files =
        std::make_shared<MemoryFiles>(MemoryFiles{{"one.ldtk", ldtk_project("\"levels\": [" + whole + "]")},
                                                  {"a.ldtk", ldtk_project("\"levels\": [" + stub + "]")},
                                                  {"a/Room.ldtkl", whole}});
    const FilePath root = shared_memory_folder(files);
    const LevelOptions options{.walls = {{"Walls"}}};
    for (const char* name : {"a.ldtk", "a/Room.ldtkl"}) {
        const Result<Level> level = load_level(root / name, options);
        ASSERT_EQ(rows_of(level), Rows{"#."});
        EXPECT_EQ(description_of(level), description_of(load_level(root / "one.ldtk", options)));
        EXPECT_THAT(level->files, testing::UnorderedElementsAre(root / "a.ldtk", root / "a/Room.ldtkl"));
        EXPECT_EQ(level->pictures.at(0).path, root / "art/cave.png");
    }
    EXPECT_THAT(error_of(parse_level(whole, {}, root / "Room.ldtkl")),
                HasSubstr("load the project, and name the level"));
    (*files)["a/Room.ldtkl"] = with_replaced(whole, "[1, 0]", "[1, true]");
    EXPECT_THAT(error_of(load_level(root / "a.ldtk")), HasSubstr("Room.ldtkl:2:"));
    files->erase("a/Room.ldtkl");
    EXPECT_THAT(error_of(load_level(root / "a.ldtk")),
                testing::ContainsRegex("a.ldtk:3:[0-9]+: the level's file 'a/Room.ldtkl'"));
}

TEST(LdtkWorlds, ALevelsOwnFileFindsItsProjectHoweverItsFolderIsWritten) {
    const ScratchFolder folder;
    const std::string room = ldtk_level("Room", {32, 16}, R"("iid": "r1", "layerInstances": [])");
    std::filesystem::create_directories(folder.path() / "cave/deeper");
    folder.write("cave.ldtk", ldtk_project(std::string("\"levels\": [").append(room).append("]")));
    folder.write("cave/Room.ldtkl", room);
    for (const char* name : {"cave/./Room.ldtkl", "cave/deeper/../Room.ldtkl"})
        EXPECT_TRUE(succeeded(load_level(folder.path() / name))) << name;
}

TEST(LdtkWorlds, AProjectFromBeforeVersion1Loads) {
    const std::string layers =
        ldtk_layer("Walls", "IntGrid", 16, {2, 1}, R"("intGrid": [{"coordId": 1, "v": 0}])") + "," +
        ldtk_layer("Things", "Entities", 16, {2, 1},
                   R"("entityInstances": [{"__identifier": "A", "defUid": 1, "px": [8, 16]}])");
    const auto level = parse_level(
        R"({"jsonVersion": "0.6.2", "defs": {"entities": [{"uid": 1, "width": 4, "height": 8, "pivotY": 1}]}, "levels": [)" +
            ldtk_level("A", {32, 16},
                       R"("uid": 0, "__neighbours": [{"levelUid": 4, "dir": "e"}], "layerInstances": [)" +
                           layers + "]") +
            "," + ldtk_level("B", {16, 16}, R"("uid": 4)") + "]}",
        {.walls = {{.type = "1"}}});
    ASSERT_EQ(rows_of(level), Rows{".#"});
    EXPECT_EQ(level->objects.at(0).bounds(), (Rect{{8, 0}, {12, 8}}));
    EXPECT_EQ(level->neighbours.at(0).name, "B");
}

TEST(LdtkWorlds, NoTruncationLoads) {
    const std::string text = two_worlds();
    for (std::size_t size = 2; size < text.size(); ++size)
        ASSERT_FALSE(parse_level(text.substr(0, size))) << size;
}

}  // namespace
}  // namespace shmup::test
