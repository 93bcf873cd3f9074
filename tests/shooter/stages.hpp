#pragma once

#include <gtest/gtest.h>

#include "shooter/rules.hpp"

namespace shooter {

inline constexpr const char* assets_folder = SOURCE_FOLDER "/demos/shooter/assets";

inline std::shared_ptr<const Content> shipped_content(const Setup& setup = {}) {
    auto content = load_content(assets_folder, setup);
    EXPECT_TRUE(content) << to_string(content.error());
    return content.value();
}

/// The shipped content, with a stage on which nothing happens.
inline std::shared_ptr<const Content> empty_stage() {
    Content content = *shipped_content();
    content.stage = {};
    return std::make_shared<const Content>(content);
}

}  // namespace shooter
