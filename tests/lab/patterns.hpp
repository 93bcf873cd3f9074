#pragma once

#include <string>

#include <gtest/gtest.h>

#include "lab/pattern.hpp"
#include "support/scratch_folder.hpp"

namespace lab {

/// A pattern that drops a solid row of bullets of radius 4 from y = 0, right across the playfield. The row
/// has an opening `gap` wide around x = `middle`.
inline std::string wall(double middle, double gap) {
    return "for i in 0..60 {\n    let side = " + std::to_string(gap / 2) +
           " + 4 + 8 * i\n    let middle = " + std::to_string(middle) + R"(
    fire at middle - side, 0 toward 270 speed 4
    fire at middle + side, 0 toward 270 speed 4
}
)";
}

struct PatternFiles : testing::Test {
    shmup::test::ScratchFolder folder;

    PatternSource save(const std::string& text) const {
        return {folder.write("boss.pattern", text).string()};
    }
    Pattern compiled(const std::string& text) const { return read_pattern(save(text)).value(); }
};

}  // namespace lab
