#pragma once

#include <memory>
#include <string>

#include <hangtime/config/param_hints.hpp>

#include "panels/column.hpp"
#include "sim/remote_play.hpp"

namespace demo {

/// What the banner says of a match that is not being played: empty while it is.
std::string match_headline(const MatchStatus& status);

/// The column during a match: the state of the line, over the host's tuning.
class MatchPanel {
public:
    /// The host's sliders are the column's own. A joiner's show the game's tuning, and are locked.
    /// Returns the part of the window that is left for the game.
    Box draw(const MatchStatus& status, const Game& game, const hangtime::FixedStep& clock,
             Column& column, Settings& settings, hangtime::imgui::ControlRects& controls);

    hangtime::net::BadLine bad_line() const {
        return {hangtime::net::Seconds{delay_ms_ / 1000.0}, loss_percent_ / 100.0};
    }

private:
    /// A copy of the host's tuning, which has nothing to do with the joiner's own or its file.
    struct Mirror {
        hangtime::Tuning tuning;
        hangtime::TuningSession session{params_of(tuning)};
        hangtime::imgui::TuningPanel panel{session,
                                           {.shortcuts = false, .basic = hangtime::basic_keys()}};
        std::shared_ptr<const void> rules;  ///< The identity of those that it shows.
    };

    void draw_line_sliders(hangtime::imgui::ControlRects& controls);
    void draw_locked_tuning(const Game& game);

    int delay_ms_ = 0;
    int loss_percent_ = 0;
    Mirror mirror_;
};

}  // namespace demo
