#include <algorithm>
#include <array>
#include <cmath>

#include <hangtime/analysis/route_search.hpp>
#include <hangtime/base/text.hpp>

#include "analysis/search/explorer.hpp"

namespace hangtime {
namespace {

bool arrives(const Stage& stage, StageState state, const Script& script,
             const Destination& destination) {
    for (const Input& input : to_inputs(script)) {
        stage.step(state, input);
        if (!state.players[0].alive()) return false;
    }
    return state.players[0].finished || (destination.arrived && destination.arrived(state));
}

std::string rounded_text(double number) {
    return format_number(std::round(number * 1000) / 1000);
}

}  // namespace

std::string_view verdict_name(RouteVerdict verdict) {
    return std::array{"beatable", "no_route", "undecided"}[static_cast<std::size_t>(verdict)];
}

std::string to_string(const SearchResolution& resolution) {
    const auto& [ground_cell, air_cell, speed_bin, ground_hold, air_hold] = resolution;
    return "cells of " + rounded_text(ground_cell) + " tiles on the ground and " +
           rounded_text(air_cell.x) + " by " + rounded_text(air_cell.y) +
           " in the air, speeds in steps of " + rounded_text(speed_bin.x) + " by " +
           rounded_text(speed_bin.y) + " tiles/s, inputs held for " + std::to_string(ground_hold) +
           " and " + std::to_string(air_hold) + " ticks";
}

SearchResult search_from(const Stage& stage, const StageState& start, const SearchOptions& options,
                         const Destination& destination) {
    const detail::search::Keys keys{stage, options.fineness, false};
    SearchResult result = detail::search::Explorer{stage, keys, options, destination}.run(start);
    if (result.verdict == RouteVerdict::no_route && keys.has_uneven_platforms()) {
        const detail::search::Keys patient{stage, options.fineness, true};
        result = detail::search::Explorer{stage, patient, options, destination}.run(start);
    }
    // Only a move that keeps state outside the character can play differently a second time.
    if (result.verdict == RouteVerdict::beatable &&
        !arrives(stage, start, result.witness, destination)) {
        result.verdict = RouteVerdict::undecided;
        result.witness.clear();
    }
    return result;
}

Result<SearchResult> find_route(const Stage& stage, const SearchOptions& options) {
    if (find_goals(stage.level()).empty()) {
        return Problem{
            "the level has no goal; mark one with G in a text level, or with an object of class "
            "'goal' in Tiled or LDtk"};
    }
    return search_from(stage, stage.start(), options);
}

}  // namespace hangtime
