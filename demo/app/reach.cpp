#include "app/reach.hpp"

#include <utility>

#include <fmt/format.h>

namespace demo {
namespace {

std::string verdict_text(const Survey& survey, int tick_rate) {
    if (!survey.has_goal) return "No goal in this level";
    if (survey.verdict == hangtime::RouteVerdict::no_route) return "No route at this resolution";
    if (survey.verdict == hangtime::RouteVerdict::undecided) return "Undecided";
    return fmt::format("Beatable in {:.1f} s",
                       static_cast<double>(survey.route.size()) / tick_rate);
}

}  // namespace

Reach::Reach(bool off_screen)
    : off_screen_{off_screen},
      surveyor_{off_screen ? Surveyor::Priority::normal : Surveyor::Priority::low} {}

bool Reach::follow(const hangtime::Stage& stage) {
    if (stage_ && stage_->rules().identity() == stage.rules().identity()) return false;
    stage_ = stage;
    surveyor_.cancel();
    progress_ = Progress::outdated;
    return true;
}

bool Reach::update(bool wanted) {
    if (current()) return false;
    if (!wanted) {
        surveyor_.cancel();
        progress_ = Progress::outdated;
        return false;
    }
    if (progress_ == Progress::outdated && surveyor_.try_start(*stage_))
        progress_ = Progress::searching;
    if (off_screen_) surveyor_.wait();
    std::optional<Survey> answer = surveyor_.take();
    if (!answer) return false;
    survey_ = std::move(answer);
    progress_ = Progress::done;
    return true;
}

std::string Reach::status() const {
    if (!current() || !survey_) return "Searching...";
    std::string text = verdict_text(*survey_, stage_->rules().tick_rate());
    if (!survey_->complete) text += ". The search hit its limit, so more may be in reach";
    if (!survey_->traps.empty()) text += ". Red is a trap";
    if (const std::size_t count = survey_->missed_pickups.size(); count > 0)
        text += fmt::format(". {} pickup{} out of reach", count, count == 1 ? "" : "s");
    return text;
}

}  // namespace demo
