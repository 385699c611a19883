#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include <hangtime/base/result.hpp>
#include <hangtime/input/input.hpp>

/// Input scripts: each line is a duration, in ticks or in seconds with `s`, then what is held.
///
///     30 right
///     0.4s right jump   # a comment
///     20 x=0.5
namespace hangtime {

/// Each duration in seconds is rounded to whole ticks at `tick_rate`.
HANGTIME_API Result<Script> load_script(const std::filesystem::path& path, int tick_rate);

/// The same for text in memory, in any encoding that `decode_text` takes. Problems name `file`.
HANGTIME_API Result<Script> parse_script(std::string_view text, int tick_rate,
                                         std::string_view file = {});

/// Text that reads back as the same script, in ticks.
HANGTIME_API std::string format_script(const Script& script);

}  // namespace hangtime
