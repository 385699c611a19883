#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/config/tuning_session.hpp>
#include <hangtime/imgui/controls.hpp>

namespace hangtime::imgui {

struct PanelOptions {
    /// The keys that matter most, shown above the groups. An unknown one shows a warning.
    std::vector<std::string> featured{};
    /// Groups that start open, such as "jump" or "impact.light_hit".
    std::vector<std::string> open_groups{};
    /// Ctrl+Z, Ctrl+Y or Ctrl+Shift+Z, and Ctrl+S, unless text is being typed.
    bool shortcuts = true;
    /// Keeps the featured keys at the very top, above the buttons and the search, where they
    /// neither scroll nor are hidden by a search.
    bool featured_on_top = false;
    /// The keys of the Basic view, in which the panel then starts. Without any there is no such
    /// view. `basic_keys()` suits a `Tuning`.
    std::vector<std::string> basic{};
};

/// Dear ImGui controls for a `TuningSession`, which must outlive the panel.
///
///     TuningPanel panel{session, {.featured = {"jump.height", "run.max_speed"}}};
///     while (!panel.should_quit()) {
///         if (window_closed()) panel.request_quit();
///         ImGui::NewFrame();
///         if (panel.draw_window(60)) rules = Rules::from(tuning, 60).value();
///         ImGui::Render();
///     }
class HANGTIME_API TuningPanel {
public:
    /// Which rows are listed. `changed` is what differs from the default or the file, and
    /// `differences` is what differs between slots A and B.
    enum class Listing : std::uint8_t { basic, all, changed, differences };

    explicit TuningPanel(TuningSession& session, const PanelOptions& options = {});
    TuningPanel(TuningPanel&& other) noexcept;
    TuningPanel& operator=(TuningPanel&& other) noexcept;
    ~TuningPanel();

    // Call one of these three in every frame. Each updates the session, handles the shortcuts and
    // the quit dialog, and returns whether values changed since the last call, for whatever reason.

    /// Fills the rest of the current ImGui window. `tick_rate` is for showing times in ticks.
    bool draw(int tick_rate);
    /// Draws in a window of its own, which `ImGui::SetNextWindowPos` and the like can place.
    bool draw_window(int tick_rate, const char* title = "Tuning");
    /// For frames in which the panel is hidden.
    bool draw_hidden();

    /// Only the rows of one group, such as "jump", for another part of the game's window. Call it
    /// after one of those three.
    void draw_group(std::string_view group);

    /// Replaces `PanelOptions::featured`, as when another level makes other keys matter.
    void feature(const std::vector<std::string>& keys);

    /// The keys whose rows the designer has pinned to the top of the list, in that order.
    const std::vector<std::string>& pinned() const;
    /// Keys that the table lacks are left out.
    void set_pinned(const std::vector<std::string>& keys);

    Listing listing() const;
    void set_listing(Listing listing);

    /// Shades parts of each slider's track: the values that keep all requirements. It is asked in
    /// each frame, for the sliders in view only. No answer means no shading, and an empty one that
    /// no value will do.
    void shade(std::function<std::optional<std::vector<Range>>(std::string_view key)> ranges_of);
    /// A line at the foot of the panel, such as a broken requirement. Empty removes it.
    void set_alert(std::string text);
    /// Dims each row for which `reason_for` gives a reason, such as a level that locks a move. This
    /// is besides those that `why_unused` knows of.
    void dim(std::function<std::string(std::string_view key)> reason_for);

    /// Opens a tuning file, after asking what to do with any unsaved edits. The session's pins
    /// stay. A failure is also among its notices.
    Result<> open(const std::filesystem::path& path);
    /// Saves, or asks for a name if there is no file. An edited value that was calculated, and has
    /// ten digits or more, is first rounded to six, so the game goes on as the file will play.
    Result<> save();
    /// Shows the file chooser, as the buttons do.
    void ask_to_open();
    void ask_to_save_as();
    /// Whether one of the panel's dialogs is open, so that the game should ignore the keyboard.
    bool in_dialog() const;

    /// Replaces `PanelOptions::shortcuts`, as while another panel has an undo of its own.
    void enable_shortcuts(bool enabled);

    /// Asks the designer what to do with unsaved edits, if there are any.
    void request_quit();
    /// True once quitting has been requested and unsaved edits have been dealt with.
    bool should_quit() const;
    /// Whether the quit dialog is waiting for an answer.
    bool asking_to_quit() const;

    /// Where a control was in the last frame, if it was in view: for tests and tutorials. `name` is
    /// a key ("jump.height", its slider), a key and a part ("jump.height/value",
    /// "jump.height/reset", "jump.height/pin"), an open list's choice ("edge=wrap"), a group,
    /// "Search", or a button's label ("Save").
    std::optional<ScreenRect> rect_of(std::string_view name) const;

private:
    class View;
    std::unique_ptr<View> view_;
};

}  // namespace hangtime::imgui
