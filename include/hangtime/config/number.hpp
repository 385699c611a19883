#pragma once

#include <string_view>

#include <hangtime/base/result.hpp>

namespace hangtime {

/// A finite number as people type it (`3`, `-0.5`, `.5`, `+1e3`), the same in every locale. Spaces
/// around it are ignored. A problem has only a message, which quotes the text and names the cause.
Result<double> parse_number(std::string_view text);

}  // namespace hangtime
