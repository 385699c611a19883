#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <hangtime/io/playtest_file.hpp>

#include "workbench/tool.hpp"

namespace demo {

/// A box for a note or a comment.
using NoteBuffer = std::array<char, 1000>;

/// A tester at play. Each attempt at a playtest file is written to a new file beside that one. For
/// a link, attempts that have not been sent count as unsaved work.
class Sitting {
public:
    /// Both must outlive it. `source` is empty for a link.
    Sitting(Bench& bench, const Tool& host, std::filesystem::path source,
            hangtime::PlaytestFile file);
    Sitting(const Sitting&) = delete;
    Sitting& operator=(const Sitting&) = delete;

    /// Puts its level and its first tuning in play. Until it is `over`, the bench refers to it.
    hangtime::Result<> begin();
    bool over() const { return over_; }
    void update();
    void draw_panel();
    std::optional<hangtime::imgui::ScreenRect> rect_of(std::string_view control) const {
        return sliders_ ? sliders_->panel.rect_of(control) : std::nullopt;
    }
    /// Where the attempts are; empty while there are none.
    const std::filesystem::path& saved_as() const { return saved_as_; }
    std::optional<UnsavedWork> unsaved();

    bool by_link() const { return source_.empty(); }
    bool has_attempts() const { return !file_.attempts.empty(); }
    bool has_unsent() const { return by_link() && played_ticks() > *sent_ticks_; }
    /// Writes every attempt to a new file in the user's folder. They still count as unsent.
    hangtime::Result<std::filesystem::path> write_unsent();
    /// Copies a link to every attempt, or offers a file if there can be none.
    hangtime::Result<> send_link();
    hangtime::Result<> send_file(std::string title = "Save your run, to send it back");
    void draw_send_buttons();

private:
    /// A visitor's sliders. They move the link's tuning, and have no file.
    struct Sliders {
        explicit Sliders(hangtime::Tuning& tuning) : session{params_of(tuning)} {}

        hangtime::TuningSession session;
        hangtime::imgui::TuningPanel panel{session, {.shortcuts = false}};
    };

    /// With the run in play. It fails if there is no attempt.
    hangtime::Result<hangtime::PlaytestFile> answer();
    /// Those in which something was held, over all attempts and the run in play.
    std::size_t played_ticks() const;
    void draw_visit();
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
    std::optional<Sliders> sliders_;  ///< Of a link with one tuning.
    std::size_t first_tuning_ = 0;    ///< The one that the tester knows as version 1.
    std::size_t version_ = 0;
    std::size_t kept_ticks_ = 0;  ///< The part of `played_ticks` that is in `file_`.
    /// `played_ticks` when last sent. A file chooser shares it, and may outlive the sitting.
    std::shared_ptr<std::size_t> sent_ticks_ = std::make_shared<std::size_t>();
    NoteBuffer comment_{};
    ViewSettings own_view_;
    bool at_goal_ = false;
    bool unsaved_ = false;
    bool over_ = true;
};

}  // namespace demo
