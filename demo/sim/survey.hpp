#pragma once

#include <functional>
#include <optional>
#include <vector>

#include <hangtime/analysis/level_check.hpp>
#include <hangtime/analysis/progress_check.hpp>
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

/// Takes a survey, which may need seconds, in slices.
class Surveyor {
public:
    /// Once `keep_going` says no, the route is no longer made easier: the one found is kept.
    Surveyor(const hangtime::Adventure& adventure, std::function<bool()> keep_going);

    /// Plays about that many ticks, but for the last call, which makes the route easier in one go.
    /// Returns the survey from that call.
    std::optional<Survey> advance(std::size_t ticks);

private:
    void take_map(const hangtime::SearchResult& found);
    void add_route();

    hangtime::AnyGame game_;
    bool is_world_;
    std::function<bool()> keep_going_;
    std::optional<hangtime::RouteSearch> mapping_;
    std::optional<hangtime::ProgressSearch> room_by_room_;
    hangtime::Script witness_;
    Survey survey_;
};

}  // namespace demo
