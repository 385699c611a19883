#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include <hangtime/base/result.hpp>

namespace hangtime::detail {

/// TOML with its comments blanked and each bare value turned into a padded 0; every byte keeps its
/// place. The parser then finds the structure of a file that says `True` or `3,5`, and such a value
/// is judged later, when its key is known.
struct MaskedToml {
    std::string text;
    std::map<std::size_t, std::size_t> bare_values;  ///< From where each begins to where it ends.
};

/// Also refuses deep nesting, on which the parser would overflow the stack.
Result<MaskedToml> mask_toml(std::string_view text);

}  // namespace hangtime::detail
