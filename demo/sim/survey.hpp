#pragma once

#include <functional>
#include <optional>
#include <vector>

#include <hangtime/analysis/level_check.hpp>
#include <hangtime/things/adventure.hpp>

namespace demo {

/// A jump of the route.
struct SurveyedJump {
    hangtime::Ticks window = 0;            ///< On how many ticks the press works.
    double seconds = 0;                    ///< The same.
    std::vector<hangtime::Vec2> flight{};  ///< From the press to the landing.
};

/// What a route search finds in the stock game. It ignores the dummy, props and the course.
struct Survey {
    bool has_goal = false;
    hangtime::RouteVerdict verdict = hangtime::RouteVerdict::undecided;
    bool complete = false;  ///< If not, more can be reached, and no trap or missed pickup is known.
    std::vector<hangtime::Box> reached{};
    std::vector<hangtime::Box> traps{};
    std::vector<hangtime::Box> missed_pickups{};
    std::optional<hangtime::NearMiss> near_miss{};  ///< If there is no route.
    std::vector<hangtime::Input> route{};  ///< The forgiving one, by tick. Empty if there is none.
    std::vector<hangtime::Vec2> path{};
    std::vector<SurveyedJump> jumps{};
};

/// May take seconds. Once `keep_going` says no it soon returns, with a survey that must be
/// discarded.
Survey take_survey(const hangtime::Adventure& adventure, const std::function<bool()>& keep_going);

}  // namespace demo
