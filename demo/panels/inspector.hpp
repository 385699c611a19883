#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/io/mapping_file.hpp>

#include "panels/action.hpp"
#include "rooms/level_files.hpp"
#include "sim/game.hpp"
#include "view/canvas.hpp"

namespace demo {

struct Settings;

/// The meaning that a mapping file spells so.
std::optional<hangtime::Meaning> find_meaning(std::string_view name);

/// Shows what each tile and object of the user's level was taken for and why, and saves another
/// meaning to the mapping file. While it is open it takes the place of the panels.
class Inspector {
public:
    enum class Scope { all_like_it, this_one };

    /// The game must outlive it.
    explicit Inspector(const Game& game) : game_{&game} {}

    /// Call it whenever the level or the hero's room may have changed, with null if the user's
    /// level is not in play. The selection outlasts a reload, but not the hero's leaving a room.
    void follow(const UserLevel* level);

    bool is_open() const { return open_; }
    hangtime::Result<> toggle();
    /// Selects what is frontmost at a point, and on each further click what is behind. The point
    /// counts from the room in play, and may be in another.
    void pick(Vec2 point);
    /// Goes to the next doubtful name, in this room or a later one, where it is nearest to the
    /// hero.
    hangtime::Result<> next_doubt();
    /// Writes the mapping file, after which the level is to be reloaded. A failure changes no
    /// file, and the choice is kept to try again.
    hangtime::Result<> save(hangtime::Meaning meaning, Scope scope);

    /// Where the view should be instead of on the hero, until `look_back`.
    std::optional<RoomPoint> focus() const { return focus_; }
    void look_back() { focus_.reset(); }
    /// "'Goo' in layer 'Ground' is hazard: ...", or empty with nothing selected.
    std::string summary() const;

    /// Adds what is asked for to `actions`. Returns the part of the window left for the game.
    Box draw_panel(Settings& settings);
    /// Marks the doubtful things, the objects and the selection, in each room in view. `world` is
    /// in the tiles of the room in play.
    void draw_marks(const Canvas& world, const Box& screen);

private:
    const hangtime::Inspected* selected() const;
    /// Drops the selection. Returns false, and changes nothing, if that room cannot be inspected.
    bool turn_to(std::size_t room);
    /// The room that the view is on, and then the others that touch an area of the room in play.
    std::vector<std::size_t> rooms_in(const Box& area) const;
    const std::vector<hangtime::Located>& located(std::size_t room);
    void select(Vec2 point, const hangtime::Decision* like);
    void go_to(std::size_t decision);
    void mark_room(const Canvas& canvas, std::size_t room);
    void draw_selection(std::vector<Action>& actions);
    void draw_outcome(std::vector<Action>& actions) const;
    void draw_names(bool doubtful);

    const Game* game_;
    const UserLevel* level_ = nullptr;
    std::shared_ptr<const hangtime::Level> version_;  ///< It changes with each reload.
    std::size_t hero_room_ = 0;
    std::size_t room_ = 0;                    ///< The one in the panel.
    std::shared_ptr<const Reading> reading_;  ///< Of that room. Null with nothing to inspect.
    std::map<std::size_t, std::vector<hangtime::Located>> located_;  ///< By room, since it opened.
    bool open_ = false;

    std::optional<Vec2> point_;
    std::vector<hangtime::Inspected> under_;  ///< What is at `point_`.
    std::size_t chosen_ = 0;                  ///< An index in `under_`.
    std::optional<RoomPoint> focus_;
    Scope scope_ = Scope::all_like_it;

    std::optional<hangtime::Meaning> asked_;  ///< The last choice for the selection.
    std::string saved_;                       ///< The line that it wrote.
    std::string failure_;                     ///< Or why it could not.
};

}  // namespace demo
