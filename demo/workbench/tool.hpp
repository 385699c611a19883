#pragma once

// A tool of the workbench, and what it may ask of the app.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <SDL.h>

#include <hangtime/config/output_files.hpp>
#include <hangtime/config/tuning_session.hpp>
#include <hangtime/imgui/controls.hpp>
#include <hangtime/imgui/file_chooser.hpp>
#include <hangtime/imgui/tuning_panel.hpp>

#include "panels/action.hpp"
#include "rooms/level_files.hpp"
#include "sim/history.hpp"
#include "view/scene.hpp"

namespace demo {

using hangtime::imgui::FileRequest;
class Tool;

/// A tester's play: under a tuning that is not the session's, and with no way to undo an attempt.
struct TestPlay {
    const Tool* host;  ///< Its panel is all that the column shows.
    hangtime::Tuning tuning;
    History::RunEnd keep;  ///< Is given each run as it ends, by a quit too.
    std::function<void()> ended;
    bool by_link = false;  ///< The menus offer to send the run back.
};

/// What the tools work on. The app implements it. Call it between ticks.
class Bench {
public:
    virtual ~Bench() = default;

    virtual Game& game() = 0;
    virtual History& history() = 0;
    virtual hangtime::TuningSession& session() = 0;
    virtual hangtime::imgui::TuningPanel& tuning_panel() = 0;
    /// What the session edits, with no effect masked.
    virtual const hangtime::Tuning& tuning() const = 0;
    virtual ViewSettings& view() = 0;
    /// Null unless the place in play came from the user's file, or from `play`.
    virtual const UserLevel* user_level() const = 0;
    /// The part of the window that shows the game, in points.
    virtual Box screen() const = 0;
    /// Empty if there is none, as off screen.
    virtual const std::filesystem::path& user_folder() const = 0;
    /// Guards the files that were read against being written over.
    virtual const hangtime::OutputFiles& outputs() const = 0;
    /// False off screen, where a frame waits for background work so that a script always runs the
    /// same.
    virtual bool real_time() const = 0;
    /// Names the demo's own controls, for action scripts, tests and the tour.
    virtual hangtime::imgui::ControlRects& controls() = 0;

    /// Opens any file that the demo reads, as a drop does.
    virtual void open(const std::filesystem::path& file) = 0;
    /// Starts a run in a level that was made in memory, in place of the user's level. If it has a
    /// `recording`, that is watched. Only its `sources` are watched for changes.
    virtual hangtime::Result<> play(UserLevel level) = 0;
    /// The same for an edited copy of the place in play. The hero stays where it is, and a rewound
    /// stretch is re-run in the new level.
    virtual hangtime::Result<> replace(UserLevel level) = 0;
    /// As `play`, but the user's level is only set aside, until `go_home` or another place.
    virtual hangtime::Result<> visit(UserLevel level) = 0;
    virtual void go_home() = 0;
    /// One of the demo's rooms or levels, by its name for `--room`; or null.
    virtual const Place* own_place(std::string_view name) const = 0;
    virtual void note_recent(const std::filesystem::path& file) = 0;
    /// Goes to one of the demo's rooms or levels, by its name for `--room`.
    virtual void enter(std::string_view place) = 0;
    /// Starts a run from there, which counts from the room in play.
    virtual void drop_hero(Vec2 feet) = 0;
    /// Restarts the place in play. It lasts until the next call, `end_test` or another place.
    virtual hangtime::Result<> begin_test(TestPlay test) = 0;
    virtual void end_test() = 0;
    virtual void choose_file(FileRequest request) = 0;
    /// Brings a tool's panel to the front.
    virtual void show(const Tool& tool) = 0;

    /// A passing notice under the game.
    virtual void say(std::string text) = 0;
    /// Shows the problem, if there is one, and prints it.
    virtual void report(const hangtime::Result<>& outcome) = 0;
    /// A line for `--log`.
    virtual void log(std::string_view line) = 0;
};

/// The left mouse button over the game, or an action script's.
struct ToolPointer {
    enum class Phase : std::uint8_t { hover, down, drag, up };

    Phase phase{};
    Vec2 at{};                    ///< In tiles, from the bottom left of the room in play.
    double points_per_tile = 32;  ///< For a handle's reach, which is the same at any zoom.
    bool shift = false;
};

/// Work that would be lost by quitting.
struct UnsavedWork {
    std::string what;  ///< As in "Your level".
    /// Writes it to a new file without asking, and returns the path.
    std::function<hangtime::Result<std::filesystem::path>()> keep_copy;
};

struct Shortcut {
    std::string keys;
    const char* action;
};

/// One tab at the top of the column. To add one, list it in `make_tools`.
class Tool {
public:
    virtual ~Tool() = default;

    virtual const char* name() const = 0;
    virtual const char* help() const = 0;
    /// How much of the column its panel takes, from 0 to 1. The tuning's sliders have the rest.
    virtual float share() const { return 0.55F; }

    /// Once a frame, before the panels, whether or not it is `in_front`.
    virtual void update(bool /*in_front*/) {}
    /// Fills the current ImGui window.
    virtual void draw_panel() = 0;
    /// Its items in the File menu and the View menu, made with `menu_item`.
    virtual void draw_file_items() {}
    virtual void draw_view_items() {}
    /// Over the game, clipped to `screen`. `level` counts from the room in play.
    virtual void draw_marks(const Canvas& /*level*/, const Box& /*screen*/, bool /*in_front*/) {}
    /// The tool in front is asked first, then the others. The one that returns true for `down` gets
    /// each `drag` and the `up`. Every tool gets `hover`.
    virtual bool point(const ToolPointer& /*pointer*/, bool /*in_front*/) { return false; }
    /// Whether the hero is to get no input, as while a handle beside it is dragged.
    virtual bool holds_hero() const { return false; }
    /// A key went down, and no text is being typed. True keeps it from the game and the shortcuts.
    virtual bool key(const SDL_KeyboardEvent& /*event*/, bool /*in_front*/) { return false; }
    /// For the list of shortcuts.
    virtual std::vector<Shortcut> shortcuts() const { return {}; }
    /// Whether Ctrl+Z, Ctrl+Y and Ctrl+S are its own while it is in front, and not the tuning's.
    virtual bool has_own_undo() const { return false; }

    /// Offered each file or folder that is opened. Empty if it is not this tool's kind.
    virtual std::optional<hangtime::Result<>> open(const std::filesystem::path& /*file*/) {
        return std::nullopt;
    }
    /// Offered each action that the app leaves to the tools. Empty if it is not this tool's.
    virtual std::optional<hangtime::Result<>> act(const Action& /*action*/) { return std::nullopt; }
    virtual std::optional<UnsavedWork> unsaved() { return std::nullopt; }
    /// Writes its unsaved work to new files, and changes nothing else. Returns their paths.
    virtual hangtime::Result<std::vector<std::filesystem::path>> write_drafts() {
        return std::vector<std::filesystem::path>{};
    }
    /// Of a control in one of the library's panels. Its own go in `Bench::controls`.
    virtual std::optional<hangtime::imgui::ScreenRect> rect_of(std::string_view /*name*/) const {
        return std::nullopt;
    }
};

/// In the order of their tabs. They must not call the bench until their first `update` or `open`.
std::vector<std::unique_ptr<Tool>> make_tools(Bench& bench);

/// An item of a menu, marked by its label.
bool menu_item(Bench& bench, const char* label, const std::string& keys = {}, bool checked = false,
               bool enabled = true);

}  // namespace demo
