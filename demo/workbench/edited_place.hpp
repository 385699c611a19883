#pragma once

// The drafts of one level, or of the rooms of one world: what they play as, and where they are
// saved.

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <hangtime/config/file.hpp>
#include <hangtime/io/draft_file.hpp>

#include "rooms/level_files.hpp"

namespace demo {

class EditedPlace {
public:
    struct Room {
        std::string title;
        hangtime::DraftHistory history;
        hangtime::DraftFile file{};
        /// The draft that is in play, and what its map loads as. Null until it is first edited.
        hangtime::DraftRoom played{};
        std::shared_ptr<const hangtime::Draft> tried{};  ///< The last that `play` was given.
    };

    /// `source` is null unless the place is the user's level.
    EditedPlace(const Place& place, const UserLevel* source);
    /// A new level, which is not yet in play.
    EditedPlace();

    /// Makes its draft on first use. A lone level is room 0.
    const hangtime::Result<std::shared_ptr<Room>>& room(std::size_t index);
    /// Those that have a draft.
    std::map<std::size_t, std::shared_ptr<Room>> rooms() const;
    bool unsaved() const;
    bool is_world() const { return base_.world != nullptr; }

    /// Whether that is this place, as it was last handed over.
    bool is(const Place& place) const;
    /// Whether it was edited, and the app still has it as one of its places.
    bool in_use() const { return edited_ && !token_.expired(); }
    /// Whether a draft has changed since the last call of `play`.
    bool outdated() const;
    /// Hands the place, as its drafts now have it, to `take`.
    hangtime::Result<> play(const std::function<hangtime::Result<>(UserLevel)>& take);
    /// Where the bottom left of a room in play is, in its draft.
    static hangtime::Vec2 corner_of(const Room& room);

    hangtime::Result<> save(Room& room, const std::filesystem::path& to,
                            const hangtime::OutputFiles& outputs);
    /// The folder of the user's own file, or empty.
    const std::filesystem::path& folder() const { return folder_; }
    /// A name in that folder that no file has.
    std::filesystem::path free_name(const Room& room, const std::filesystem::path& in) const;

    /// True once after its file has changed. Until the first edit that is left to the app.
    bool file_changed(double elapsed_seconds);
    const LevelRequest& request() const { return request_; }

private:
    hangtime::Result<Place> build(std::span<const hangtime::DraftRoom> drafts) const;

    Place base_;
    LevelRequest request_;
    std::string name_;  ///< These two are those of its `UserLevel`.
    std::vector<std::string> names_;
    std::filesystem::path folder_;
    bool reads_file_ = false;  ///< It is a lone level, and all that the user's file holds.
    std::optional<hangtime::FileWatcher> watcher_;
    std::map<std::size_t, hangtime::Result<std::shared_ptr<Room>>> rooms_;
    std::weak_ptr<const void> token_;
    std::shared_ptr<const std::string> text_;
    bool edited_ = false;
    bool renamed_ = false;  ///< It has another file than when it was last handed over.
};

}  // namespace demo
