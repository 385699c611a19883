#include <array>

#include <nlohmann/json.hpp>

#include "diff.hpp"

namespace hangtime::cli {
namespace {

using nlohmann::ordered_json;

ordered_json number_or_null(std::optional<double> value) {
    return value ? ordered_json(*value) : ordered_json{};
}

ordered_json break_json(const std::optional<RouteBreak>& place) {
    if (!place) return nullptr;
    return {{"kind", std::array{"jump", "fall", "walk"}[static_cast<std::size_t>(place->kind)]},
            {"from", {place->from.x, place->from.y}},
            {"to", {place->to.x, place->to.y}}};
}

ordered_json compared_json(const ComparedLevel& level, const SearchSetup& setup) {
    ordered_json json{{"file", level.after.file},
                      {"level", level.after.name},
                      {"change", level.outcome_name()},
                      {"message", level.explain(setup)}};
    if (level.has_error()) return json;
    json["old"] = outcome_name(level.before);
    json["new"] = outcome_name(level.after);
    json["breaks_at"] = break_json(level.diff.breaks_at);
    json["shrunk"] = ordered_json::array();
    for (const auto& [before, after] : level.diff.shrunk) {
        json["shrunk"].push_back({{"from", {after.from.x, after.from.y}},
                                  {"to", {after.to.x, after.to.y}},
                                  {"old", before.window},
                                  {"new", after.window}});
    }
    return json;
}

}  // namespace

std::string diff_json(const DiffRun& run) {
    ordered_json json{{"version", 1},
                      {"rate", run.options.setup.tick_rate},
                      {"old", run.options.old_file},
                      {"new", run.options.new_file},
                      {"keys", ordered_json::object()},
                      {"figures", ordered_json::object()},
                      {"levels", ordered_json::array()},
                      {"errors", ordered_json::array()}};
    for (const KeyChange& key : run.keys)
        json["keys"][key.key] = {{"old", key.before}, {"new", key.after}};
    for (const FigureChange& figure : run.figures) {
        json["figures"][figure.key] = {{"old", number_or_null(figure.before)},
                                       {"new", number_or_null(figure.after)},
                                       {"unit", unit_name(figure.unit)}};
    }
    for (const ComparedLevel& level : run.levels) {
        json[level.has_error() ? "errors" : "levels"].push_back(
            compared_json(level, run.options.search));
    }
    return json.dump(2, ' ', false, ordered_json::error_handler_t::replace) + '\n';
}

}  // namespace hangtime::cli
