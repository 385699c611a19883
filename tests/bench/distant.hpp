#pragma once

#include <string>
#include <utility>
#include <vector>

namespace hangtime::bench {

/// Registers a rig for each kind of distant thing. Returns the name of each, with that of its rig
/// in the bare level.
std::vector<std::pair<std::string, std::string>> register_distant_rigs();

}  // namespace hangtime::bench
