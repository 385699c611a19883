// Loads the levels for `check` and `diff`, and searches them in parallel within a memory cap.
#include "level_checks.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <future>
#include <mutex>
#include <new>
#include <string_view>
#include <system_error>
#include <thread>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <hangtime/analysis/route_search.hpp>
#include <hangtime/base/text.hpp>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace hangtime::cli {
namespace {

Result<Atlas> prepare_level(const LoadedLevel& loaded, const Atlas& atlas, Warnings warnings,
                            const Placement& placement) {
    for (Problem& warning : warnings) {
        if (warning.file == loaded.file && warning.line == 0) warning.file = loaded.title();
    }
    if (const Result<> whole = warn_or_refuse(warnings); !whole) return whole.error();
    try {
        Result<Atlas> placed = with_placement(atlas, placement);
        if (!placed) return Problem{placed.error().message, loaded.title()};
        return placed;
    } catch (const std::bad_alloc&) {
        return Problem{"out of memory while placing its goal", loaded.title()};
    }
}

/// Lists the levels that files give to check.
class LevelLister {
public:
    LevelLister(const ToolOptions& tool, const SearchSetup& setup, const Placement& placement,
                OutputFiles& outputs)
        : tool_{tool}, setup_{setup}, placement_{placement}, outputs_{outputs} {}

    void add_file(const std::string& path) {
        if (setup_.all_levels) return add_each_level(path, nullptr);
        const Result<WorldFile> rooms = read_rooms(tool_, path, setup_.reading, outputs_);
        if (!rooms) return add({.file = path}, rooms.error());
        if (!rooms->is_world || rooms->self_contained) return add_each_level(path, &*rooms);
        const LoadedLevel world{.file = path};
        add(world, prepare_level(world, rooms->atlas, rooms->warnings, placement_));
    }

    std::vector<LoadedLevel> levels;

private:
    void add(LoadedLevel loaded, const Result<Atlas>& atlas) {
        if (atlas) {
            loaded.atlas = *atlas;
        } else {
            loaded.error = atlas.error();
            print_error(*loaded.error);
        }
        levels.push_back(std::move(loaded));
    }

    void add_level(LoadedLevel loaded, Result<LevelFile> file) {
        if (!file) return add(std::move(loaded), file.error());
        loaded.name = file->name;
        const auto level = std::make_shared<const Level>(std::move(file->level));
        add(loaded, prepare_level(loaded, Atlas::of(level), level->warnings, placement_));
    }

    void add_each_level(const std::string& path, const WorldFile* rooms) {
        Result<LevelFile> file = read_level(tool_, path, setup_.reading, outputs_);
        const bool has_more = file && file->names.size() > 1 && setup_.reading.level.empty() &&
                              std::filesystem::path{path}.extension() != ".ldtkl";
        // These also say what is wrong with a lone map's doors.
        if (file && !has_more && rooms != nullptr && !rooms->is_world)
            file->level.warnings = rooms->warnings;
        std::vector<std::string> others = has_more ? file->names : std::vector<std::string>{};
        if (!has_more || !setup_.all_levels) {
            // The level that `sim` starts in comes first, under the file's name.
            const bool named = file && setup_.all_levels && !file->name.empty();
            if (file) std::erase(others, file->name);
            add_level({.file = path, .one_of_many = named}, std::move(file));
        }
        LevelOptions reading = setup_.reading;
        for (const std::string& name : others) {
            reading.level = name;
            add_level({.file = path, .name = name, .one_of_many = true},
                      read_level(tool_, path, reading, outputs_));
        }
    }

    const ToolOptions& tool_;
    const SearchSetup& setup_;
    Placement placement_;
    OutputFiles& outputs_;
};

/// One line on standard error that is rewritten as levels are searched, and wiped at the end. It
/// prints nothing unless that is a terminal. Any thread may call it.
class ProgressLine {
public:
    explicit ProgressLine(std::size_t levels) : levels_{levels} {}
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() {
        if (terminal_) std::fprintf(stderr, "\r%79s\r", "");
    }

    void show(std::string_view title, std::string_view doing) {
        if (!terminal_) return;
        const std::scoped_lock lock{mutex_};
        const auto now = std::chrono::steady_clock::now();
        if (now < next_showing_) return;
        next_showing_ = now + std::chrono::milliseconds{100};
        const std::string name = printable(std::filesystem::path{title}.filename().string(), 32);
        fmt::print(stderr, "\r{:<79}",
                   fmt::format("{} of {} done; {}: {}", finished_, levels_, name, doing));
    }

