// What surrounds the route search: a level's goals and bounds, the reach map, and results as text.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <hangtime/analysis/route_search.hpp>
#include <hangtime/base/text.hpp>

#include "analysis/search/search.hpp"

namespace hangtime {

std::vector<Box> find_goals(const Level& level) {
    return detail::search::find_sensors(level, SensorKind::goal);
}

/// With no `feet`, it is left without a goal.
static Result<Level> with_goal_if_any(Level level, std::optional<Vec2> feet) {
    for (int y = 0; y < level.tiles.height(); ++y) {
        for (int x = 0; x < level.tiles.width(); ++x) {
            if (level.tiles.type(level.tiles.at(x, y)).sensor != SensorKind::goal) continue;
            const std::vector<Shape> shapes = level.tiles.type(level.tiles.at(x, y)).shapes;
            const Result<Tile> plain = shapes.empty() ? Tile::empty : level.tiles.define({shapes});
            if (!plain) return plain.error();
            level.tiles.set(x, y, *plain);
        }
    }
    std::vector<SensorArea> areas;
    std::vector<LevelPart> moved_to;
    for (const SensorArea& area : level.shapes.areas()) {
        LevelPart& part = moved_to.emplace_back();
        if (area.kind == SensorKind::goal) continue;
        part = {LevelPart::List::areas, static_cast<std::uint32_t>(areas.size())};
        areas.push_back(area);
    }
    for (LevelObject& object : level.objects) {
        if (object.part.list == LevelPart::List::areas && object.part.index < moved_to.size())
            object.part = moved_to[object.part.index];
    }
    if (feet) areas.push_back({Shape::box(Box::standing_at(*feet, {1, 1})), SensorKind::goal});
    const std::span<const Shape> shapes = level.shapes.shapes();
    Result<ShapeWorld> world = ShapeWorld::from({shapes.begin(), shapes.end()}, std::move(areas));
    if (!world) return Problem{"the goal must be within a million tiles of the level"};
    level.shapes = std::move(world).value();
    return level;
}

Result<Level> with_goal(Level level, Vec2 feet) {
    return with_goal_if_any(std::move(level), feet);
}

Result<Atlas> with_goal(const Atlas& atlas, Vec2 feet) {
    const std::size_t start = atlas.start();
    const Atlas::RoomList near = atlas.rooms_near(start, Box::standing_at(feet, {1, 1}));
    const auto load = [=](std::size_t room) -> Result<Level> {
        const Result<std::shared_ptr<const Level>> level = atlas.level(room);
        if (!level) return level.error();
        // It is in each room that it touches, and in the start if it touches no other.
        const Box goal = Box::standing_at(feet - atlas.offset(start, room), {1, 1});
        const bool here = room == start ? near.empty() || goal.touches({{}, (*level)->size})
                                        : std::find(near.begin(), near.end(), room) != near.end();
        return with_goal_if_any(
            **level, here ? std::optional{feet - atlas.offset(start, room)} : std::nullopt);
    };
    return Atlas::from({atlas.rooms().begin(), atlas.rooms().end()}, load, start);
}

ReachMap::ReachMap(const Box& area, std::size_t max_cells) {
    const Vec2 corner{std::floor(area.min.x), std::floor(area.min.y)};
    const auto count = [&](double side) {
        const Vec2 span = (area.max - corner) / side;
        return Vec2{std::floor(span.x) + 1, std::floor(span.y) + 1};
    };
    while (count(side_).x * count(side_).y > static_cast<double>(max_cells)) side_ *= 2;
    area_ = {corner, corner + count(side_) * side_};
    columns_ = static_cast<std::size_t>(count(side_).x);
    marks_.resize(columns_ * static_cast<std::size_t>(count(side_).y));
}

std::optional<std::size_t> ReachMap::cell_at(Vec2 point) const {
    if (!area_.contains(point)) return std::nullopt;
    const Vec2 place = (point - area_.min) / side_;
    const auto column = static_cast<std::size_t>(static_cast<int>(place.x));
    const auto cell = static_cast<std::size_t>(static_cast<int>(place.y)) * columns_ + column;
    return column < columns_ && cell < marks_.size() ? std::optional{cell} : std::nullopt;
}

Box ReachMap::bounds_of(std::size_t cell) const {
    HANGTIME_ASSERT(cell < marks_.size());
    const std::size_t row = cell / columns_;
    const Vec2 place{static_cast<double>(cell % columns_), static_cast<double>(row)};
    return Box{place * side_, (place + Vec2{1, 1}) * side_}.moved(area_.min);
}

std::vector<Box> ReachMap::boxes(Mark mark) const {
    std::vector<Box> runs;
    const auto marked = [&](std::size_t cell) { return (marks_[cell] & bit(mark)) != 0; };
    for (std::size_t cell = 0; cell < marks_.size(); ++cell) {
        if (!marked(cell)) continue;
        if (cell % columns_ != 0 && marked(cell - 1))
            runs.back().max = bounds_of(cell).max;
        else
            runs.push_back(bounds_of(cell));
    }
    return runs;
}

std::string_view verdict_name(RouteVerdict verdict) {
    return std::array{"beatable", "no_route", "undecided"}[static_cast<std::size_t>(verdict)];
}

std::string to_string(const SearchResolution& resolution) {
    const auto& [ground_cell, air_cell, speed_bin, ground_hold, air_hold] = resolution;
    const auto rounded = [](double tiles) { return detail::format_rounded(tiles, 1000); };
    return "cells of " + rounded(ground_cell) + " tiles on the ground and " + rounded(air_cell.x) +
           " by " + rounded(air_cell.y) + " in the air, speeds in steps of " +
           rounded(speed_bin.x) + " by " + rounded(speed_bin.y) + " tiles/s, inputs held for " +
           std::to_string(ground_hold) + " and " + std::to_string(air_hold) + " ticks";
}

namespace {

/// Names the objects that could be the end, doors and portals first.
Problem no_goal_in(const WorldLayout& world) {
    constexpr std::size_t max_names = 8;
    std::vector<std::string> names;
    const auto note = [&](const LevelObject& object) {
        const std::string& label = object.kind.empty() ? object.name : object.kind;
        const std::string name = detail::quote(label, 40);
        if (!label.empty() && names.size() < max_names &&
            std::find(names.begin(), names.end(), name) == names.end())
            names.push_back(name);
    };
    for (const std::string_view meaning : {"door", "portal", "scenery"}) {
        for (const WorldLayout::Room& room : world.rooms()) {
            for (const LevelObject& object : room.level->objects)
                if (object.meaning == meaning) note(object);
        }
    }
    std::string message =
        "the level has no goal; mark one with G in a text level, or with an object of class 'goal' "
        "in Tiled or LDtk";
    for (const std::string& name : names)
        message += (&name == names.data() ? "; or, if the end is one of " : ", ") + name;
    if (!names.empty()) message += ", make that \"goal\" under [names] in the mapping file";
    return {message};
}

}  // namespace

Result<WorldLayout> detail::search::layout_with_goal(const AnyGame& game) {
    if (const Result<> can = game.can_be("searched"); !can) return can.error();
    const GameFacts& facts = game.facts();
    if (!facts.own_goal && facts.stage == nullptr)
        return Problem{"the game has no goal; give it `bool won(const State&) const`"};
    Result<WorldLayout> world = WorldLayout::of(game);
    if (!world) return world.error();
    if (!facts.own_goal && !world->has_goal()) return no_goal_in(*world);
    return world;
}

Result<SearchResult> find_route(const AnyGame& game, const SearchOptions& options) {
    if (const Result<WorldLayout> world = detail::search::layout_with_goal(game); !world)
        return world.error();
    return search_from(game, game.start(), options);
}

}  // namespace hangtime
