#include "formats/tiled/small_map.hpp"

// Maps that are stale, odd or from a later Tiled load as Tiled shows them. What is left out has a warning.

namespace shmup::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(TiledPictures, ASheetThatHasGrownHasMoreTiles) {
    const Level taller =
        small_map(four_tiles() + row_of_tiles("5,6,0,0"), {}, {{"four.png", blank_png(32, 48)}}).value();
    EXPECT_EQ(sprites_of_layer(taller, 0).at(1).rect, (PixelRect{16, 32, 16, 16}));
    EXPECT_THAT(warnings_of(taller), IsEmpty());

    const Level wider =
        small_map(four_tiles() + row_of_tiles("3,0,0,0"), {}, {{"four.png", blank_png(48, 32)}}).value();
    EXPECT_EQ(sprites_of_layer(wider, 0).at(0).rect, (PixelRect{32, 0, 16, 16}));
    EXPECT_THAT(warnings_of(wider), ElementsAre(HasSubstr("saved with 2 columns, but its picture has 3")));
}

TEST(TiledPictures, WallsDoNotDependOnTheArt) {
    const std::string map = four_tiles() + row_of_tiles("1,4,0,0", "class='solid'");
    const auto shrunk = small_map(map, {}, {{"four.png", blank_png(32, 16)}});
    ASSERT_EQ(rows_of(shrunk), Rows{"##.."});
    EXPECT_EQ(sprites_of_layer(*shrunk, 0).size(), 1U);
    EXPECT_THAT(warnings_of(*shrunk), ElementsAre(HasSubstr("tile 3 of the tileset 'four' has no picture")));

    const auto unreadable = small_map(map, {}, {{"four.png", "damaged"}});
    ASSERT_EQ(rows_of(unreadable), Rows{"##.."});
    EXPECT_EQ(sprites_of_layer(*unreadable, 0).at(1).rect, (PixelRect{16, 16, 16, 16}));
}

TEST(TiledPictures, APicturesOwnSizeBeatsTheStatedOne) {
    const std::string stale = "<image source='four.png' width='16' height='8'/>";
    const Level level = small_map("<tileset firstgid='1'><tile id='0'>" + stale + "</tile></tileset>" +
                                  row_of_tiles("1,0,0,0") + "<imagelayer>" + stale + "</imagelayer>")
                            .value();
    for (const int layer : {0, 1}) {
        EXPECT_EQ(sprites_of_layer(level, layer).at(0).rect, (PixelRect{0, 0, 32, 32}));
        EXPECT_EQ(sprites_of_layer(level, layer).at(0).size, Vektor2D(32, 32));
    }
    const std::string bmp = contents_of(fixture("image/samples/24-bit.bmp"));
    const Level other = small_map("<imagelayer>" + stale + "</imagelayer>", {}, {{"four.png", bmp}}).value();
    EXPECT_EQ(other.layers[0].image->rect.width, parse_image(bmp)->width);
}

TEST(TiledPictures, OneThatIsStoredInTheMapLoads) {
    const std::string png =
        "iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAIAAAB7QOjdAAAADUlEQVR4nGP4zwAE/wEHAAH/4iOeWQAAAABJRU5ErkJggg==";
    const Level level = small_map("<imagelayer><image format='png'><data encoding='base64'>" + png +
                                  "</data></image></imagelayer>"
                                  "<imagelayer><image source='data:image/png;base64," +
                                  png + "'/></imagelayer>")
                            .value();
    ASSERT_EQ(level.pictures.size(), 2U);
    EXPECT_NE(level.pictures[0].path, level.pictures[1].path);
    for (const LevelPicture& picture : level.pictures)
        EXPECT_THAT(load_level_picture(picture).value().pixels,
                    ElementsAre(Pixel{255, 0, 0}, Pixel{0, 0, 255}));
    EXPECT_EQ(level.layers[1].bounds.size(), Vektor2D(2, 1));
}

TEST(TiledPictures, AnImageLayersOldPlaceCountsOnlyWithoutAnOffset) {
    for (const std::string place :
         {"x='8' y='4'", "offsetx='8' offsety='4'", "x='8' y='4' offsetx='8' offsety='4'"}) {
        const Level level =
            small_map("<imagelayer " + place + "><image source='four.png'/></imagelayer>").value();
        EXPECT_EQ(level.layers[0].bounds, (Rect{{8, -20}, {40, 12}})) << place;
    }
}

TEST(TiledPictures, ATileObjectMayKeepItsAspect) {
    const auto drawn = [](const std::string& attributes) {
        const Level level =
            small_map("<tileset firstgid='1' " + attributes +
                          "><tile id='0'><image source='tall.png'/></tile></tileset>" +
                          object_layer("<object gid='1' x='0' y='16' width='64' height='16'/>"),
                      {}, {{"tall.png", blank_png(16, 32)}})
                .value();
        EXPECT_EQ(level.objects[0].bounds(), (Rect{{0, 0}, {64, 16}}));
        return region_of(sprites_of_layer(level, 0).at(0));
    };
    EXPECT_EQ(drawn(""), (Rect{{0, 0}, {64, 16}}));
    EXPECT_EQ(drawn("fillmode='preserve-aspect-fit'"), (Rect{{28, 0}, {36, 16}}));
    EXPECT_EQ(drawn("fillmode='preserve-aspect-fit' tilerendersize='grid'"), (Rect{{28, 0}, {36, 16}}));
}