    void finish_one() {
        const std::scoped_lock lock{mutex_};
        ++finished_;
    }

private:
    std::mutex mutex_;
    std::size_t levels_;
    std::size_t finished_ = 0;
    bool terminal_ = isatty(fileno(stderr)) != 0;
    std::chrono::steady_clock::time_point next_showing_{};
};

/// Checks a level within `max_bytes`. False if that was less than the whole cap and too little.
bool check_within(std::size_t max_bytes, CheckedLevel& level, const SearchSetup& setup,
                  ProgressLine& progress) {
    const auto start = std::chrono::steady_clock::now();
    const std::string title = level.title();
    bool rating = false;
    bool late = false;
    CheckOptions options = setup.check;
    options.search.keep_going = [&](std::size_t states) {
        progress.show(title, rating ? "rating" : fmt::format("{} states", states));
        const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
        late = setup.budget > 0 && spent.count() > setup.budget;
        return !late;
    };
    SearchOptions share = options.search;
    share.max_bytes = max_bytes;
    SearchResult found = search_from(*level.game, level.game->start(), share);
    if (found.stopped_by == SearchLimit::memory && max_bytes < options.search.max_bytes)
        return false;

    // The rating's short searches get the whole cap, or the route would depend on the share.
    rating = true;
    options.difficulty = options.difficulty && !late;
    level.check = rate_level(*level.game, std::move(found), options);
    if (late && options.difficulty) {
        // A route whose simplification was cut short would make the level look harder than it is.
        options.difficulty = false;
        level.check = rate_level(*level.game, std::move(level.check.search), options);
    }
    progress.finish_one();
    return true;
}

/// The same, and also false if the machine's memory ran out.
bool try_check(std::size_t max_bytes, CheckedLevel& level, const SearchSetup& setup,
               ProgressLine& progress) {
    try {
        return check_within(max_bytes, level, setup, progress);
    } catch (const std::bad_alloc&) {
        level.check = {};
        return false;
    }
}

/// Each job has an equal share of the memory. A level that outgrows its share is searched again
/// afterwards, alone and with all of it, so the number of jobs changes no result. Returns the
/// levels for which the machine has too little.
std::vector<CheckedLevel*> check_in_parallel(std::vector<CheckedLevel*> levels,
                                             const SearchSetup& setup) {
    const std::size_t wanted = setup.jobs > 0 ? setup.jobs : std::thread::hardware_concurrency();
    const std::size_t jobs = std::max<std::size_t>(std::min(wanted, levels.size()), 1);
    const std::size_t cap = setup.check.search.max_bytes;
    ProgressLine progress{levels.size()};
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t i = next++; i < levels.size(); i = next++) {
            if (try_check(cap / jobs, *levels[i], setup, progress)) levels[i] = nullptr;
        }
    };
    std::vector<std::future<void>> workers(jobs - 1);
    for (auto& worker : workers) {
        try {
            worker = std::async(std::launch::async, work);
        } catch (const std::system_error&) {
            break;  // No more threads can start; the others take its levels.
        }
    }
    work();
    for (auto& worker : workers) {
        if (worker.valid()) worker.get();
    }
    for (CheckedLevel*& level : levels) {
        if (level != nullptr && jobs > 1 && try_check(cap, *level, setup, progress))
            level = nullptr;
    }
    std::erase(levels, nullptr);
    return levels;
}

/// Gives the level its game and its layout.
Result<> make_searchable(const ToolOptions& tool, CheckedLevel& level, const Tuning& tuning,
                         int tick_rate) {
    try {
        const Result<AnyGame> game = make_game(tool, *level.atlas, tuning, tick_rate);
        if (!game) return game.error();
        Result<WorldLayout> layout = WorldLayout::of(*game);
        if (!layout) return layout.error();
        level.game = *game;
        level.layout = std::move(*layout);
        if (const Result<> can = game->can_be("searched"); !can) return can.error();
        const GameFacts& facts = game->facts();
        if (facts.own_goal) return {};
        if (facts.stage == nullptr)
            return Problem{"the game has no goal; give it `bool won(const State&) const`"};
        if (level.layout->has_goal()) return {};
        Problem none = find_route(*game, {}).error();
        if (none.message.ends_with("mapping file"))
            none.message += ", " + mapping_path(level.file).filename().string();
        none.message += "; or give one with --goal X,Y";
        return none;
    } catch (const std::bad_alloc&) {
        return Problem{"out of memory while preparing it"};
    }
}

/// Which budget ran out, and the option that raises it.
std::string explain_limit(SearchLimit limit, const SearchSetup& setup) {
    const SearchOptions& search = setup.check.search;
    switch (limit) {
        case SearchLimit::states:
            return fmt::format("the budget of {} states ran out; raise it with --max-states",
                               search.max_states);
        case SearchLimit::memory:
            return fmt::format("the budget of {} MiB of memory ran out; raise it with --max-memory",
                               search.max_bytes >> 20);
        case SearchLimit::caller:
            return fmt::format("the budget of {} s ran out; raise it with --budget",
                               format_number(setup.budget));
        case SearchLimit::none: break;
    }
    return "a route was found, but it did not reach the goal when it was run again";
}

