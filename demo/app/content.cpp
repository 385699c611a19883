#include "app/content.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <hangtime/base/text.hpp>
#include <hangtime/config/param_file.hpp>
#include <hangtime/io/playtest_file.hpp>
#include <hangtime/io/playtest_link.hpp>
#include <hangtime/io/script_file.hpp>

#include "platform/files.hpp"
#include "platform/host.hpp"
#include "sim/game.hpp"

namespace demo {

using hangtime::Result;
using hangtime::Warnings;

void WatchList::add(const std::filesystem::path& path) {
    if (std::none_of(watchers_.begin(), watchers_.end(),
                     [&](const hangtime::FileWatcher& known) { return known.path() == path; }))
        watchers_.emplace_back(path);
}

void WatchList::assign(std::span<const std::filesystem::path> paths) {
    std::set<std::filesystem::path> wanted{paths.begin(), paths.end()};
    std::erase_if(watchers_, [&](const hangtime::FileWatcher& known) {
        return wanted.erase(known.path()) == 0;
    });
    for (const std::filesystem::path& path : wanted) watchers_.emplace_back(path);
}

bool WatchList::poll(double elapsed_seconds) {
    constexpr std::size_t per_frame = 16;
    const std::size_t turns = watchers_.size() / per_frame + 1;
    turn_ = (turn_ + 1) % turns;
    bool changed = false;
    for (std::size_t index = turn_; index < watchers_.size(); index += turns)
        changed |= watchers_[index].poll(elapsed_seconds * static_cast<double>(turns));
    return changed;
}

using IfMissing = hangtime::TuningSession::IfMissing;

namespace {

Result<int> tick_rate_of_runs(const Options& options) {
    std::vector files = options.more_runs;
    files.insert(files.begin(), options.level);
    for (const std::filesystem::path& file : files) {
        if (!is_playtest(file) && hangtime::lower_case(file.extension().string()) != ".replay")
            return hangtime::Problem{"only runs can be opened together", file.string()};
    }
    if (const auto playtest = hangtime::load_playtest(options.level);
        playtest && files.size() == 1) {
        if (!playtest->attempts.empty()) return playtest->tick_rate;
        const auto level = UserLevel::unpack(options.level, playtest->level);
        if (!level) return hangtime::Problem{to_string(level.error()), options.level.string()};
        return playtest->tick_rate;
    }
    const auto loaded = hangtime::load_runs(files);
    if (!loaded) return loaded.error();
    return loaded->runs[0].recording.tick_rate;
}

}  // namespace

/// The rooms, the campaign, the game's world, and the user's level if there is one.
Result<> Content::load_places(Options& options) {
    for (const Room& room : rooms()) {
        if (options.room == room.name) first_place = places.size();
        if (const auto added = add_place(room.name, room.make_level(), room.add_bodies); !added)
            return added.error();
        if (room.make_course != nullptr) places.back().course = room.make_course();
        places.back().make_prop = room.make_prop;
    }
    auto campaign = load_campaign();
    if (!campaign) return campaign.error();
    for (Place& place : *campaign) {
        if (options.room == place.name) first_place = places.size();
        campaign_watchers.emplace_back(place.file);
        places.push_back(std::move(place));
    }
    if (options.room == game_world_name || exists(game_world_file())) {
        world_watched.add(game_world_file());
        auto world = load_game_world();
        if (!world) return world.error();
        if (options.room == world->name) first_place = places.size();
        world_place = places.size();
        places.push_back(std::move(*world));
    }
    if (is_playtest(options.level) || !options.more_runs.empty()) {
        // The app opens them, once it has their tick rate.
        const Result<int> rate = tick_rate_of_runs(options);
        if (!rate) return rate.error();
        options.tick_rate = *rate;
    } else if (!options.level.empty()) {
        first_place = places.size();
        watched.add(options.level);
        auto level = UserLevel::open({options.level, {options.level_name, options.mapping}});
        if (!level) return level.error();
        if (level->recording) options.tick_rate = level->recording->tick_rate;
        adopt(std::move(*level));
    }
    return {};
}

Result<Warnings> Content::load(Options& options) {
    for (const auto& file : {options.script, options.second_script, options.actions, options.hero,
                             options.tuning.file})
        outputs.protect(file);
    if (!options.user_folder.empty()) {
        for (const char* name : {"tuning.toml", "settings.toml", "topiary.json", "world.save"})
            outputs.protect(options.user_folder / name);
    }
    host::start(options.site, options.link);
    link = host::take_link();
    if (link && !options.more_runs.empty())
        return hangtime::Problem{"a link is opened alone; put it in quotes"};
    // The app opens it, and says what is wrong with it.
    if (const auto shared = hangtime::decode_link(link.value_or("")))
        options.tick_rate = shared->tick_rate;
    if (const auto loaded = load_places(options); !loaded) return loaded.error();
    if (const auto fits = check_company(options); !fits) return fits.error();
    if (const auto loaded = load_scripts(options); !loaded) return loaded.error();

    Result<Warnings> warnings = open_tuning(options.tuning, options.user_folder);
    if (!warnings) return warnings;
    if (const auto figures = load_figures(options, *warnings); !figures) return figures.error();
    if (!options.actions.empty()) {
        auto loaded = load_actions(options.actions, session.table());
        if (!loaded) return loaded.error();
        actions = std::move(*loaded);
    }
    if (const auto pinned = turn_on_moves(places[first_place].course); !pinned)
        return pinned.error();
    const Switches switches{.master = !options.no_effects};
    if (const auto game = make_adventure(places[first_place], tuning, switches, options.tick_rate);
        !game)
        return game.error();
    const Warnings& guesses =
        user_level ? user_level->warnings : places[first_place].level->warnings;
    warnings->insert(warnings->end(), guesses.begin(), guesses.end());
    return warnings;
}

Result<> Content::load_scripts(const Options& options) {
    for (const auto& [file, inputs] :
         {std::pair{options.script, &script}, {options.second_script, &second_script}}) {
        if (file.empty()) continue;
        const auto holds = hangtime::load_script(file, options.tick_rate);
        if (!holds) return holds.error();
        *inputs = to_inputs(*holds);
    }
    return {};
}

Result<> Content::check_company(const Options& options) const {
    if (options.company == Company::alone) return {};
    if (link || (!options.level.empty() && (!user_level || user_level->recording)))
        return hangtime::Problem{
            "two players need a level, and not a replay, a playtest or a link"};
    if (const Result<Place> place = for_two(places[first_place]); !place) return place.error();
    return {};
}

Result<> Content::load_figures(const Options& options, Warnings& warnings) {
    auto animator =
        HeroAnimator::load(options.hero.empty() ? asset("art/hero.json") : options.hero, warnings);
    if (!animator) return animator.error();
    hero = std::move(*animator);
    auto flipbook = Flipbook::load(asset("art/gem.json"), "spin", warnings);
    if (!flipbook) return flipbook.error();
    gem = std::move(*flipbook);
    return {};
}

void Content::adopt(UserLevel level) {
    if (user_level) places.pop_back();
    places.push_back(level.place);
    watched.assign(level.sources);
    for (const std::filesystem::path& file : level.sources) outputs.protect(file);
    user_level = std::move(level);
}

void Content::forget_user_level() {
    if (std::exchange(user_level, std::nullopt)) places.pop_back();
}

const Place* Content::own_place(std::string_view name) const {
    const auto end = places.end() - (user_level ? 1 : 0);
    const auto found = std::ranges::find(places.begin(), end, name, &Place::name);
    return found == end ? nullptr : &*found;
}

bool Content::user_level_changed(double elapsed_seconds) {
    if (user_level && user_level->late_sources) {
        for (const std::filesystem::path& file : std::exchange(*user_level->late_sources, {})) {
            watched.add(file);
            outputs.protect(file);
        }
    }
    return watched.poll(elapsed_seconds);
}

Result<> Content::turn_on_moves(const Course& course) {
    const auto needed = [&](const std::string& key) {
        return std::count(course.needs.begin(), course.needs.end(), key) > 0;
    };
    const auto spare = std::partition(turned_on_.begin(), turned_on_.end(), needed);
    if (Result<> ended = session.unpin({spare, turned_on_.end()}); !ended) return ended;
    turned_on_.erase(spare, turned_on_.end());

    const std::span<const hangtime::Param> params = session.table().params();
    std::vector<std::string> assignments;
    for (std::size_t index = 0; index < params.size(); ++index) {
        const hangtime::Param& param = params[index];
        if (!needed(param.key) || param.get() != 0 || session.pinned(index)) continue;
        assignments.push_back(param.key + "=true");
        turned_on_.push_back(param.key);
    }
    return session.pin(assignments);
}

Result<> Content::add_place(const char* name, Result<hangtime::Level> level, AddBodies add_bodies) {
    if (!level) return level.error();
    if (is_game_level(*level))
        places.push_back(make_own_place(name, std::move(*level)));
    else
        places.push_back(
            {name, std::make_shared<const hangtime::Level>(std::move(*level)), add_bodies});
    return {};
}

Result<Warnings> Content::open_tuning(const hangtime::TuningOptions& options,
                                      const std::filesystem::path& user_folder) {
    if (!options.preset.empty()) {
        if (const auto applied = apply_demo_preset(tuning, options.preset); !applied)
            return applied.error();
        // A session takes the values that it starts with as its defaults.
        session = hangtime::TuningSession{params_of(tuning)};
    }
    Result<Warnings> warnings = Warnings{};
    if (!options.file.empty())
        warnings = session.open(options.file, IfMissing::fail);
    else if (options.preset.empty())  // Not over a preset, as it would override all of it.
        warnings = open_own_tuning(user_folder);
    if (!warnings) return warnings;
    if (const auto pinned = session.pin(options.assignments); !pinned) return pinned.error();
    return warnings;
}

Result<Warnings> Content::open_own_tuning(const std::filesystem::path& user_folder) {
    const char* const name = "tuning.toml";
    if (user_folder.empty() || can_edit_asset(name))
        return session.open(asset(name), IfMissing::fail);
    // The shipped values become the defaults, under a file that the first save makes.
    if (auto shipped = load_params(params_of(tuning), asset(name)); !shipped) return shipped;
    session = hangtime::TuningSession{params_of(tuning)};
    std::error_code ignored;
    create_directories(user_folder, ignored);
    const bool is_first_run = !exists(user_folder / name, ignored);
    Result<Warnings> opened = session.open(user_folder / name, IfMissing::create_on_save);
    // That the file is missing is no news to one who never named it. Unsaved edits are.
    if (opened && is_first_run && session.notices().size() == 1) session.clear_notices();
    return opened;
}

}  // namespace demo
