#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/analysis/requirement_check.hpp>
#include <hangtime/imgui/tuning_panel.hpp>

namespace hangtime::imgui {

struct RequirementsPanelOptions {
    int tick_rate = 60;
    GameOfJump game_of{};  ///< Without it, a pinned jump is invalid.
    /// The keys that Solve may change, until the designer picks others.
    std::vector<std::string> keys{"run.max_speed", "jump.height", "jump.time_to_apex"};
};

/// Lists, edits and solves a session's requirements. It also shades the sliders of the tuning
/// panel, and names there what is broken. The session, its tuning and that panel must outlive it.
///
///     RequirementsPanel goals{session, tuning, panel};
///     goals.update();  // in every frame
///     if (ImGui::Begin("Goals")) goals.draw();
///     ImGui::End();
class HANGTIME_API RequirementsPanel {
public:
    RequirementsPanel(TuningSession& session, const Tuning& tuning, TuningPanel& sliders,
                      RequirementsPanelOptions options = {});
    RequirementsPanel(RequirementsPanel&& other) noexcept;
    RequirementsPanel& operator=(RequirementsPanel&& other) noexcept;
    ~RequirementsPanel();

    /// Call it in every frame, shown or not. It works for about that many seconds, or with
    /// infinity until all is done.
    void update(double seconds = 0.005);
    /// Fills the rest of the current ImGui window.
    void draw();
    /// Asks `game_of` again, as after a level was edited.
    void reload_levels();

    /// The session's as of the last `update` or `draw`, and a status for each.
    const Requirements& requirements() const;
    const std::vector<RequirementStatus>& statuses() const;
    /// A line that names each one that is not met. Empty if there is none.
    std::string alert() const;

    /// `name` is a button's label, "Find", a key or figure in an open list, or a requirement's name
    /// and a part: "gap/from", "gap/to", "gap/must", "gap/remove".
    std::optional<ScreenRect> rect_of(std::string_view name) const;

private:
    class View;
    std::shared_ptr<View> view_;
};

}  // namespace hangtime::imgui