TEST(TiledStrays, ACellThatNamesNoTileIsEmptyAndIsNamed) {
    const auto level =
        small_map(four_tiles() + "\n" + row_of_tiles("1,2,9,0", "name='ground' class='solid'"));
    ASSERT_EQ(rows_of(level), Rows{"##.."});
    EXPECT_THAT(warnings_of(*level),
                ElementsAre("memory/a.tmx:3:1: the cell (2, 0) of the layer 'ground' is left empty: the "
                            "tileset 'four' has no tile 8"));
}

TEST(TiledStrays, SoAreObjectsFramesAndGapsInACollection) {
    const Level level =
        small_map(four_tiles("<tile id='0'><animation><frame tileid='7' duration='9'/></animation></tile>") +
                  "<tileset firstgid='20' name='props' tilecount='2'><tile id='5'><image "
                  "source='four.png'/></tile></tileset>" +
                  row_of_tiles("1,20,25,0") +
                  object_layer("<object gid='9' x='0' y='16' width='8' height='8'/>"))
            .value();
    EXPECT_EQ(sprites_of_layer(level, 0).size(), 2U);
    EXPECT_EQ(level.objects.at(0).bounds(), (Rect{{0, 0}, {8, 8}}));
    EXPECT_THAT(warnings_of(level),
                ElementsAre(HasSubstr("the frame is left out"), HasSubstr("'props' has no tile 0"),
                            HasSubstr("left without its tile")));
}

TEST(TiledStrays, AMissingTilesetIsAnErrorOnlyIfItIsUsed) {
    const std::string tilesets = four_tiles() + "<tileset firstgid='9' source='gone.tsx'/>";
    EXPECT_THAT(warnings_of(small_map(tilesets + row_of_tiles("1,0,0,0")).value()),
                ElementsAre(HasSubstr("'gone.tsx' is missing")));
    EXPECT_THAT(error_of(small_map(tilesets + row_of_tiles("9,0,0,0"))),
                HasSubstr("the tileset 'gone.tsx' is missing"));
}

TEST(TiledStrays, WarningsAreFew) {
    std::string cells;
    std::string layers;
    for (int count = 0; count < 300; ++count) {
        cells += "9,";
        layers += "<layer/>";
    }
    const auto warnings =
        warnings_of(small_map(four_tiles() + row_of_tiles(cells, "width='300'") + layers).value());
    ASSERT_EQ(warnings.size(), 101U);
    EXPECT_THAT(warnings[5], HasSubstr("295 more cells"));
    EXPECT_THAT(warnings[100], HasSubstr("more warnings"));
}

TEST(TiledStrays, WhateverElseIsLeftOutIsSaid) {
    for (const auto& [body, said] :
         {std::pair{row_of_tiles("0,0,0,0", "mode='multiply'"), "without its blend mode, 'multiply'"},
          {row_of_tiles("0,0,0,0", "tintcolor='reddish'"), "'reddish' is not a colour"},
          {row_of_tiles("0,0,0,0", "", one_property("solid", "ture")), "true or false, not 'ture'"},
          {row_of_tiles("0,0,0,0", "", one_property("slope_left", "16")), "from 0 to 1"},
          {"<layer><data><tile/></data></layer>", "1 of its 4 cells"},
          {object_layer("<object class='solid'><polygon points=''/></object>"), "no points"}}) {
        EXPECT_THAT(warnings_of(small_map(body).value()), ElementsAre(HasSubstr(said)));
    }
}

TEST(TiledObjects, AWallByItsClassIsDrawnAndWhatTheGameSpawnsIsNot) {
    const std::string map =
        four_tiles("<tile id='0' type='solid'/><tile id='1' type='OneWay'/><tile id='2' type='crate'/>") +
        object_layer("<object gid='1'/><object gid='2'/><object gid='3'/><object gid='4' type='solid'/>");
    const Level level = small_map(map).value();
    EXPECT_EQ(level.terrain.boxes.size(), 3U);
    EXPECT_THAT(level.layers[0].scenery, ElementsAre(0, 1, 3));
    EXPECT_THAT(small_map(map, {.walls = {{.type = "crate"}}})->layers[0].scenery, ElementsAre(0, 1, 2, 3));
}

