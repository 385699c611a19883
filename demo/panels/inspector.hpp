#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/io/mapping_file.hpp>

#include "panels/action.hpp"
#include "view/canvas.hpp"

namespace demo {

/// The meaning that a mapping file spells so.
std::optional<hangtime::Meaning> find_meaning(std::string_view name);

/// Shows what each tile and object of the user's level was taken for and why, and saves another
/// meaning to the mapping file. While it is open it takes the place of the panels.
class Inspector {
public:
    enum class Scope { all_like_it, this_one };

    /// Call it each frame with the room in play, or with null if there is nothing to inspect. The
    /// selection outlasts a reload, but not a change of `room`.
    void follow(std::shared_ptr<const hangtime::LevelFile> file, const std::string& room,
                const std::filesystem::path& mapping);

    bool is_open() const { return open_; }
    hangtime::Result<> toggle();
    /// Selects what is frontmost at a point of the room, and on each further click what is behind.
    void pick(Vec2 point);
    /// Goes to the next doubtful name, at its tile or object nearest to `from`.
    hangtime::Result<> next_doubt(Vec2 from);
    /// Writes the mapping file, after which the level is to be reloaded. A failure changes no
    /// file, and the choice is kept to try again.
    hangtime::Result<> save(hangtime::Meaning meaning, Scope scope);

    /// Where the view should be instead of on the hero, until `look_back`.
    std::optional<Vec2> focus() const { return focus_; }
    void look_back() { focus_.reset(); }
    /// "'Goo' in layer 'Ground' is hazard: ...", or empty with nothing selected.
    std::string summary() const;

    /// Adds what is asked for to `actions`. Returns the part of the window left for the game.
    Box draw_panel(Vec2 hero, std::vector<Action>& actions);
    /// Marks the doubtful things, the objects and the selection. `room` is in the room's tiles.
    void draw_marks(const Canvas& room, const Box& screen) const;

private:
    const hangtime::Inspected* selected() const;
    void select(Vec2 point, const hangtime::Decision* like);
    void go_to(std::size_t decision, Vec2 from);
    void draw_selection(std::vector<Action>& actions);
    void draw_outcome(std::vector<Action>& actions) const;
    void draw_names(bool doubtful, Vec2 hero);

    std::shared_ptr<const hangtime::LevelFile> file_;
    std::string room_;
    std::filesystem::path mapping_;
    std::vector<hangtime::Located> located_;  ///< All of the file's, while it is open.
    bool open_ = false;

    std::optional<Vec2> point_;
    std::vector<hangtime::Inspected> under_;  ///< What is at `point_`.
    std::size_t chosen_ = 0;                  ///< An index in `under_`.
    std::optional<Vec2> focus_;
    Scope scope_ = Scope::all_like_it;

    std::optional<hangtime::Meaning> asked_;  ///< The last choice for the selection.
    std::string saved_;                       ///< The line that it wrote.
    std::string failure_;                     ///< Or why it could not.
};

}  // namespace demo
