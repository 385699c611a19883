// Checks the levels for `check` and `diff`, in parallel and within a memory cap.
#include "level_checks.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <mutex>
#include <new>
#include <string_view>
#include <thread>
#include <utility>

#include <fmt/format.h>

#include <hangtime/analysis/route_search.hpp>
#include <hangtime/base/text.hpp>
#include <hangtime/config/paths.hpp>

#include "cache_folder.hpp"
#include "workers.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace hangtime::cli {
namespace {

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
        const std::string name = printable(to_utf8(to_path(title).filename()), 32);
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

bool plays_stock_game(const ToolOptions& tool) {
    return !tool.make_game && !tool.make_from_adventure;
}

/// Whether it is the stock game, in a world or in a level that has something to gain.
bool has_gates(const ToolOptions& tool, const CheckedLevel& level) {
    if (!plays_stock_game(tool)) return false;
    if (level.is_world()) return true;
    const Things* things = level.layout->rooms()[0].things;
    return things != nullptr &&
           !(things->keys.empty() && things->switches.empty() && things->abilities.empty());
}

/// Each job has an equal share of the memory. A level that outgrows its share is searched again
/// afterwards, alone and with all of it, so the number of jobs changes no result.
class LevelChecker {
public:
    LevelChecker(const ToolOptions& tool, const SearchSetup& setup, std::size_t levels)
        : setup_{setup}, progress_{levels} {
        // A game's own code may be in another library or read files, unknown to the cache's keys.
        if (setup.cached && plays_stock_game(tool) && tool.tuning.moves.empty())
            cache_.emplace(to_path(setup.cache_folder));
    }

    /// A level that cannot be checked gets its `error`, which is not printed.
    void check_all(std::vector<CheckedLevel*> levels) {
        const std::size_t jobs =
            setup_.jobs > 0 ? setup_.jobs : std::max(std::thread::hardware_concurrency(), 1U);
        const std::size_t at_once = std::clamp<std::size_t>(levels.size(), 1, jobs);
        if (jobs > 1) {
            Workers workers{jobs};
            const auto attempt = [&](CheckedLevel*& level, std::size_t max_bytes) {
                if (level != nullptr && try_check(*level, max_bytes, &workers)) level = nullptr;
            };
            workers.for_each(levels.size(),
                             [&](std::size_t i) { attempt(levels[i], cap() / at_once); });
            if (at_once > 1) {
                for (CheckedLevel*& level : levels) attempt(level, cap());
            }
        }
        // Threads take memory too, so the last attempt has none.
        for (CheckedLevel* level : levels) {
            if (level == nullptr || try_check(*level, cap(), nullptr)) continue;
            level->error =
                Problem{"out of memory while searching it; free some, or lower --max-memory"};
        }
        if (cache_) cache_->trim();
    }

private:
    std::size_t cap() const { return setup_.check.search.max_bytes; }

    /// False if the machine's memory ran out, or if `max_bytes` was a share and too little.
    bool try_check(CheckedLevel& level, std::size_t max_bytes, Workers* workers) {
        try {
            if (!check(level, max_bytes, workers)) return false;
        } catch (const std::bad_alloc&) {
            level.check = {};
            level.progress = {};
            return false;
        }
        progress_.finish_one();
        return true;
    }

    bool check(CheckedLevel& level, std::size_t max_bytes, Workers* workers) {
        const auto start = std::chrono::steady_clock::now();
        const std::string title = level.title();
        bool rating = false;
        std::atomic<bool> late = false;
        CheckOptions options = setup_.check;
        options.search.keep_going = [&](std::size_t states) {
            progress_.show(title, rating ? "rating" : fmt::format("{} states", states));
            const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
            if (setup_.budget > 0 && spent.count() > setup_.budget) late = true;
            return !late;
        };
        if (workers != nullptr) {
            options.search.parallel_for = [workers](std::size_t count, const auto& task) {
                workers->for_each(count, task);
            };
        }
        ProgressOptions asked{options.search, level.asks_soft_locks, setup_.needs,
                              level.asks_gates};
        asked.search.max_bytes = max_bytes;
        if (cache_ && level.is_world()) asked.cache = options.cache = cache_->cache();
        Result<ProgressCheck> found = check_progress(*level.game, asked);
        if (!found) {
            level.error = found.error();
            return true;
        }
        if (max_bytes < cap() && may_need_memory(level, *found)) return false;
        level.progress = std::move(*found);

        // The rating's short searches get the whole cap, or the route would depend on the share.
        rating = true;
        options.difficulty = options.difficulty && !late;
        level.check = rate_level(*level.game, std::exchange(level.progress.search, {}), options);
        if (late && options.difficulty) {
            // A route whose simplification was cut short would make the level look too hard.
            options.difficulty = false;
            level.check = rate_level(*level.game, std::move(level.check.search), options);
        }
        return true;
    }

    /// A check of many searches names only the first budget that ran out.
    bool may_need_memory(const CheckedLevel& level, const ProgressCheck& found) const {
        const bool many_searches =
            level.is_world() || level.asks_soft_locks || level.asks_gates || !setup_.needs.empty();
        return found.stopped_by == SearchLimit::memory ||
               (many_searches && found.stopped_by == SearchLimit::states);
    }

    const SearchSetup& setup_;
    ProgressLine progress_;
    std::optional<CacheFolder> cache_;
};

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
            none.message += ", " + to_utf8(mapping_path(to_path(level.file)).filename());
        none.message += "; or give one with --goal X,Y";
        return none;
    } catch (const std::bad_alloc&) {
        return Problem{"out of memory while preparing it"};
    }
}

}  // namespace

void fail_level(CheckedLevel& level, const std::string& why) {
    level.game.reset();
    level.check = {};
    level.progress = {};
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
        const bool mapped = setup.check.search.whole_map;
        level.asks_gates = (mapped || setup.gates) && has_gates(tool, level);
        // Traps go by place alone, so they miss a dead end that a key would have opened.
        level.asks_soft_locks = setup.soft_locks || (mapped && level.asks_gates);
        playable.push_back(&level);
    }
    LevelChecker{tool, setup, playable.size()}.check_all(playable);
    for (CheckedLevel* level : playable) {
        if (level->error) fail_level(*level, to_string(*level->error));
    }
    return checked;
}

Result<> claim_reports(OutputFiles& outputs, const std::string& junit, const std::string& report) {
    const Result<> claimed = claim_output(outputs, "--junit", junit, OutputKind::junit);
    return claimed ? claim_output(outputs, "--report", report, OutputKind::html) : claimed;
}

}  // namespace hangtime::cli
