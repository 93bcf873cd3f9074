#include <algorithm>

#include <gtest/gtest.h>

#include "support/scratch_folder.hpp"

namespace shmup::test {
namespace {

namespace fs = std::filesystem;

const fs::path checkout = SOURCE_FOLDER;

std::vector<fs::path> files_under(const fs::path& folder, const std::string& extension) {
    std::vector<fs::path> files;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.path().extension() == extension) files.push_back(entry.path());
    }
    return files;
}

std::vector<std::string> texts_between(const std::string& text, const std::string& open, char close) {
    std::vector<std::string> found;
    for (std::size_t at = text.find(open); at != std::string::npos; at = text.find(open, at)) {
        at += open.size();
        found.push_back(text.substr(at, text.find(close, at) - at));
    }
    return found;
}

// The page without its fenced blocks.
std::string prose_of(const fs::path& page) {
    std::string text = contents_of(page);
    for (std::size_t at = text.find("```"); at != std::string::npos; at = text.find("```", at)) {
        text.erase(at, text.find("```", at + 3) + 3 - at);
    }
    return text;
}

std::string anchor_of(const std::string& heading) {
    std::string anchor;
    for (const char letter : heading) {
        const auto byte = static_cast<unsigned char>(letter);
        if (letter == ' ' || letter == '-') anchor += '-';
        if (letter == '_' || std::isalnum(byte) != 0) anchor += static_cast<char>(std::tolower(byte));
    }
    return anchor;
}

bool has_heading(const fs::path& page, const std::string& anchor) {
    const std::vector<std::string> headings = texts_between(prose_of(page), "# ", '\n');
    return std::any_of(headings.begin(), headings.end(),
                       [&](const std::string& heading) { return anchor_of(heading) == anchor; });
}

TEST(Manual, EveryLinkLeadsSomewhere) {
    std::vector<fs::path> pages = files_under(checkout / "docs", ".md");
    pages.push_back(checkout / "README.md");
    int links = 0;
    for (const fs::path& page : pages) {
        for (const std::string& link : texts_between(prose_of(page), "](", ')')) {
            if (link.starts_with("https:")) continue;
            const std::size_t mark = link.find('#');
            const fs::path target = mark == 0 ? page : page.parent_path() / link.substr(0, mark);
            ++links;
            EXPECT_TRUE(fs::exists(target) &&
                        (mark == std::string::npos || has_heading(target, link.substr(mark + 1))))
                << page << " links to " << link;
        }
    }
    EXPECT_GT(links, 50);
}

TEST(Manual, TheReadmeLinksEveryPage) {
    const std::string readme = contents_of(checkout / "README.md");
    for (const fs::path& page : files_under(checkout / "docs", ".md")) {
        EXPECT_NE(readme.find(page.lexically_relative(checkout).generic_string()), std::string::npos) << page;
    }
}

// Tests are named as `FOLDER.Suite` or `FOLDER.Suite.Case`, in a row's last cell.
TEST(Manual, TheMechanicsAndContractsNameTestsThatExist) {
    int named = 0;
    for (const std::string& row : texts_between(contents_of(checkout / "docs/mechanics.md"), "\n| ", '\n')) {
        for (const std::string& test : texts_between(row.substr(row.rfind(" | ")), " `", '`')) {
            const std::size_t dot = test.find('.');
            std::string opening = test.substr(dot + 1);
            const std::size_t second_dot = opening.find('.');
            opening = second_dot == std::string::npos ? opening.append(",")
                                                      : opening.replace(second_dot, 1, ", ").append(")");
            std::string sources;
            for (const fs::path& file : files_under(checkout / "tests" / test.substr(0, dot), ".cpp")) {
                sources += contents_of(file);
            }
            EXPECT_NE(sources.find(opening.insert(0, 1, '(')), std::string::npos) << test;
            ++named;
        }
    }
    EXPECT_GT(named, 40);
}

}  // namespace
}  // namespace shmup::test
