#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>

#include "sim/game.hpp"

namespace demo {

/// The player's progress in the game's world, as `world.save` in a folder.
class SavedProgress {
public:
    /// With no folder, it lasts until the demo ends.
    explicit SavedProgress(std::filesystem::path folder) : folder_{std::move(folder)} {}

    /// Puts a game that has entered the world where the save left off. Returns false if there is
    /// none. A failure changes neither the game nor the file.
    hangtime::Result<bool> load(Game& game) const;

    /// From here on `save` writes that game's run, which goes on from the save unless `new_game`.
    /// A save that cannot be read is set aside, and the problem says so.
    hangtime::Result<> begin(Game& game, bool new_game);
    /// Call it when the game has left that run.
    void end() { saving_ = false; }
    bool saving() const { return saving_; }
    /// In one step, if it is `saving`. A file that has become unreadable is set aside first.
    hangtime::Result<> save(const Game& game);

private:
    std::filesystem::path file() const { return folder_ / "world.save"; }
    /// Empty if there is no save.
    hangtime::Result<std::optional<std::string>> read() const;

    std::filesystem::path folder_;
    std::optional<std::string> text_;  ///< As it was last saved.
    bool saving_ = false;
};

}  // namespace demo
