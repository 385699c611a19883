// The part of `App` that keeps the reach overlay up to date, and plays the route.
#include <utility>

#include "app/app.hpp"

namespace demo {

void App::follow_reach() {
    if (reach_.follow(game_.stage()) && watching()) {
        take_over();
        notice_ = Notice::passing("The route was for the old tuning or level. " +
                                  key_label(SDL_SCANCODE_U) + " finds a new one.");
    }
    if (reach_.update(settings_.view.show_reach || route_wanted_) && log_)
        EventLog::survey(*reach_.survey());
    if (reach_.current() && std::exchange(route_wanted_, false)) report(play_route());
}

hangtime::Result<> App::play_route() {
    const Survey& survey = *reach_.survey();
    if (survey.route.empty()) return hangtime::Problem{"Nothing to watch. " + reach_.status()};
    notice_ = {};
    game_.restart(Cast::hero_alone);
    begin_run();
    route_ = survey.route;
    script_ = route_;
    clock_.set_paused(false);
    follow_timeline();
    return {};
}

void App::take_over() {
    route_wanted_ = false;
    if (route_.empty()) return;
    script_ = {};
    route_.clear();
}

bool App::watching() const {
    return !route_.empty() && script_running();
}

}  // namespace demo
