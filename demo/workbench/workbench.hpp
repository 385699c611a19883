#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "panels/column.hpp"
#include "workbench/tool.hpp"
#include "workbench/tour.hpp"
#include "workbench/workspace.hpp"

namespace demo {

/// The column with its menus and its tools, and the dialogs. It hands input to the tools.
class Workbench {
public:
    /// All three must outlive it.
    Workbench(Bench& bench, Column& column, Settings& settings);

    /// Takes up the workspace as it was left. True if the tour has never been shown.
    bool load();
    void begin_tour();
    void note_recent(const std::filesystem::path& file) { workspace_.note_recent(file); }

    /// Call it once a frame, before anything is drawn.
    void update();
    /// Returns the part of the window that is left for the game.
    Box draw_column(hangtime::FixedStep& clock);
    /// Call it once a frame, after the other windows.
    void draw_dialogs();
    /// Returns what is left of `screen`.
    Box draw_tour(const Box& screen);
    void draw_marks(const Canvas& level, const Box& screen);

    /// True if a tool took it.
    bool point(ToolPointer pointer);
    bool key(const SDL_KeyboardEvent& event);
    /// Empty if the file is no tool's kind.
    std::optional<hangtime::Result<>> open(const std::filesystem::path& file);
    /// Does nothing if the action is no tool's.
    hangtime::Result<> act(const Action& action);
    /// A tool by its name, or "Tune".
    hangtime::Result<> show(std::string_view name);
    /// Gives the whole column to that tool, and hides all else. Null undoes that.
    void dedicate(const Tool* tool);
    void choose_file(FileRequest request) { chooser_.begin(std::move(request)); }

    /// Asks about the tools' unsaved work, and then about the tuning's.
    void request_quit();
    /// For when there is no chance to ask. Returns the paths of the copies.
    hangtime::Result<std::vector<std::filesystem::path>> keep_unsaved_work();
    /// The same, but the work still counts as unsaved.
    hangtime::Result<std::vector<std::filesystem::path>> write_drafts();
    /// Whether a dialog has the keyboard and the mouse.
    bool holds_hero() const { return holder_ && holder_->holds_hero(); }
    bool in_dialog() const;

    std::optional<hangtime::imgui::ScreenRect> rect_of(std::string_view name) const;

private:
    void draw_menu_bar();
    void draw_file_menu();
    void draw_recent_files();
    void draw_view_menu();
    void draw_tool_tabs();
    void draw_splitter();
    void draw_quit_dialog();
    void begin_open();
    void save_changes();

    Bench& bench_;
    Column& column_;
    Settings& settings_;
    std::vector<std::unique_ptr<Tool>> tools_;
    Tool* front_ = nullptr;   ///< Null for the Tune tab, which has the drawer.
    Tool* holder_ = nullptr;  ///< Of the mouse, while its button is down.
    bool dedicated_ = false;  ///< To the tool in front.
    /// The other tools sleep through a test, and draw or take input only after their next update.
    bool slept_ = false;
    hangtime::imgui::FileChooser chooser_;
    Tour tour_{bench_, settings_.actions};
    Workspace workspace_;
    Workspace saved_;
    std::filesystem::path tuning_file_;  ///< The one that was last seen in the session.
    bool showing_shortcuts_ = false;
    bool asking_to_quit_ = false;
    std::string quit_failure_;
};

}  // namespace demo