TEST(TiledObjects, TheirOwnClassAndPropertiesBeatTheirTemplatesAndTiles) {
    const MemoryFiles kit{{"shelf.tx", "<template><object width='8' height='8'>" +
                                           one_property("one_way", "true") + "</object></template>"},
                          {"wall.tx", "<template><object type='solid' width='8' height='8'>" +
                                          one_property("power", "5") + "</object></template>"}};
    const auto walls = [&](const std::string& object) {
        return small_map(four_tiles("<tile id='0' type='solid'/>") + object_layer(object), {}, kit)
            .value()
            .terrain.boxes;
    };
    EXPECT_EQ(walls("<object template='shelf.tx'/>").at(0).solidity, Solidity::one_way);
    EXPECT_THAT(walls("<object template='shelf.tx'>" + one_property("one_way", "false") + "</object>"),
                IsEmpty());
    EXPECT_THAT(walls("<object template='shelf.tx'>" + one_property("solid", "false") + "</object>"),
                IsEmpty());
    EXPECT_THAT(walls("<object template='wall.tx' type='trigger'/>"), IsEmpty());
    EXPECT_THAT(walls("<object gid='1' type='trigger'/>"), IsEmpty());
    EXPECT_EQ(
        walls("<object template='wall.tx'>" + one_property("one_way", "false") + "</object>").at(0).power, 5);
    EXPECT_EQ(walls("<object template='wall.tx'>" + one_property("power", "0") + "</object>").at(0).power,
              unbreakable);
}

TEST(TiledObjects, AFilePropertyIsFromTheMapsFolderWhereverItIsWritten) {
    const MemoryFiles kit{
        {"kit/boss.tx", "<template><tileset firstgid='1' source='../art/b/c.tsx'/><object gid='1'>" +
                            one_property("script", "boss.pattern", "file") + "</object></template>"},
        {"art/b/c.tsx",
         "<tileset><properties><property name='up' type='file' value='../../../x.ogg'/>"
         "<property name='none' type='file' value=''/><property name='plain' value='y.ogg'/>"
         "<property name='all' type='list'><item type='file' "
         "value='../z.ogg'/></property></properties></tileset>"}};
    const Properties found =
        small_map(object_layer("<object template='kit/boss.tx'/>"), {}, kit).value().objects.at(0).properties;
    EXPECT_EQ(found.text("script"), "kit/boss.pattern");
    EXPECT_EQ(found.text("up"), "../x.ogg");
    EXPECT_EQ(found.text("none", "?"), "");
    EXPECT_EQ(found.text("plain"), "y.ogg");
    EXPECT_THAT(found.list("all"), ElementsAre("art/z.ogg"));
}

TEST(TiledObjects, AListKeepsItsItemsAndReplacesItsTemplatesWhole) {
    const auto foes = [](const std::string& items) {
        return "<properties><property name='foes' type='list'>" + items + "</property></properties>";
    };
    const MemoryFiles kit{{"wave.tx", "<template><object>" +
                                          foes("<item value='bat'/><item type='class'>" +
                                               one_property("size", "3") + "</item>") +
                                          "</object></template>"}};
    const Level level = small_map(object_layer("<object template='wave.tx'/><object template='wave.tx'>" +
                                               foes("<item value='rat'/>") + "</object>"),
                                  {}, kit)
                            .value();
    EXPECT_EQ(level.objects[0].properties.integer("foes"), 2);
    EXPECT_EQ(level.objects[0].properties.integer("foes.1.size"), 3);
    EXPECT_THAT(level.objects[1].properties.list("foes"), ElementsAre("rat"));
    EXPECT_FALSE(level.objects[1].properties.has("foes.1.size"));
    EXPECT_THAT(level.objects[0].properties.list("foes.1.size"), IsEmpty());
}

TEST(TiledObjects, OpacityTextAndCapsulesAreKept) {
    const Level level =
        small_map(four_tiles() +
                  "<objectgroup opacity='0.5'><object gid='1' y='16' opacity='0.5'/>"
                  "<object width='9' height='9'><text>Jump\r\nhere</text></object>"
                  "<object type='solid' width='48' height='16'><capsule/></object></objectgroup>")
            .value();
    EXPECT_EQ(sprites_of_layer(level, 0).at(0).tint.alpha, 64);
    EXPECT_EQ(sprite_of(level, level.objects[0])->tint.alpha, 64);
    EXPECT_EQ(level.objects[1].text, "Jump\nhere");
    EXPECT_THAT(warnings_of(level), ElementsAre(HasSubstr("are not drawn")));
    EXPECT_EQ(level.objects[2].outline, LevelObject::Outline::capsule);
    const Terrain terrain(level.terrain);
    EXPECT_TRUE(is_solid_at(terrain, {1, 8}));
    EXPECT_TRUE(is_solid_at(terrain, {9, 15.9F}));
    EXPECT_FALSE(is_solid_at(terrain, {1, 15}));
    EXPECT_FALSE(is_solid_at(terrain, {47, 1}));
}

TEST(TiledObjects, AMapInLatin1KeepsItsLetters) {
    const auto level = parse_level(
        "<?xml version='1.0' encoding='ISO-8859-1'?><map width='1' height='1' tilewidth='8' tileheight='8'>" +
        object_layer("<object name='T\xFCr'/>") + "</map>");
    EXPECT_EQ(level.value().objects.at(0).name, "Tür");
}

}  // namespace
}  // namespace shmup::test
