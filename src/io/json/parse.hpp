#pragma once

#include <string_view>

#include <nlohmann/json.hpp>

#include <hangtime/base/result.hpp>

namespace hangtime {

inline constexpr int max_json_depth = 160;

/// Parses without throwing. A problem names `file` and the line.
Result<nlohmann::json> parse_json(std::string_view text, std::string_view file);

}  // namespace hangtime
