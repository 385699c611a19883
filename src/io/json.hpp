#pragma once

#include <string_view>

#include <nlohmann/json.hpp>

#include <hangtime/base/result.hpp>

namespace hangtime {

/// Parses without throwing. A problem names `file` and the line. Values may nest 160 deep.
Result<nlohmann::json> parse_json(std::string_view text, std::string_view file);

}  // namespace hangtime
