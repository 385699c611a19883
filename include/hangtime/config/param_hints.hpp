#pragma once

// What helps a designer among a tuning's two hundred keys. All of it takes any table, and knows
// more of one that has a `Tuning`'s keys.

#include <string>
#include <string_view>
#include <vector>

#include <hangtime/base/params.hpp>

namespace hangtime {

/// The keys of a `Tuning` that shape the feel most, in the order in which to try them.
HANGTIME_API std::vector<std::string> basic_keys();

/// The keys, derived ones too, that a search finds, best first. It looks in keys and help, knows
/// designers' words such as "floaty" and "double jump", and forgives a typo.
HANGTIME_API std::vector<std::string> search_keys(const ParamTable& table, std::string_view words);

/// Why no value of this key would change anything while the others are as they are, as a sentence;
/// empty if one would. In any table, a group's keys are unused while its `enabled` is off.
HANGTIME_API std::string why_unused(const ParamTable& table, std::string_view key);

}  // namespace hangtime
