#pragma once

#include <memory>
#include <span>
#include <vector>

#include <hangtime/stage/level.hpp>

namespace hangtime {

/// A command to change one cell.
struct TileEdit {
    Ticks tick = 0;  ///< The first tick that sees it: `state.tick + 1`.
    int x = 0;
    int y = 0;
    Tile tile = Tile::empty;

    friend bool operator==(const TileEdit&, const TileEdit&) = default;
};

/// A level whose tiles change during play, and can be put back. Stages made from `level()` see
/// each change at once.
class EditedLevel {
public:
    explicit EditedLevel(Level level);
    EditedLevel(EditedLevel&&) = default;
    EditedLevel& operator=(EditedLevel&&) = default;

    std::shared_ptr<const Level> level() const { return level_; }
    /// Those in force, oldest first.
    std::span<const TileEdit> edits() const { return edits_; }

    /// Returns false, changing nothing, for a cell outside the map, a tile that the map does not
    /// know, or a tick before that of the last edit.
    bool apply(const TileEdit& edit);
    /// Undoes the edits that came after this tick.
    void rewind(Ticks tick);

private:
    std::shared_ptr<Level> level_;
    std::vector<TileEdit> edits_;
    std::vector<Tile> replaced_;
};

}  // namespace hangtime
