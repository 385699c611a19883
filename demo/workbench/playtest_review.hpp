#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <hangtime/imgui/playtest_panel.hpp>
#include <hangtime/io/playtest_file.hpp>

#include "workbench/tool.hpp"

namespace demo {

/// Runs that came back, shown over their level and re-run as the sliders move.
class Review {
public:
    /// The bench must outlive it. `source` is the file or folder that was opened.
    Review(Bench& bench, std::filesystem::path source, hangtime::LoadedRuns loaded);

    /// Puts the runs' level in play, unless it is already.
    hangtime::Result<> show_level();
    /// Puts the last run on the timeline, once all have been verified.
    void watch_last() { watch_last_ = true; }
    void update();
    /// False once the user has closed it.
    bool draw_panel();
    void draw_marks(const Canvas& level) const;
    const hangtime::imgui::PlaytestPanel& panel() const { return panel_; }

private:
    bool in_level();
    void follow_tuning();
    void draw_tuning_button(const char* label, std::optional<std::size_t> variant);
    hangtime::Result<> go_to(const hangtime::imgui::PlaytestPick& pick);
    hangtime::Result<> look_at(std::size_t room, const Box& area);
    hangtime::Result<> watch(const hangtime::PlaytestRun& run);
    void log_changes();

    Bench& bench_;
    std::filesystem::path source_;
    std::optional<hangtime::PackedLevel> packed_;
    std::vector<std::string> notes_;
    std::size_t unread_;  ///< Files and attempts that could not be read.
    hangtime::Playtest playtest_;
    hangtime::imgui::PlaytestPanel panel_;
    std::optional<UserLevel> home_;  ///< Their level, to come back to from a replay.
    std::shared_ptr<const hangtime::Level> compared_;  ///< The place that `in_level_` is about.
    bool in_level_ = false;
    std::optional<std::uint64_t> revision_;
    Switches switches_;
    bool framed_ = false;
    bool watch_last_ = false;
    double seconds_ = 0;  ///< Of the ghosts.
    std::string logged_;
};

}  // namespace demo
