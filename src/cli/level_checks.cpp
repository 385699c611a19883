#include "level_checks.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <new>
#include <system_error>
#include <thread>

#include <fmt/format.h>

#include <hangtime/base/text.hpp>

#include "progress.hpp"

namespace hangtime::cli {
namespace {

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
    SearchResult found = search_from(*level.stage, level.stage->start(), share);
    if (found.stopped_by == SearchLimit::memory && max_bytes < options.search.max_bytes)
        return false;

    // The rating's brief searches get the whole cap, or the route would depend on the share.
    rating = true;
    options.difficulty = options.difficulty && !late;
    level.check = rate_level(*level.stage, std::move(found), options);
    if (late && options.difficulty) {
        // A route that was left half tidied would make the level look harder than it is.
        options.difficulty = false;
        level.check = rate_level(*level.stage, std::move(level.check.search), options);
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
            break;  // With no room for another thread, the rest share its levels.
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

Result<Stage> stage_within_memory(const LoadedLevel& level, const Tuning& tuning, int tick_rate) {
    try {
        return stage_with_locks(level.level, tuning, tick_rate);
    } catch (const std::bad_alloc&) {
        return Problem{"out of memory while preparing it"};
    }
}

/// "... ran out; raise it with ..."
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

}  // namespace

void fail_level(CheckedLevel& level, const std::string& why) {
    level.stage.reset();
    level.check = {};
    level.error = Problem{why, level.title()};
    print_error(*level.error);
}

Result<std::vector<CheckedLevel>> check_levels(const std::vector<LoadedLevel>& levels,
                                               const Tuning& tuning, int tick_rate,
                                               const SearchSetup& setup) {
    if (const Result<Rules> rules = Rules::from(tuning, tick_rate); !rules) return rules.error();
    std::vector<CheckedLevel> checked;
    checked.reserve(levels.size());
    std::vector<CheckedLevel*> playable;
    for (const LoadedLevel& loaded : levels) {
        CheckedLevel& level = checked.emplace_back(CheckedLevel{loaded});
        if (level.error) continue;
        Result<Stage> stage = stage_within_memory(level, tuning, tick_rate);
        if (!stage) {
            fail_level(level, to_string(stage.error()));
            continue;
        }
        warn_of_moved_spawn(level.level->spawn, stage->start().hero().body.position, level.title());
        level.stage = std::move(*stage);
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
    const auto tightest = std::min_element(
        check.jumps.begin(), check.jumps.end(),
        [](const RouteJump& a, const RouteJump& b) { return a.window < b.window; });
    return tightest == check.jumps.end() ? nullptr : &*tightest;
}

}  // namespace hangtime::cli
