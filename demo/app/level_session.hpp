#pragma once

#include <functional>
#include <string>

#include "app/content.hpp"
#include "app/saved_progress.hpp"
#include "app/saved_runs.hpp"
#include "panels/hud.hpp"
#include "sim/history.hpp"

namespace demo {

/// Which level is in play: entering, opening and reloading levels, with their saves and best runs.
class LevelSession {
public:
    struct Hooks {
        std::function<void(const hangtime::Result<>&)> report;
        std::function<void(Notice)> notify;
        /// The game is at the start of a run, in another place or the same.
        std::function<void(bool new_place)> run_began;
    };
    enum class Opening {
        fresh,
        reload,  ///< The user's level again.
        edit,    ///< A changed copy of the place in play, whichever that is.
    };

    /// The game is in the content's first place. All three must outlive it.
    LevelSession(Content& content, Game& game, History& history, const Options& options,
                 Hooks hooks);

    /// Call it once, when the hooks can be called. `saving` takes up the world's saved game.
    void start(bool saving);
    /// The game's world goes on from its save, unless `new_game`.
    void enter(std::size_t place, bool new_game = false);
    /// From the next place that is entered. Two save no progress and set no best time. In a room
    /// that cannot have two, the second sits out.
    void set_players(std::size_t players) { players_ = players; }
    /// Where progress is saved, it only sends the hero to the checkpoint.
    void restart();
    /// From the spawn, with the stock game alone and no saving.
    void restart_for_route();
    /// Play goes on from there, which counts from the room in play, and is no longer saved.
    void drop_hero(hangtime::Vec2 feet);
    /// Not while rewound: a look at the past must not undo what has been saved.
    void save_progress();
    void open_best_run();

    /// A reload leaves the hero where it is. If the file is refused, only the notice changes,
    /// and it returns false.
    bool open(const LevelRequest& request, Opening opening);
    /// Takes a level that has been read or made. A failure changes nothing.
    hangtime::Result<> take(UserLevel level, Opening opening);
    /// Takes a stranger's level. The user's own is set aside until they enter another place.
    hangtime::Result<> visit(UserLevel level);
    /// Back to the place from before the visit, if there is one.
    void go_home();
    /// Reloads whatever level has been saved. Call it once a frame.
    void watch_files(double seconds);
    /// A level of the user's project, or with no name all of it.
    void pick_level(const std::string& name);
    void pick_next_level(int direction);

    std::size_t players() const { return players_; }
    std::size_t place() const { return place_; }
    bool in_user_level() const;
    BestRuns& best_runs() { return best_runs_; }
    const BestRuns& best_runs() const { return best_runs_; }
    SavedProgress& progress() { return progress_; }

private:
    /// What a visit has set aside.
    struct Home {
        std::optional<UserLevel> level;
        WatchList watched;
        std::size_t place = 0;
    };

    /// The place with as many players as it can have.
    Place seated(const Place& place) const;
    void end_visit();
    void begin_run(bool new_place);
    /// Does nothing unless the level in play came from a replay.
    void begin_replay();
    hangtime::Result<> reload_campaign_level(std::size_t place);
    void log_opening(bool opened) const;

    Content& content_;
    Game& game_;
    History& history_;
    Hooks hooks_;
    BestRuns best_runs_;
    SavedProgress progress_;
    std::size_t place_;
    std::size_t players_;
    std::optional<Home> home_;
    bool log_;
};

}  // namespace demo
