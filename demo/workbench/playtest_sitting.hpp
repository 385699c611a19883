#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <hangtime/io/playtest_file.hpp>

#include "workbench/tool.hpp"

namespace demo {

/// A box for a note or a comment.
using NoteBuffer = std::array<char, 1000>;

/// A tester at play in a playtest file. Each attempt is written to a new file beside that one.
class Sitting {
public:
    /// Both must outlive it.
    Sitting(Bench& bench, const Tool& host, std::filesystem::path source,
            hangtime::PlaytestFile file);
    Sitting(const Sitting&) = delete;
    Sitting& operator=(const Sitting&) = delete;

    /// Puts its level and its first tuning in play. Until it is `over`, the bench refers to it.
    hangtime::Result<> begin();
    bool over() const { return over_; }
    void update();
    void draw_panel();
    /// Where the attempts are; empty while there are none.
    const std::filesystem::path& saved_as() const { return saved_as_; }
    std::optional<UnsavedWork> unsaved();

private:
    /// `version` is as the tester counts them, from 0.
    hangtime::Result<> play(std::size_t version);
    /// Empty for a run in which nothing was pressed, and after an error.
    std::optional<hangtime::PackedAttempt> pack(const hangtime::Result<hangtime::Recording>& run,
                                                std::size_t tuning);
    void keep(const hangtime::Result<hangtime::Recording>& run, std::size_t tuning);
    void save_with_run_in_play();
    void save();
    hangtime::Result<> write(const std::string& bytes, const std::filesystem::path& folder);
    void draw_versions();
    void draw_preference();

    Bench& bench_;
    const Tool& host_;
    std::filesystem::path source_;
    std::filesystem::path saved_as_;
    hangtime::PlaytestFile file_;
    std::vector<hangtime::Tuning> tunings_;
    std::size_t first_tuning_ = 0;  ///< The one that the tester knows as version 1.
    std::size_t version_ = 0;
    NoteBuffer comment_{};
    ViewSettings own_view_;
    bool at_goal_ = false;
    bool unsaved_ = false;
    bool over_ = true;
};

}  // namespace demo
