// The part of `App` that starts runs, and opens the user's levels.
#include <algorithm>
#include <cstdio>
#include <utility>

#include <fmt/format.h>

#include "app/app.hpp"
#include "rooms/campaign.hpp"

namespace demo {

void App::begin_run() {
    leave_lesson();
    menus_.close();
    results_in_.reset();
    take_over();
    script_ = {};
    scene_.restart();
    history_.restart();
}

void App::open_best_run() {
    report(best_runs_.open(in_user_level() ? BestRuns::name_of(*content_.user_level)
                                           : game_.place().name));
}

void App::enter(std::size_t place) {
    if (const auto entered = game_.enter(content_.places[place], content_.tuning); !entered) {
        report(entered);
        return;
    }
    settings_.place = place;
    reach_.forget();
    notice_ = {};
    report(content_.turn_on_moves(game_.course()));
    begin_run();
    open_best_run();
}

void App::open(const LevelRequest& request, Opening opening) {
    const hangtime::Result<> opened = try_open(request, opening);
    if (opened) {
        notice_ = Notice::opened(*content_.user_level);
        for (const hangtime::Problem& warning : content_.user_level->warnings)
            fmt::print(stderr, "hangtime-demo: warning: {}\n", to_string(warning));
        open_best_run();
    } else {
        const hangtime::Problem& problem = opened.error();
        notice_ = Notice::refused(problem);
        fmt::print(stderr, "hangtime-demo: {}\n", to_string(problem));
        // The cause may be in a file that the last good level did not use.
        if (opening == Opening::reload) {
            for (const std::filesystem::path& file : files_needed(request))
                content_.watched.add(file);
        }
    }
    if (log_) EventLog::note(opened ? "opened" : "refused", game_.hero().body.position, game_);
}

hangtime::Result<> App::try_open(const LevelRequest& request, Opening opening) {
    auto level = UserLevel::open(request);
    if (!level) return level.error();
    const bool edited = opening == Opening::reload && level->name == content_.user_level->name;
    const bool enters = opening == Opening::fresh || (in_user_level() && !edited);
    hangtime::Result<> taken;
    if (enters)
        taken = game_.enter(level->place, content_.tuning);
    else if (in_user_level())
        taken = game_.replace(level->place, content_.tuning);
    if (!taken) return hangtime::Problem{taken.error().message, request.path.string()};

    content_.adopt(std::move(*level));
    if (enters) {
        settings_.place = content_.places.size() - 1;
        reach_.forget();
        report(content_.turn_on_moves(game_.course()));
        begin_run();
    } else if (in_user_level()) {
        history_.restart();
    }
    return {};
}

void App::watch_campaign(double seconds) {
    for (std::size_t index = 0; index < content_.places.size(); ++index) {
        const Place& place = content_.places[index];
        const auto number = static_cast<std::size_t>(place.number);
        if (number == 0 || !content_.campaign_watchers[number - 1].poll(seconds)) continue;
        const hangtime::Result<> opened = reload_campaign_level(index);
        notice_ =
            opened ? Notice::passing("Reloaded " + place.title) : Notice::refused(opened.error());
        if (!opened) fmt::print(stderr, "hangtime-demo: {}\n", to_string(opened.error()));
        if (log_) EventLog::note(opened ? "opened" : "refused", game_.hero().body.position, game_);
    }
}

hangtime::Result<> App::reload_campaign_level(std::size_t place) {
    Place& known = content_.places[place];
    auto edited = load_campaign_level(known.file, known.number);
    if (!edited) return edited.error();
    if (place == settings_.place) {
        if (const auto taken = game_.replace(*edited, content_.tuning); !taken)
            return hangtime::Problem{taken.error().message, known.file.string()};
        history_.restart();
        report(content_.turn_on_moves(game_.course()));
    }
    known = std::move(*edited);
    for (const hangtime::Problem& warning : known.level->warnings)
        fmt::print(stderr, "hangtime-demo: warning: {}\n", to_string(warning));
    return {};
}

void App::pick_level(const std::string& name) {
    LevelRequest request = content_.user_level->request;
    request.options.level = name;
    open(request, Opening::fresh);
}

void App::pick_next_level(int direction) {
    if (!in_user_level() || content_.user_level->names.size() < 2) return;
    const std::vector<std::string>& names = content_.user_level->names;
    const auto at =
        std::find(names.begin(), names.end(), content_.user_level->name) - names.begin();
    const auto count = std::ssize(names);
    pick_level(names[static_cast<std::size_t>((at + count + direction) % count)]);
}

bool App::in_user_level() const {
    return content_.user_level && settings_.place + 1 == content_.places.size();
}

}  // namespace demo
