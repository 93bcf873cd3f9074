#include "formats/tiled/small_map.hpp"
#include "support/command.hpp"

namespace shmup::test {
namespace {

/// Has Tiled itself save maps as JSON, in a copy of their folder.
struct TiledJsonExport : testing::Test {
    void SetUp() override {
        if (run_command("command -v tiled").status != 0) GTEST_SKIP() << "Tiled is not installed";
        std::filesystem::copy(fixture("tiled/maps"), folder.path());
    }

    std::filesystem::path exported(const std::string& name, const std::string& what = "map") const {
        std::filesystem::path json = folder.path() / (name + ".json");
        const Finished run =
            run_command("HOME=" + shell_word(folder.path()) + " QT_QPA_PLATFORM=offscreen tiled --export-" +
                        what + " json " + shell_word(folder.path() / name) + " " + shell_word(json));
        EXPECT_EQ(run.status, 0) << run.err;
        return json;
    }

    void expect_same_level(const std::string& name, const LevelOptions& options = {}) const {
        const Result<Level> from_xml = load_level(folder.path() / name, options);
        ASSERT_TRUE(succeeded(from_xml));
        EXPECT_EQ(description_of(load_level(exported(name), options)), description_of(from_xml)) << name;
    }

    ScratchFolder folder;
};

TEST_F(TiledJsonExport, GivesTheSameLevelInEachEncoding) {
    for (const char* name : {"csv.tmx", "base64.tmx", "zlib.tmx", "zstd.tmx", "infinite.tmx"})
        expect_same_level(name);
}

TEST_F(TiledJsonExport, GivesTheSameLevelForTheSideScrollersMaps) {
    std::filesystem::copy(
        std::filesystem::path(SOURCE_FOLDER) / "demos/sidescroller/assets", folder.path(),
        std::filesystem::copy_options::overwrite_existing | std::filesystem::copy_options::recursive);
    for (const char* name : {"classic.tmx", "hills.tmx", "forge.tmx"}) expect_same_level(name);
}

TEST_F(TiledJsonExport, KeepsShapesTextTintsAndTypedProperties) {
    folder.write("four.png", blank_png(32, 32));
    folder.write(
        "more.tmx",
        "<map orientation='orthogonal' renderorder='left-up' width='4' height='1' tilewidth='16' "
        "tileheight='16' "
        "backgroundcolor='#804020' parallaxoriginx='3'>" +
            four_tiles("<tile id='0'><objectgroup><object id='1' x='1'><polygon points='0,0 9,3 "
                       "2.5,8'/></object></objectgroup></tile>",
                       "objectalignment='top'") +
            "<group name='g' opacity='0.5' tintcolor='#ff8000' parallaxy='0.5'>" +
            row_of_tiles("2,0,0,3", "name='far' width='4' height='1'") + "</group>" +
            row_of_tiles("1,2684354561,0,9", "name='ground' width='4' height='1' visible='0'") +
            "<imagelayer name='sky' repeatx='1'><image source='sky.png' trans='ff00ff'/></imagelayer>" +
            object_layer("<object id='1' gid='2' x='9' y='3' width='4' height='5'>" +
                         one_property("a", "0.1", "float") +
                         "</object>"
                         "<object id='2' width='8' height='4' type='solid'>" +
                         one_property("b", "kit/c.pattern", "file") +
                         "<ellipse/></object>"
                         "<object id='3' width='8' height='4'>" +
                         one_property("c", "#ff010203", "color") + "<text>\"弾\"\nb</text></object>") +
            "</map>");
    const Level level = load_level(exported("more.tmx"), {.walls = {{.shapes = true}}}).value();
    EXPECT_EQ(level.objects.at(2).text, "\"弾\"\nb");
    EXPECT_GT(level.terrain.boxes.size(), 8U);
    expect_same_level("more.tmx", {.walls = {{.shapes = true}}});
}

TEST_F(TiledJsonExport, MixesWithXmlInAnyWay) {
    const std::string expected = description_of(load_level(folder.path() / "csv.tmx"));
    exported("sheet.tsx", "tileset");
    folder.write("coin.tj", R"({"type": "template", "tileset": {"firstgid": 1, "source": "sheet.tsx.json"},
        "object": {"name": "prize", "type": "", "gid": 5.0, "id": 0, "width": 8, "height": 8, "rotation": 0, "visible": true,
                   "properties": [{"name": "secret", "type": "bool", "value": true}]}})");
    for (const std::filesystem::path& map : {folder.path() / "csv.tmx", exported("csv.tmx")}) {
        const std::string mixed = with_replaced(
            with_replaced(contents_of(map), "sheet.tsx", "sheet.tsx.json"), "coin.tx", "coin.tj");
        EXPECT_EQ(description_of(parse_level(mixed, {}, map)), expected);
    }
}

std::string json_map(const std::string& layer, const std::string& more = "") {
    return R"({"width": 4, "height": 1, "tilewidth": 16, "tileheight": 16, )" + more + "\n\"layers\": [\n" +
           layer + "]}";
}

TEST(TiledJson, TheLayoutFromBeforeVersion1Point2Loads) {
    const auto level = parse_level(json_map(
        R"({"type": "tilelayer", "data": [1, 2, 3, 4], "properties": {"depth": "3"}})",
        R"("tilesets": [{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "image": "a.png", "imagewidth": 32,
            "imageheight": 32, "tiles": {"0": {"type": "solid"}, "1": {"type": "x"}},
            "tileproperties": {"1": {"one_way": true}, "2": {"slope_left": 0}},
            "tilepropertytypes": {"1": {"one_way": "bool"}}}],)"));
    ASSERT_EQ(rows_of(level), Rows{"#-/."});
    EXPECT_EQ(level->layers[0].properties.integer("depth"), 3);
}

