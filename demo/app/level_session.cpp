#include "app/level_session.hpp"

#include <algorithm>
#include <utility>

#include "app/event_log.hpp"

namespace demo {

using hangtime::Result;

LevelSession::LevelSession(Content& content, Game& game, History& history, const Options& options,
                           Hooks hooks)
    : content_{content},
      game_{game},
      history_{history},
      hooks_{std::move(hooks)},
      best_runs_{options.user_folder},
      progress_{options.user_folder},
      place_{content.first_place},
      players_{options.company == Company::alone ? 1 : max_heroes},
      log_{options.log} {}

void LevelSession::start(bool saving) {
    if (players_ > 1) {
        hooks_.report(game_.enter(seated(game_.place()), content_.tuning));
        history_.restart();
    } else if (place_ == content_.world_place && saving) {
        hooks_.report(progress_.begin(game_, false));
        history_.restart();
    }
    begin_replay();
    if (content_.user_level) hooks_.notify(Notice::opened(*content_.user_level));
    open_best_run();
}

Place LevelSession::seated(const Place& place) const {
    if (players_ == 1) return place;
    const Result<Place> both = for_two(place);
    return both ? *both : place;
}

void LevelSession::begin_run(bool new_place) {
    hooks_.run_began(new_place);
    history_.restart();
    begin_replay();
}

void LevelSession::begin_replay() {
    if (in_user_level() && content_.user_level->recording)
        hooks_.report(history_.watch(content_.user_level->recording));
}

void LevelSession::open_best_run() {
    hooks_.report(best_runs_.open(in_user_level() ? BestRuns::name_of(*content_.user_level)
                                                  : game_.place().name));
}

void LevelSession::save_progress() {
    if (history_.timeline().live()) hooks_.report(progress_.save(game_));
}

void LevelSession::restart() {
    if (place_ == content_.world_place && !progress_.saving()) return enter(place_);
    hooks_.notify({});
    progress_.saving() ? game_.return_to_checkpoint() : game_.restart();
    begin_run(false);
}

void LevelSession::restart_for_route() {
    hooks_.notify({});
    save_progress();
    progress_.end();
    game_.restart(Cast::stock_only);
    begin_run(false);
}

void LevelSession::drop_hero(hangtime::Vec2 feet) {
    if (history_.replay()) return hooks_.report(hangtime::Problem{"A replay cannot be changed."});
    save_progress();
    if (const Result<> dropped = game_.drop_hero(feet); !dropped) return hooks_.report(dropped);
    progress_.end();
    history_.restart();
    history_.disqualify();
}

void LevelSession::enter(std::size_t place, bool new_game) {
    HANGTIME_ASSERT(place < content_.places.size());
    if (home_ && place == place_) return restart();
    save_progress();
    const Place& next = content_.places[place];
    // A replay has the players that it was made with.
    if (place + 1 == content_.places.size() && content_.user_level &&
        content_.user_level->recording)
        players_ = 1;
    if (const auto entered = game_.enter(seated(next), content_.tuning); !entered) {
        hooks_.report(entered);
        return;
    }
    end_visit();
    place_ = place;
    hooks_.notify({});
    progress_.end();
    if (place == content_.world_place && players_ == 1)
        hooks_.report(progress_.begin(game_, new_game));
    hooks_.report(content_.turn_on_moves(game_.course()));
    begin_run(true);
    open_best_run();
    if (game_.players() < players_) hooks_.report(for_two(game_.place()).error());
}

bool LevelSession::open(const LevelRequest& request, Opening opening) {
    auto level = UserLevel::open(request);
    const Result<> opened = level ? take(std::move(*level), opening) : level.error();
    if (opened) {
        hooks_.notify(Notice::opened(*content_.user_level));
        for (const hangtime::Problem& warning : content_.user_level->warnings)
            print_message("warning: " + to_string(warning));
    } else {
        hooks_.notify(Notice::refused(opened.error()));
        print_message(to_string(opened.error()));
        // The cause may be in a file that the last good level did not use.
        if (opening == Opening::reload) {
            for (const std::filesystem::path& file : files_needed(request))
                content_.watched.add(file);
        }
    }
    log_opening(opened.ok());
    return opened.ok();
}

Result<> LevelSession::take(UserLevel level, Opening opening) {
    const std::string file = level.request.path.string();
    if (level.recording && level.recording->tick_rate != game_.rules().tick_rate()) {
        return hangtime::Problem{
            "it has another tick rate, so name it on the demo's command line instead", file};
    }
    // A level that is saved while another place is in play is only kept for later.
    const bool kept = opening == Opening::reload && !in_user_level();
    const bool edited =
        opening == Opening::edit ||
        (opening == Opening::reload && !level.recording && level.name == content_.user_level->name);
    save_progress();
    if (!kept) {
        if (level.recording) players_ = 1;
        const Result<> taken = edited ? history_.replace(seated(level.place), content_.tuning)
                                      : game_.enter(seated(level.place), content_.tuning);
        if (!taken) return hangtime::Problem{taken.error().message, file};
    }
    home_.reset();
    content_.adopt(std::move(level));
    if (kept) return {};
    progress_.end();
    place_ = content_.places.size() - 1;
    hooks_.report(content_.turn_on_moves(game_.course()));
    if (!edited) begin_run(true);
    open_best_run();
    return {};
}

Result<> LevelSession::visit(UserLevel level) {
    Home home = home_.value_or(Home{content_.user_level, content_.watched, place_});
    players_ = 1;
    Result<> taken = take(std::move(level), Opening::fresh);
    if (taken) home_ = std::move(home);
    return taken;
}

void LevelSession::go_home() {
    if (!home_) return;
    place_ = home_->place;
    end_visit();
    enter(place_);
}

void LevelSession::end_visit() {
    std::optional<Home> home = std::exchange(home_, std::nullopt);
    if (!home) return;
    content_.forget_user_level();
    if (home->level) content_.adopt(std::move(*home->level));
    content_.watched = std::move(home->watched);  // which notice what was saved meanwhile
}

void LevelSession::watch_files(double seconds) {
    if (content_.user_level_changed(seconds)) open(content_.user_level->request, Opening::reload);
    for (std::size_t index = 0; index < content_.places.size(); ++index) {
        const Place& place = content_.places[index];
        const auto number = static_cast<std::size_t>(place.number);
        const bool edited =
            number > 0 ? content_.campaign_watchers[number - 1].poll(seconds)
                       : index == content_.world_place && content_.world_watched.poll(seconds);
        if (!edited) continue;
        const Result<> opened = reload_campaign_level(index);
        hooks_.notify(opened ? Notice::passing("Reloaded " + place.title)
                             : Notice::refused(opened.error()));
        if (!opened) print_message(to_string(opened.error()));
        log_opening(opened.ok());
    }
}

Result<> LevelSession::reload_campaign_level(std::size_t place) {
    Place& known = content_.places[place];
    auto edited = known.world ? load_game_world() : load_campaign_level(known.file, known.number);
    if (!edited) return edited.error();
    if (place == place_) {
        if (const auto taken = history_.replace(seated(*edited), content_.tuning); !taken)
            return hangtime::Problem{taken.error().message, known.file.string()};
        hooks_.report(content_.turn_on_moves(game_.course()));
    }
    known = std::move(*edited);
    for (const hangtime::Problem& warning : known.level->warnings)
        print_message("warning: " + to_string(warning));
    return {};
}

void LevelSession::log_opening(bool opened) const {
    if (log_) EventLog::note(opened ? "opened" : "refused", game_.hero().body.position, game_);
}

void LevelSession::pick_level(const std::string& name) {
    LevelRequest request = content_.user_level->request;
    request.options.level = name;
    request.from_world = !name.empty() && (request.from_world || content_.user_level->place.world);
    open(request, Opening::fresh);
}

void LevelSession::pick_next_level(int direction) {
    if (!in_user_level() || content_.user_level->names.size() < 2) return;
    const std::vector<std::string>& names = content_.user_level->names;
    const std::string& present = game_.place().world
                                     ? game_.atlas().rooms()[game_.room_index()].name
                                     : content_.user_level->name;
    const auto at = std::find(names.begin(), names.end(), present) - names.begin();
    const auto count = std::ssize(names);
    pick_level(names[static_cast<std::size_t>((at + count + direction) % count)]);
}

bool LevelSession::in_user_level() const {
    return content_.user_level && place_ + 1 == content_.places.size();
}

}  // namespace demo
