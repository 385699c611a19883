#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include <hangtime/base/result.hpp>

/// The outside of a replay file: a header with checksums, and then packed sections.
namespace hangtime::replay {

/// The unpacked bytes of each, by its tag of four letters.
using Sections = std::map<std::string, std::string, std::less<>>;

Problem corrupt(const std::string& cause);

/// One section as it stands in a file.
std::string pack(std::string_view tag, std::string_view bytes);
/// Puts the header in front of packed sections.
std::string seal(std::string_view body);
/// Gives every section that is `known`. Of the others, those with a small first letter are skipped.
Result<Sections> unseal(std::string_view file, std::span<const std::string_view> known);

}  // namespace hangtime::replay
