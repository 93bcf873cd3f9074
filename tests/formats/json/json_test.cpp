#include "formats/json/json.hpp"

#include "formats/helpers.hpp"

namespace shmup::test {
namespace {

using detail::JsonDocument;
using detail::JsonValue;

/// The first line of the error from parsing the text and then calling `use` on its root.
std::string json_fault(std::string_view text, void (*use)(JsonValue) = nullptr,
                       detail::JsonLimits limits = {}) {
    try {
        const JsonDocument document(text, "a.json", limits);
        if (use != nullptr) use(document.root());
        return "it was accepted";
    } catch (const detail::JsonFault& fault) {
        const std::string whole = to_string(fault.error);
        return whole.substr(0, whole.find('\n'));
    }
}

TEST(Json, GivesEachValueInTheFilesOrderWithItsPlace) {
    const std::string text =
        R"({"z\\" : [1,[ ],{"q":[2]} , -2.5e1,"\"],\u00e9"],"a":false,"n":null,"a":true})";
    const JsonDocument document("\xEF\xBB\xBF" + text + "\r\n", {});
    const JsonValue root = document.root();
    Rows keys, starts;
    for (const JsonValue& member : root.members()) keys.emplace_back(member.key());
    for (const JsonValue& item : root["z\\"].items()) starts.push_back(text.substr(item.offset(), 2));
    EXPECT_EQ(keys, (Rows{"z\\", "a", "n", "a"}));
    EXPECT_EQ(starts, (Rows{"1,", "[ ", "{\"", "-2", "\"\\"}));

    auto item = root["z\\"].items();
    EXPECT_EQ(item.size(), 5U);
    EXPECT_EQ((*++ ++ ++item).integer(), -25);
    EXPECT_EQ((*item).spelling(), "-2.5e1");
    EXPECT_EQ((*++item).text(), "\"],é");
    EXPECT_TRUE(root["a"].flag());
    EXPECT_EQ(root["n"].integer(7), 7);
    EXPECT_EQ(root["gone"]["deeper"].text("none"), "none");
    EXPECT_TRUE(root["gone"].items().empty());
    EXPECT_FALSE(root.has("n") || root["a"].has("a"));
}

TEST(Json, AWrongValueIsNamedAtItsPlace) {
    const char* text = "{\r\n  \"é\": {\"w\": 1.5, \"t\": \"16\"},\n  \"l\": [1, {}]}";
    EXPECT_EQ(json_fault(text, [](JsonValue root) { root["é"]["w"].integer({}, 1, 9); }),
              "a.json:2:14: 'w' must be a whole number from 1 to 9, not 1.5");
    EXPECT_EQ(json_fault(text, [](JsonValue root) { root["é"]["t"].real(0, 0, 99); }),
              "a.json:2:24: 't' must be a number from 0 to 99, not the text '16'");
    EXPECT_EQ(json_fault(text, [](JsonValue root) { root["é"]["h"].flag(); }), "a.json:2:8: 'h' is missing");
    EXPECT_EQ(json_fault(text, [](JsonValue root) { root["l"]["h"]; }),
              "a.json:3:8: 'l' must be an object, not a list");
    EXPECT_EQ(json_fault(text, [](JsonValue root) { (*++root["l"].items()).text(); }),
              "a.json:3:12: each item of 'l' must be text, not an object");
}

TEST(Json, DamageIsNamedAtItsPlace) {
    using testing::StartsWith;
    EXPECT_THAT(json_fault("[1,\n 2,]"), StartsWith("a.json:2:4: the JSON is damaged: unexpected ']'"));
    EXPECT_THAT(json_fault("[1,,2]"), StartsWith("a.json:1:4: the JSON is damaged: unexpected ','"));
    EXPECT_THAT(json_fault("[1 \"abc\"]"), StartsWith("a.json:1:4: the JSON is damaged: unexpected string"));
    EXPECT_THAT(json_fault("[\"C:\\Users\"]"), StartsWith("a.json:1:6: the JSON is damaged: invalid string"));
    EXPECT_THAT(json_fault("[\"\xE9t\"]"), HasSubstr("ill-formed UTF-8"));
    EXPECT_EQ(json_fault("[truth]"), "a.json:1:2: the JSON is damaged: invalid literal");
    EXPECT_EQ(json_fault("[1e999]"), "a.json:1:2: the number is too large");
    EXPECT_THAT(json_fault(std::string("{}\0x", 4)), HasSubstr("bytes after its end"));
    EXPECT_THAT(json_fault("\xFF\xFE{"), HasSubstr("UTF-16"));
    EXPECT_EQ(json_fault(" \n"), "a.json: the file is empty");

    const std::string whole = R"({"a": [1.5e3, true, null, "b\u00e9"]})";
    for (std::size_t size = 1; size < whole.size(); ++size)
        EXPECT_THAT(json_fault(whole.substr(0, size)), HasSubstr("the JSON is truncated")) << size;
}

TEST(Json, HasLimits) {
    EXPECT_EQ(json_fault(std::string(200, '[') + std::string(200, ']')), "it was accepted");
    EXPECT_EQ(json_fault(std::string(100'000, '[')),
              "a.json:1:201: the JSON is nested deeper than the limit of 200");
    EXPECT_EQ(json_fault("[1,2]", nullptr, {.values = 3}), "it was accepted");
    EXPECT_THAT(json_fault("[1,2,3]", nullptr, {.values = 3}), HasSubstr("limit of 3 values"));
    EXPECT_THAT(json_fault(std::string(mebibyte + 1, ' '), nullptr, {.mebibytes = 1}), HasSubstr("1 MiB"));
}

TEST(Json, IsRecognisedByItsStart) {
    EXPECT_TRUE(detail::starts_as_json("\xEF\xBB\xBF\n{\r\n\t\"a\""));
    EXPECT_TRUE(detail::starts_as_json(std::string_view("\xFF\xFE{\0\"\0", 6)));
    EXPECT_FALSE(detail::starts_as_json("{..}\n####"));
}

}  // namespace
}  // namespace shmup::test
