#include "app/reach.hpp"

#include <new>
#include <utility>

#include <SDL_thread.h>
#include <fmt/format.h>

namespace demo {
namespace {

std::string verdict_text(const Survey& survey, int tick_rate) {
    if (!survey.has_goal) return "No goal in this level";
    if (survey.verdict == hangtime::RouteVerdict::no_route) {
        if (!survey.near_miss) return "No route";
        return fmt::format("No route: the hero gets stuck {:.1f} tiles from the goal",
                           survey.near_miss->distance);
    }
    if (survey.verdict == hangtime::RouteVerdict::undecided) return "Undecided";
    return fmt::format("Beatable in {:.1f} s",
                       static_cast<double>(survey.route.size()) / tick_rate);
}

/// Ends the surveyor once it has an answer.
std::optional<Survey> advance_while(std::optional<Surveyor>& surveyor, const auto& keep_going) {
    constexpr std::size_t ticks_between_asking = 2000;
    std::optional<Survey> survey;
    try {
        while (surveyor && !survey && keep_going())
            survey = surveyor->advance(ticks_between_asking);
    } catch (const std::bad_alloc&) {
        // Undecided is better than the end of a session with unsaved edits.
        survey = Survey{.has_goal = true};
    }
    if (survey) surveyor.reset();
    return survey;
}

}  // namespace

SurveyThread::SurveyThread(Priority priority) : worker_{[this, priority] { work(priority); }} {}

SurveyThread::~SurveyThread() {
    cancel();
    wait();
    hand_to_worker(std::nullopt);
    worker_.join();
}

bool SurveyThread::try_start(const hangtime::Adventure& game) {
    if (busy_) return false;
    hand_to_worker(game);
    return true;
}

std::optional<Survey> SurveyThread::take() {
    if (busy_ || cancelled_) return std::nullopt;
    return std::exchange(result_, {});
}

void SurveyThread::hand_to_worker(std::optional<hangtime::Adventure> request) {
    request_ = std::move(request);
    cancelled_ = false;
    busy_ = true;
    busy_.notify_all();
}

void SurveyThread::work(Priority priority) {
    for (busy_.wait(false); request_; busy_.wait(false)) {
        if (priority == Priority::low) SDL_SetThreadPriority(SDL_THREAD_PRIORITY_LOW);
        std::optional<Surveyor> surveyor{std::in_place, *request_, [this] { return !cancelled_; }};
        result_ = advance_while(surveyor, [this] { return !cancelled_; });
        busy_ = false;
        busy_.notify_all();
    }
}

bool SurveySlices::try_start(const hangtime::Adventure& game) {
    // Making the route easier cannot be sliced, so it holds up one frame for as long as this.
    static constexpr std::chrono::milliseconds longest_hitch{500};
    surveyor_.emplace(
        game, [this] { return std::chrono::steady_clock::now() < slice_began_ + longest_hitch; });
    return true;
}

std::optional<Survey> SurveySlices::take() {
    static constexpr std::chrono::milliseconds slice{7};
    slice_began_ = std::chrono::steady_clock::now();
    return advance_while(
        surveyor_, [this] { return std::chrono::steady_clock::now() < slice_began_ + slice; });
}

Reach::Reach(bool off_screen)
    : off_screen_{off_screen},
      worker_{off_screen ? SurveyThread::Priority::normal : SurveyThread::Priority::low} {}

bool Reach::follow(const hangtime::Adventure& game) {
    if (game_ && game_->rules().identity() == game.rules().identity()) return false;
    game_ = game;
    worker_.cancel();
    progress_ = Progress::outdated;
    return true;
}

bool Reach::update(bool wanted) {
    if (current()) return false;
    if (!wanted) {
        worker_.cancel();
        progress_ = Progress::outdated;
        return false;
    }
    if (progress_ == Progress::outdated && worker_.try_start(*game_))
        progress_ = Progress::searching;
    if (off_screen_) worker_.wait();
    std::optional<Survey> answer = worker_.take();
    if (!answer) return false;
    survey_ = std::move(answer);
    progress_ = Progress::done;
    return true;
}

std::string Reach::status() const {
    if (!current() || !survey_) return "Searching...";
    std::string text = verdict_text(*survey_, game_->rules().tick_rate());
    if (!survey_->complete) text += ". The search hit its limit, so more may be in reach";
    if (!survey_->traps.empty()) text += ". Red is a trap";
    if (const std::size_t count = survey_->missed_pickups.size(); count > 0)
        text += fmt::format(". {} pickup{} out of reach", count, count == 1 ? "" : "s");
    return text;
}

}  // namespace demo
