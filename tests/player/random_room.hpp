#pragma once

#include <string>
#include <vector>

#include <hangtime/base/math.hpp>

namespace hangtime::test {

/// A tile of a room, counted from the bottom left.
struct RoomCell {
    int x = 0;
    int y = 0;
};

/// A walled room as a text level, with a spawn and no goal.
struct TextRoom {
    std::vector<std::string> rows{};  ///< Top row first.
    std::string legend{};

    int width() const { return static_cast<int>(rows[0].size()); }
    int height() const { return static_cast<int>(rows.size()); }
    char& at(RoomCell cell);
    /// Row by row from the bottom left.
    std::vector<RoomCell> empty_cells() const;
    TextRoom with_goal(RoomCell cell) const;
    std::string text() const;
};

/// About 16 by 11 tiles of solids, one-way platforms, spikes, slopes, ladders and springs. Half of
/// the rooms also have a moving platform, a door with its key or switch, or crates, or several.
TextRoom random_room(Random& random);

}  // namespace hangtime::test