std::string ticks_text(Ticks ticks, bool open_ended) {
    return fmt::format("{}{} tick{}", ticks, open_ended ? "+" : "", ticks == 1 ? "" : "s");
}

}  // namespace

Result<std::vector<LoadedLevel>> load_levels(const ToolOptions& tool,
                                             const std::vector<std::string>& files,
                                             const SearchSetup& setup, OutputFiles& outputs) {
    if (!tool.reads_levels)
        return std::vector<LoadedLevel>{{.file = tool.name, .atlas = empty_level()}};
    const Result<Placement> placement = parse_placement(setup.spawn, setup.goal);
    if (!placement) return placement.error();
    LevelLister lister{tool, setup, *placement, outputs};
    for (const std::string& path : files) lister.add_file(path);
    return std::move(lister.levels);
}

void fail_level(CheckedLevel& level, const std::string& why) {
    level.game.reset();
    level.check = {};
    level.error = Problem{why, level.title()};
    print_error(*level.error);
}

Result<std::vector<CheckedLevel>> check_levels(const ToolOptions& tool,
                                               const std::vector<LoadedLevel>& levels,
                                               const Tuning& tuning, int tick_rate,
                                               const SearchSetup& setup) {
    if (const Result<Rules> rules = Rules::from(tuning, tick_rate); !rules) return rules.error();
    std::vector<CheckedLevel> checked;
    checked.reserve(levels.size());
    std::vector<CheckedLevel*> playable;
    for (const LoadedLevel& loaded : levels) {
        CheckedLevel& level = checked.emplace_back(CheckedLevel{loaded});
        if (level.error) continue;
        if (const Result<> made = make_searchable(tool, level, tuning, tick_rate); !made) {
            fail_level(level, to_string(made.error()));
            continue;
        }
        warn_of_moved_spawn(*level.game, level.title());
        playable.push_back(&level);
    }
    for (CheckedLevel* level : check_in_parallel(std::move(playable), setup))
        fail_level(*level, "out of memory while searching it; free some, or lower --max-memory");
    return checked;
}

std::string_view outcome_name(const CheckedLevel& level) {
    return level.error ? "error" : verdict_name(level.check.search.verdict);
}

std::string explain_outcome(const CheckedLevel& level, const SearchSetup& setup) {
    if (level.error) return to_string(*level.error);
    const SearchResult& search = level.check.search;
    if (search.verdict == RouteVerdict::undecided) return explain_limit(search.stopped_by, setup);
    if (search.verdict == RouteVerdict::no_route) {
        return fmt::format(
            "the search was exhausted at this resolution: {}{}", to_string(search.resolution),
            setup.check.search.fineness < 8 ? "; a higher --fineness looks closer" : "");
    }
    const bool unmapped = setup.check.search.whole_map && !search.exhausted;
    const bool unrated = setup.check.difficulty && !level.check.clear_rate;
    std::string text;
    if (unmapped)
        text = "pickups and traps are not known, since " + explain_limit(search.stopped_by, setup);
    if (unrated) {
        text.append(unmapped ? ", and " : "").append("it was not rated, since ");
        text += explain_limit(SearchLimit::caller, setup);
    }
    return text;
}

const RouteJump* tightest_jump(const LevelCheck& check) {
    return check.hardest ? &*check.hardest : nullptr;
}

Result<> claim_reports(OutputFiles& outputs, const std::string& junit, const std::string& report) {
    const Result<> claimed = claim_output(outputs, "--junit", junit, OutputKind::junit);
    return claimed ? claim_output(outputs, "--report", report, OutputKind::html) : claimed;
}

std::string_view CheckedLevel::room_name(Vec2 place) const {
    return layout->rooms().size() > 1 ? layout->rooms()[layout->room_at(place)].name : "";
}

nlohmann::ordered_json CheckedLevel::with_room(Vec2 place, nlohmann::ordered_json object) const {
    if (layout->rooms().size() > 1) object["room"] = room_name(place);
    return object;
}

Vec2 CheckedLevel::origin_at(Vec2 place) const {
    return layout->rooms()[layout->room_at(place)].origin();
}

std::string CheckedLevel::place_text(Vec2 place) const {
    const Vec2 within = place - origin_at(place);
    const std::string_view room = room_name(place);
    return fmt::format("{:.1f}, {:.1f}{}{}", within.x, within.y, room.empty() ? "" : " in ",
                       printable(room, 120));
}

std::string window_cell(const RouteJump& jump) {
    return ticks_text(jump.window, jump.open_ended);
}

std::string unassisted_cell(const RouteJump& jump) {
    if (jump.unassisted == 0) return "none";
    return ticks_text(jump.unassisted, jump.open_ended && jump.unassisted == jump.window);
}

std::string percent_text(double share) {
    const double percent = std::round(100 * share);
    return fmt::format("{}%", share > 0 && share < 1 ? std::clamp(percent, 1.0, 99.0) : percent);
}

}  // namespace hangtime::cli
