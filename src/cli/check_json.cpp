#include <array>

#include <nlohmann/json.hpp>

#include "check.hpp"

namespace hangtime::cli {
namespace {

using nlohmann::ordered_json;

ordered_json xy_json(Vec2 point) {
    return ordered_json::array({point.x, point.y});
}

ordered_json rating_json(const LevelCheck& check) {
    if (!check.clear_rate) return nullptr;
    ordered_json jumps = ordered_json::array();
    for (const RouteJump& jump : check.jumps) {
        jumps.push_back({{"tick", jump.tick},
                         {"from", xy_json(jump.from)},
                         {"to", xy_json(jump.to)},
                         {"window", jump.window},
                         {"unassisted", jump.unassisted},
                         {"open_ended", jump.open_ended}});
    }
    return {{"clear_rate", *check.clear_rate}, {"jumps", std::move(jumps)}};
}

ordered_json map_json(const CheckedLevel& level) {
    ordered_json pickups = ordered_json::array();
    ordered_json traps = ordered_json::array();
    for (const std::size_t index : level.check.search.missed_pickups) {
        const Pickup& pickup = level.level->pickups[index];
        pickups.push_back({{"name", pickup.name},
                           {"position", xy_json(pickup.bounds.min)},
                           {"size", xy_json(pickup.bounds.size())}});
    }
    for (const Box& trap : level.check.search.traps)
        traps.push_back({{"position", xy_json(trap.min)}, {"size", xy_json(trap.size())}});
    return {{"missed_pickups", std::move(pickups)}, {"traps", std::move(traps)}};
}

ordered_json checked_json(const CheckedLevel& level, const std::string& witness,
                          const SearchSetup& setup) {
    ordered_json json{{"file", level.file},
                      {"level", level.name},
                      {"verdict", outcome_name(level)},
                      {"message", explain_outcome(level, setup)}};
    if (level.error) return json;
    const SearchResult& search = level.check.search;
    const SearchResolution& resolution = search.resolution;
    constexpr std::array limits{"none", "states", "memory", "time"};
    json["states"] = search.states;
    json["stopped_by"] = limits[static_cast<std::size_t>(search.stopped_by)];
    json["resolution"] = {{"ground_cell", resolution.ground_cell},
                          {"air_cell", xy_json(resolution.air_cell)},
                          {"speed_bin", xy_json(resolution.speed_bin)},
                          {"ground_hold", resolution.ground_hold},
                          {"air_hold", resolution.air_hold}};
    json["witness"] = witness.empty() ? ordered_json{} : ordered_json(witness);
    json["rating"] = rating_json(level.check);
    const bool mapped = setup.check.search.whole_map && search.exhausted;
    json["map"] = mapped ? map_json(level) : ordered_json{};
    return json;
}

}  // namespace

std::string check_json(const CheckRun& run) {
    const Bot& bot = run.options.search.check.bot;
    ordered_json json{
        {"version", 1},
        {"rate", run.options.setup.tick_rate},
        {"bot", {{"error", bot.timing_error}, {"attempts", bot.attempts}, {"seed", bot.seed}}},
        {"levels", ordered_json::array()},
        {"errors", ordered_json::array()}};
    for (std::size_t i = 0; i < run.levels.size(); ++i) {
        const CheckedLevel& level = run.levels[i];
        json[level.error ? "errors" : "levels"].push_back(
            checked_json(level, run.witnesses[i], run.options.search));
    }
    return json.dump(2, ' ', false, ordered_json::error_handler_t::replace) + '\n';
}

}  // namespace hangtime::cli
