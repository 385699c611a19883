#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <hangtime/config/file.hpp>
#include <hangtime/config/output_files.hpp>
#include <hangtime/config/tuning_session.hpp>
#include <hangtime/input/input.hpp>

#include "app/actions.hpp"
#include "app/options.hpp"
#include "rooms/level_files.hpp"
#include "sim/hero_animator.hpp"
#include "view/objects.hpp"

namespace demo {

/// Watches any number of files, a few in each frame.
class WatchList {
public:
    /// A file that is watched already keeps its watcher, so that no save is missed.
    void add(const std::filesystem::path& path);
    /// The same for each of these, and forgets all others.
    void assign(std::span<const std::filesystem::path> paths);
    /// True once after a file has changed.
    bool poll(double elapsed_seconds);

private:
    std::vector<hangtime::FileWatcher> watchers_;
    std::size_t turn_ = 0;
};

/// The files that the options name. It cannot move, as the session points at the tuning.
struct Content {
    std::vector<Place> places;  ///< The rooms, the campaign, the game's world, and any level file.
    std::optional<UserLevel> user_level;
    WatchList watched;  ///< The files that the user's level comes from.
    std::vector<hangtime::FileWatcher> campaign_watchers;  ///< One for each of its levels.
    std::optional<std::size_t> world_place;  ///< Of the game's second part, if the assets have it.
    WatchList world_watched;
    std::size_t first_place = 0;
    std::optional<std::string> link;  ///< The one that the demo was opened with.
    std::vector<hangtime::Input> script;
    std::vector<hangtime::Input> second_script;
    std::vector<TimedAction> actions;
    std::optional<HeroAnimator> hero;  ///< These two are there once `load` has succeeded.
    std::optional<Flipbook> gem;
    hangtime::Tuning tuning = base_tuning();
    hangtime::TuningSession session{params_of(tuning)};
    hangtime::OutputFiles outputs;  ///< It protects all of the files above.

    Content() = default;
    Content(const Content&) = delete;
    Content& operator=(const Content&) = delete;

    /// A replay or a link sets `options.tick_rate` to its own.
    hangtime::Result<hangtime::Warnings> load(Options& options);
    /// Makes it the last of the places, instead of any that was opened before, and watches it.
    void adopt(UserLevel level);
    void forget_user_level();
    /// One of the demo's own, or null.
    const Place* own_place(std::string_view name) const;
    /// True once after a file of the user's level has changed.
    bool user_level_changed(double elapsed_seconds);
    /// Pins the moves that the course needs, so that the panel shows them and a save leaves them
    /// out, and lets go of those that only the last course needed. What `--set` gave stays.
    hangtime::Result<> turn_on_moves(const Course& course);

private:
    hangtime::Result<> load_places(Options& options);
    hangtime::Result<> load_scripts(const Options& options);
    /// Whether the first place can have two players.
    hangtime::Result<> check_company(const Options& options) const;
    hangtime::Result<> load_figures(const Options& options, hangtime::Warnings& warnings);
    hangtime::Result<> add_place(const char* name, hangtime::Result<hangtime::Level> level,
                                 AddBodies add_bodies);
    hangtime::Result<hangtime::Warnings> open_tuning(const hangtime::TuningOptions& options,
                                                     const std::filesystem::path& user_folder);
    hangtime::Result<hangtime::Warnings> open_own_tuning(const std::filesystem::path& user_folder);

    std::vector<std::string> turned_on_;  ///< The keys that courses have pinned.
};

}  // namespace demo
