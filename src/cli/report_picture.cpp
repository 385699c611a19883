#include "report_picture.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace hangtime::cli {
namespace {

constexpr Color route_color = Color::from_hex(0x2b6be0);
constexpr Color old_route_color = Color::from_hex(0x7b84a3);
constexpr Color tight_color = Color::from_hex(0xe8642c);
constexpr Color lost_color = Color::from_hex(0xd6203a);
constexpr Color trap_color = Color::from_hex(0x8a3fd6);
constexpr double tight_seconds = 0.25;

/// A little above the feet, so that the floor does not hide half of the line.
std::vector<Vec2> raised(std::vector<Vec2> points) {
    for (Vec2& point : points) point.y += 0.15;
    return points;
}

/// The path from the press to the end of its flight.
std::vector<Vec2> arc_of(const RouteJump& jump, const std::vector<Vec2>& path) {
    const auto press = path.begin() + (jump.tick - 1);
    const auto end = std::find(press + 1, path.end(), jump.to);
    return raised({press, end == path.end() ? end : end + 1});
}

}  // namespace

LevelSvgOptions check_overlays(const CheckedLevel& level) {
    if (!level.stage) return {};
    const Stage& stage = *level.stage;
    const LevelCheck& check = level.check;
    const SearchResult& search = check.search;
    LevelSvgOptions options{.size = 1070};
    options.shades = {{search.reach.boxes(ReachMap::Mark::reached), Color::from_hex(0x3fb27f, 0.2),
                       search.exhausted ? "can be reached" : "reached before the search ended"},
                      {search.traps, trap_color.with_alpha(0.4), "trap"}};
    options.paths.push_back({raised(check.path), route_color, "route"});
    for (std::size_t i = 0; i < check.jumps.size(); ++i) {
        const RouteJump& jump = check.jumps[i];
        const bool tight = !jump.open_ended && jump.window <= stage.rules().ticks(tight_seconds);
        if (tight) options.paths.push_back({arc_of(jump, check.path), tight_color, "tight jump"});
        options.marks.push_back(
            {jump.from,
             tight ? fmt::format("#{}: {} tick{}", i + 1, jump.window, jump.window == 1 ? "" : "s")
                   : fmt::format("#{}", i + 1),
             tight ? tight_color : route_color});
    }
    for (const std::size_t pickup : search.missed_pickups) {
        options.marks.push_back(
            {stage.level().pickups[pickup].bounds.center(), "out of reach", lost_color});
    }
    for (const Box& trap : search.traps)
        options.marks.push_back({trap.center(), "trap", trap_color});
    return options;
}

LevelSvgOptions diff_overlays(const ComparedLevel& level) {
    LevelSvgOptions options = check_overlays(level.after);
    std::vector<Vec2> old_path = raised(level.before.check.path);
    if (const std::optional<RouteBreak>& place = level.diff.breaks_at) {
        const auto first = old_path.begin() + place->first;
        const auto last = old_path.begin() + place->last;
        options.paths = {{{old_path.begin(), first + 1}, old_route_color, "old route", true},
                         {{last, old_path.end()}, old_route_color, "old route", true},
                         {{first, last + 1}, lost_color, "where it breaks"}};
        options.marks.push_back({place->to, "no longer reached", lost_color});
        options.marks.push_back({place->from, "", lost_color});
    } else {
        options.paths.insert(options.paths.begin(),
                             {std::move(old_path), old_route_color, "old route", true});
    }
    const std::vector<RouteJump>& jumps = level.after.check.jumps;
    // The first marks are those of the new route's jumps, in order.
    for (std::size_t i = 0; i < jumps.size(); ++i) {
        for (const auto& [before, after] : level.diff.shrunk) {
            if (after.tick != jumps[i].tick) continue;
            options.marks[i].label = fmt::format("#{}: {}{} → {} ticks", i + 1, before.window,
                                                 before.open_ended ? "+" : "", after.window);
        }
    }
    return options;
}

}  // namespace hangtime::cli
