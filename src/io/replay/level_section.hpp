#pragma once

#include <string>
#include <string_view>

#include <hangtime/stage/level.hpp>

namespace hangtime::replay {

/// All of a level but its warnings.
std::string write_level(const Level& level);
Result<Level> read_level(std::string_view bytes);

}  // namespace hangtime::replay
