#pragma once

// Turns references between things into flags, and checks flags. Neither needs a level, so both
// serve for the things of several rooms at once.

#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace hangtime::detail {

/// A key or a switch, which sets flags; or a door or a mover, which waits for one.
struct Terminal {
    bool sets = false;
    std::string id{};  ///< Unique. A flag that a reference stands in for is named after it.
    /// At first only the flag that the designer named, if any. One that waits never has two.
    std::vector<std::string> flags{};
};

/// The index of a terminal that sets, and of one that waits.
using Link = std::pair<std::size_t, std::size_t>;

/// Gives the two ends of each link a flag in common. No unnamed flag joins terminals that are not
/// linked, and those that wait for the same setters share one.
void share_flags(std::span<Terminal> terminals, std::vector<Link> links);

/// The indices of the terminals with a flag that nothing at the other end has, and of setters with
/// no flag.
std::vector<std::size_t> loose_ends(std::span<const Terminal> terminals);

}  // namespace hangtime::detail