TEST(TiledJson, ClassesListsAndCapsulesAreAsInXml) {
    const auto from_json = parse_level(
        json_map(R"({"type": "objectgroup", "name": "things", "class": "k", "mode": "add", "objects": [
        {"class": "solid", "capsule": true, "ellipse": false, "width": 8, "height": 4, "opacity": 0.5, "properties": [
            {"name": "a", "type": "class", "propertytype": "A", "value": {"b": {"c": 2}, "d": true}},
            {"name": "e", "type": "list", "value": [{"type": "int", "value": 1}, {"type": "class", "value": {"f": "g"}},
                                                    {"type": "list", "value": []}]}]}]})"));
    const auto from_xml = small_map(
        "<objectgroup name='things' class='k' mode='add'><object class='solid' width='8' height='4' "
        "opacity='0.5'><capsule/><properties>"
        "<property name='a'><properties><property name='b'>" +
        one_property("c", "2") +
        "</property><property name='d' value='true'/></properties></property>"
        "<property name='e' type='list'><item value='1'/><item>" +
        one_property("f", "g") + "</item><item type='list'/></property></properties></object></objectgroup>");
    EXPECT_EQ(description_of(from_json), description_of(from_xml));
    EXPECT_EQ(from_json.value().objects.at(0).properties.text("e.1.f"), "g");
}

TEST(TiledJson, FaultsNameTheirFileAndPlace) {
    const auto error = [](const std::string& layer, const std::string& more = "") {
        return error_of(load_level(memory_folder({{"a.tmj", json_map(layer, more)},
                                                  {"b.tsj", "{\n\"type\": \"tileset\", \"tiles\": 3}"}}) /
                                   "a.tmj"));
    };
    EXPECT_THAT(error(R"({"type": "tilelayer", "data": [0, -1, 0, 0]})"), HasSubstr("a.tmj:3:35: "));
    EXPECT_THAT(error(R"({"type": "tilelayer", "data": [0, 0]})"),
                HasSubstr("a.tmj:3:31: the layer's data is truncated"));
    EXPECT_THAT(error(R"({"type": "tilelayer", "encoding": "base64", "data": "!"})"),
                HasSubstr("a.tmj:3:53: the data is not base64"));
    EXPECT_THAT(error(R"({"type": "objectgroup", "objects": [{"x": "left"}]})"),
                HasSubstr("a.tmj:3:37: 'x' of the object must be a number"));
    EXPECT_THAT(error(R"({"type": "objectgroup", "objects": [{"x": [1]}]})"),
                HasSubstr("a.tmj:3:43: 'x' must be"));
    EXPECT_THAT(error("", R"("orientation": "isometric",)"), HasSubstr("a.tmj:1:1: the map is isometric"));
    EXPECT_THAT(error("", R"("tilesets": [{"firstgid": 1, "source": "b.tsj"}],)"), HasSubstr("b.tsj:2:29: "));
    EXPECT_THAT(error("", R"("tilesets": [{"firstgid": 1, "source": "a.tmj"}],)"),
                HasSubstr("not a Tiled tileset"));

    std::string nested;
    for (int depth = 0; depth < 70; ++depth)
        nested = std::string(R"({"type": "group", "layers": [)").append(nested).append("]}");
    EXPECT_THAT(error(nested), HasSubstr("more than 64 deep"));
    EXPECT_THAT(error(R"({"type": "tilelayer", "width": 99999, "height": 99999, "data": []})"),
                HasSubstr("the limit is"));
}

}  // namespace
}  // namespace shmup::test
