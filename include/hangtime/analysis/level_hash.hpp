#pragma once

#include <cstdint>

#include <hangtime/stage/level.hpp>

namespace hangtime {

/// Of a level's terrain and things, but not its scenery. It is the same on every platform, and may
/// change between releases.
HANGTIME_API std::uint64_t level_hash(const Level& level);

}  // namespace hangtime
