#pragma once

// A link's bytes as text that lasts through chat and mail: `#hangtime1-COUNT-DIGITS`.

#include <string>
#include <string_view>

#include <hangtime/base/result.hpp>

namespace hangtime::link_io {

/// It enforces no limit.
std::string to_fragment(std::string_view bytes);
Result<std::string> from_fragment(std::string_view text);

/// For one that is read, rather than made.
Problem too_large(const std::string& limit);

}  // namespace hangtime::link_io
