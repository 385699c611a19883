#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <hangtime/stage/atlas.hpp>

namespace hangtime::playtest {

/// Hashes of all that decides play in a level or a world.
class LevelPrint {
public:
    explicit LevelPrint(const Atlas& atlas);

    bool matches(const LevelPrint& other) const;

private:
    std::uint64_t layout_ = 0;
    std::vector<std::optional<std::uint64_t>> rooms_;  ///< Empty for one that is not loaded.
};

}  // namespace hangtime::playtest
