#pragma once

// What lies over or under the game: notices, key help, the score and the timeline.

#include <set>
#include <string>
#include <utility>

#include <hangtime/base/geometry.hpp>
#include <hangtime/character/tuning.hpp>
#include <hangtime/imgui/timeline_panel.hpp>
#include <hangtime/stage/ghost.hpp>

#include "menus/preferences.hpp"
#include "menus/seats.hpp"
#include "rooms/level_files.hpp"
#include "sim/game.hpp"

namespace demo {

/// What came of opening a file, or of another action.
struct Notice {
    std::string text{};
    bool bad = false;  ///< Then it stays until it is replaced.
    double seconds_left = 0;

    static Notice passing(std::string text) { return {std::move(text), false, 6}; }
    static Notice opened(const UserLevel& level);
    static Notice refused(const hangtime::Problem& problem);
};

/// The card that names a room of a world when the hero first comes into it.
class RoomTitle {
public:
    /// Of the room in play.
    void show(const Game& game);
    /// Call it after each tick. A room that was `discovered` is named once the hero has a footing
    /// in it, and not for a jump that only pokes in.
    void follow(const Game& game, bool discovered);
    /// Near the top of `screen`, `seconds` after the last time.
    void draw(const hangtime::Box& screen, double seconds);

private:
    std::set<std::size_t> unnamed_;
    std::string title_;
    bool secret_ = false;
    double age_ = 0;
};

/// Tells the player of the move that an ability gave, and of its key, if there are `controls`.
std::string ability_line(const std::string& move, const ControlMap* controls);

enum class PlayMode { live, rewound, playtest, hosting, joined };

/// The top right corner of the game that is left to the toolbar on a touch screen, in points.
inline constexpr hangtime::Vec2 toolbar_size{3 * 48, 48};

/// Along the bottom of `screen`.
void draw_notice(const hangtime::Box& screen, const Notice& notice);
/// The keys for live play or for a rewind, in a strip along the bottom of `screen`. Those that do
/// not fit are left out. Returns the rest of the screen: all of it, for fingers.
hangtime::Box draw_key_help(const hangtime::Box& screen, const Game& game,
                            const ControlMap& controls, PlayMode mode);
/// The same for two in live play on one machine, with a row for each.
hangtime::Box draw_key_help(const hangtime::Box& screen, const Game& game, const Seats& seats);
/// In the bottom right corner of `screen`. The legend is that of the jumps' colours.
void draw_reach_status(const hangtime::Box& screen, const std::string& status, bool with_legend);
/// A headline at the top of `screen`, or under the scoreboard if it is too wide for the `gap` in
/// that. Nothing if it is empty.
void draw_banner(const hangtime::Box& screen, const hangtime::Box& gap, const std::string& text);

/// The level's title, the gems, the time and the best time, in the top corners of `screen`. The
/// demo's plain rooms have none. The keys that the hero holds are at the bottom left in any. `best`
/// may be null. Returns the gap between the top corners, which is as deep as they are.
hangtime::Box draw_scoreboard(const hangtime::Box& screen, const Game& game,
                              const hangtime::Ghost* best);

/// The library's timeline, along the bottom of `screen`. Returns the rest of the screen.
hangtime::Box draw_timeline_strip(hangtime::imgui::TimelinePanel& panel,
                                  const hangtime::Box& screen);

}  // namespace demo
