#pragma once

#include <span>
#include <string>
#include <string_view>

#include <shmup/base/result.hpp>

namespace bench {

/// Times the scenes whose cost must grow in step with their size, and returns a Markdown table.
/// The arguments are `[NAME [COUNT...]]`: one scene or `all`, and the sizes, which are otherwise 1,000 and
/// 10,000. It is an error if a scene did not do all of its work.
shmup::Result<std::string> cliff_table(std::span<const std::string_view> arguments = {});

}  // namespace bench
