#pragma once

#include <hangtime/base/result.hpp>

#include "config/toml_outline.hpp"

namespace hangtime::detail {

/// Refuses a `version` key that is no whole number from 1 to `newest`. Ask this first, since it
/// explains whatever else looks wrong.
Result<> check_version(const TomlOutline& outline, int newest);

}  // namespace hangtime::detail
