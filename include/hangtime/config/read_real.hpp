#pragma once

#include <charconv>
#include <string_view>

#include <hangtime/base/library.hpp>

namespace hangtime {

/// `std::from_chars` for a `double`, which libc++ lacks before version 20. No locale affects it.
HANGTIME_API std::from_chars_result read_real(std::string_view text, double& value);

}  // namespace hangtime
