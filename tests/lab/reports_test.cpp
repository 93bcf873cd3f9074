#include <gmock/gmock.h>

#include "formats/bulletml/firing.hpp"
#include "support/command.hpp"
#include "support/memory_limit.hpp"
#include "support/scratch_folder.hpp"

namespace shmup::test {
namespace {

using bulletml::top;
using bulletml::xml;
using testing::EndsWith;

class LabReports : public testing::Test {
protected:
    Finished run(const std::string& arguments) const {
        return run_command("cd " + shell_word(folder.path()) + " && " + shell_word(LAB_PROGRAM) + " " +
                           arguments);
    }

    std::string output_of(const std::string& arguments) const {
        const Finished finished = run(arguments);
        EXPECT_EQ(finished.status, 0) << finished.err;
        EXPECT_EQ(finished.err, "");
        return finished.out;
    }

    std::string compact_output_of(const std::string& arguments) const {
        std::string text = output_of(arguments);
        std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\n'; });
        return text;
    }

    void expect_refusal(const std::string& arguments, const std::string& start) const {
        const Finished finished = run(arguments);
        EXPECT_EQ(finished.status, 1) << arguments;
        EXPECT_THAT(finished.err, testing::StartsWith(start));
    }

    ScratchFolder folder;
};

TEST_F(LabReports, PrintsMovesWithAnAngleThatNeverWraps) {
    EXPECT_EQ(output_of("moves 'b2 R1' --ticks 4"),
              "tick,x,y,angle\n1,4,4,0\n2,8,8,0\n3,8,8,-15\n4,12,12,-15\n");
    EXPECT_THAT(output_of("moves L1 --ticks 030"), EndsWith("\n30,0,0,450\n"));
    EXPECT_EQ(output_of("moves L1 --ticks 0"), "tick,x,y,angle\n");
}

TEST_F(LabReports, PrintsShots) {
    const std::string seed = xml("bullet", "<action><wait>2</wait><fire><bullet/></fire></action>");
    folder.write("a.xml", top(xml("fire", xml("speed", "16 * $rank + 4 * $rand") + seed)));
    EXPECT_EQ(output_of("shots a.xml --ticks 4 --rank 0.25 --rand 0.25 --target=-30,40"),
              "tick,x,y,vx,vy\n1,0.0000,0.0000,-3.00000,4.00000\n4,-6.0000,8.0000,-0.60000,0.80000\n");
    EXPECT_EQ(output_of("shots a.xml --ticks 3 --rand 0"),
              "tick,x,y,vx,vy\n1,0.0000,0.0000,0.00000,-8.00000\n");
    EXPECT_EQ(output_of("shots a.xml --seed 2"), output_of("shots a.xml --seed 2"));
    EXPECT_NE(output_of("shots a.xml --seed 2"), output_of("shots a.xml --seed 3"));
}

TEST_F(LabReports, CullsNoShot) {
    folder.write(
        "a.xml",
        top("<fire><bullet><action><wait>4000</wait><fire><bullet/></fire></action></bullet></fire>"));
    EXPECT_THAT(output_of("shots a.xml --ticks 4002"),
                EndsWith("\n4002,0.0000,-4000.0000,0.00000,-1.00000\n"));
}

TEST_F(LabReports, PrintsAPatternsShotsWhateverTheyAreCalled) {
    folder.write("a.pattern", "fire toward 0 speed 2\nwait 2\nfire \"needle\" toward 90\n");
    EXPECT_EQ(output_of("shots a.pattern"),
              "tick,x,y,vx,vy\n1,0.0000,0.0000,2.00000,0.00000\n3,0.0000,0.0000,0.00000,1.00000\n");
}

TEST_F(LabReports, PrintsEachShotOnceWhileItsPoolsGrow) {
    folder.write("a.pattern",
                 "repeat 5 { ring 4000 with { wait 9; if direction == 0 { fire toward 90 } }; wait 1 }");
    const std::string rows = output_of("shots a.pattern --ticks 20");
    EXPECT_EQ(std::count(rows.begin(), rows.end(), '\n'), 1 + 5 * 4000 + 5);
}

TEST_F(LabReports, TakesMemoryByNeedAndSaysWhenThereIsTooLittle) {
    if (!can_limit_memory) GTEST_SKIP() << "a sanitizer needs more address space than the limit allows";
    const auto within_200_megabytes = [&](const std::string& command, const std::string& pattern) {
        return run_command("ulimit -v 200000 && " + shell_word(LAB_PROGRAM) + " " + command + " " +
                           shell_word(folder.write("a.pattern", pattern)));
    };
    EXPECT_EQ(within_200_megabytes("shots", "loop { fire; wait 10 }").status, 0);
    EXPECT_EQ(within_200_megabytes("dodge --ticks 250", "loop { fire toward 90; wait 10 }").status, 0);
    const Finished greedy = within_200_megabytes("shots", "ring 400000 with { wait 9 }");
    EXPECT_EQ(greedy.status, 1);
    EXPECT_THAT(greedy.err, testing::HasSubstr("not enough memory"));
}

TEST_F(LabReports, PrintsATextLevel) {
    folder.write("a.txt", "-P.\n##.\n");
    EXPECT_EQ(compact_output_of("level --legend P=player a.txt"),
              R"({"columns":3,"rows":2,"solid":["...","##."],"one_way":["#..","..."],"boxes":[],"layers":[],)"
              R"("objects":[{"name":"P","type":"player","x":96.0,"y":96.0,"width":64.0,"height":64.0,)"
              R"("angle":0.0,"properties":{}}]})");
}

TEST_F(LabReports, PrintsAMapsLayersAndTheCellsThatItsBoxesCover) {
    folder.write("a.tmx",
                 R"(<map orientation="orthogonal" width="3" height="2" tilewidth="10" tileheight="10">
        <tileset firstgid="1" name="t" tilewidth="10" tileheight="10" tilecount="1" columns="1">
          <image source="t.png" width="10" height="10"/></tileset>
        <layer name="sky" width="3" height="2"><data encoding="csv">1,0,1,0,0,0</data></layer>
        <objectgroup name="walls"><object id="1" x="4" y="8" width="17" height="12">
          <properties><property name="solid" type="bool" value="true"/></properties></object></objectgroup></map>)");
    const std::string report = compact_output_of("level a.tmx");
    EXPECT_THAT(report, testing::HasSubstr(R"("solid":["...","##."])"));
    EXPECT_THAT(report, testing::HasSubstr(R"("min":[4.0,0.0],"max":[21.0,12.0])"));
    EXPECT_THAT(report, testing::HasSubstr(R"("layers":[{"name":"sky","tiles":2}])"));
}

TEST_F(LabReports, PrintsTheNamedLevelOfAProjectWithTheNamedWalls) {
    folder.write(
        "a.ldtk",
        R"({"jsonVersion": "1.5.3", "levels": [{"identifier": "A", "pxWid": 8, "pxHei": 8, "layerInstances": []},
        {"identifier": "B", "pxWid": 24, "pxHei": 8, "worldX": 8, "layerInstances": [
          {"__identifier": "Things", "__type": "Entities", "__gridSize": 16, "entityInstances": [
            {"__identifier": "Key", "px": [4, 2], "__pivot": [0.5, 0.5]}]},
          {"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 8, "__cWid": 3, "__cHei": 1, "intGridCsv": [2, 0, 1]}]}]})");
    const std::string report = compact_output_of("level a.ldtk --name B --solid Walls");
    for (const char* part :
         {R"("solid":["#.#"])", R"("layers":[{"name":"Walls","tiles":2}])", R"("type":"Key","x":4.0,"y":6.0)",
          R"("place":{"name":"B","world":"","min":[8.0,-8.0])"}) {
        EXPECT_THAT(report, testing::HasSubstr(part));
    }
    EXPECT_THAT(compact_output_of("level a.ldtk --name B --ladder class=2"),
                testing::HasSubstr(R"("ladder":["#.."])"));
    expect_refusal("level a.ldtk --name C", "a.ldtk: no level is named 'C'");
    expect_refusal("level a.ldtk --name B --solid walls", "a.ldtk: no layer is named 'walls'");
}

TEST_F(LabReports, WarningsGoToStandardErrorAndAreNoFailure) {
    const auto map = folder.write("a.tmx", R"(<map width="1" height="1" tilewidth="8" tileheight="8">
<objectgroup name="a" mode="add"><object type="solid" width="4" height="8"/><object type="solid" x="4" width="4" height="8"/></objectgroup></map>)");
    for (const std::string command : {" check ", " level "}) {
        const test::Finished run =
            test::run_command(test::shell_word(LAB_PROGRAM).append(command).append(test::shell_word(map)));
        EXPECT_EQ(run.status, 0);
        EXPECT_THAT(
            run.err,
            testing::EndsWith("a.tmx:2:1: warning: the layer 'a' is drawn without its blend mode, 'add'\n"));
        EXPECT_EQ(run.out.find("\"#\"") != std::string::npos, command == " level ")
            << "two halves cover the cell's centre";
    }
}

TEST_F(LabReports, ExitsWithOneAndThePlaceOfBadInput) {
    folder.write("bad.xml", top("\n <wiat/>"));
    folder.write("busy.xml", top("\n<actionRef label='top'/>"));
    folder.write("bad.txt", "###\n#\t#\n");
    expect_refusal("moves E10X2", "moves:1:4: unknown move 'X'");
    expect_refusal("shots bad.xml", "bad.xml:2:2: unknown element 'wiat'; did you mean 'wait'?");
    expect_refusal("shots busy.xml", "busy.xml:2: the script never waits");
    expect_refusal("shots missing.xml", "missing.xml: ");
    expect_refusal("level bad.txt", "bad.txt:2:2: ");
    expect_refusal("level bad.txt --legend P", "--legend takes MARK=TYPE");
}

TEST_F(LabReports, ExitsWithOneOnBadFlags) {
    folder.write("a.xml", top(""));
    for (const char* flags : {"--ticks -1", "--ticks 1.5", "--rand 2", "--rank nan", "--target=1",
                              "--target=1,2,3", "--target=1,inf", "--tikcs 3"}) {
        expect_refusal(std::string("shots a.xml ") + flags, "shmup-lab: ");
    }
    expect_refusal("shoot a.xml", "shmup-lab: ");
    expect_refusal("", "Inspects");
}

}  // namespace
}  // namespace shmup::test
