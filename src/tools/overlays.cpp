#include "overlays.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include <fmt/format.h>

#include <hangtime/base/text.hpp>

namespace hangtime::cli {
namespace {

constexpr Color route_color = Color::from_hex(0x2b6be0);
constexpr Color old_route_color = Color::from_hex(0x7b84a3);
constexpr Color tight_color = Color::from_hex(0xe8642c);
constexpr Color lost_color = Color::from_hex(0xd6203a);
constexpr Color trap_color = Color::from_hex(0x8a3fd6);
constexpr Color gate_color = Color::from_hex(0xc2701c);
constexpr Color gain_color = Color::from_hex(0x14804d);
constexpr Color skip_color = Color::from_hex(0xc4269b);
/// A jump whose window is no longer than this is highlighted.
constexpr double tight_seconds = 0.25;
/// How much is drawn of the way to a soft lock or a near miss.
constexpr double approach_seconds = 4;
/// Tiles. A longer step is a portal or a respawn, and is not drawn.
constexpr double longest_step = 6;
// In pixels.
constexpr double picture_size = 1070;
constexpr double room_tile_size = 18;
constexpr double least_world_tile_size = 1.5;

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

/// Adds the stretches of a path that were travelled and for which `keeps` holds, moved by `offset`.
template <class Keeps>
void add_stretches(const OverlayPath& path, const Keeps& keeps, Vec2 offset,
                   std::vector<OverlayPath>& paths) {
    bool drawing = false;
    for (std::size_t i = 1; i < path.points.size(); ++i) {
        const Vec2 from = path.points[i - 1];
        const Vec2 to = path.points[i];
        const bool continues = drawing;
        drawing = length(to - from) <= longest_step && (keeps(from) || keeps(to));
        if (!drawing) continue;
        if (!continues) paths.push_back({{from + offset}, path.color, path.legend, path.dashed});
        if (to != from) paths.back().points.push_back(to + offset);
    }
}

void add_path(const OverlayPath& path, LevelSvgOptions& options) {
    add_stretches(
        path, [](Vec2 /*point*/) { return true; }, {}, options.paths);
}

/// The end of a script's path.
std::vector<Vec2> approach_of(const CheckedLevel& level, const Script& script) {
    std::vector<Vec2> path = raised(route_path(*level.game, script));
    const std::ptrdiff_t shown = level.game->rules().ticks(approach_seconds);
    if (std::ssize(path) > shown) path.erase(path.begin(), path.end() - shown);
    return path;
}

/// Its marks come first, in the order of the jumps.
void add_route(const CheckedLevel& level, LevelSvgOptions& options) {
    const Ticks tight_window = level.game->rules().ticks(tight_seconds);
    const LevelCheck& check = level.check;
    add_path({raised(check.path), route_color, "route"}, options);
    for (std::size_t i = 0; i < check.jumps.size(); ++i) {
        const RouteJump& jump = check.jumps[i];
        const bool tight = !jump.open_ended && jump.window <= tight_window;
        if (tight) add_path({arc_of(jump, check.path), tight_color, "tight jump"}, options);
        options.marks.push_back(
            {jump.from,
             tight ? fmt::format("#{}: {} tick{}", i + 1, jump.window, jump.window == 1 ? "" : "s")
                   : fmt::format("#{}", i + 1),
             tight ? tight_color : route_color});
    }
    if (check.hardest && check.hardest->button != Button::jump) {
        options.marks.push_back(
            {check.hardest->from,
             fmt::format("{}: {}", button_name(check.hardest->button), window_cell(*check.hardest)),
             tight_color});
    }
}

const NearMiss* near_miss_of(const CheckedLevel& level) {
    const SearchResult& search = level.check.search;
    const bool missed = search.verdict == RouteVerdict::no_route && search.near_miss;
    return missed ? &*search.near_miss : nullptr;
}

void add_fault_marks(const CheckedLevel& level, LevelSvgOptions& options) {
    if (const NearMiss* miss = near_miss_of(level)) {
        const std::string gap =
            miss->distance > 0 ? tiles_text(miss->distance) + " from the goal" : "touches the goal";
        const bool apart = length(miss->stuck - miss->nearest) >= 0.5;
        options.marks.push_back({miss->stuck, apart ? "stuck" : "stuck, " + gap, lost_color});
        if (apart) options.marks.push_back({miss->nearest, gap, lost_color});
    }
    std::size_t number = 0;
    for (const SoftLock& lock : level.progress.soft_locks)
        options.marks.push_back({lock.position, fmt::format("soft lock {}", ++number), trap_color});
    for (const std::size_t pickup : level.check.search.missed_pickups) {
        options.marks.push_back(
            {level.layout->pickup(pickup).bounds.center(), "out of reach", lost_color});
    }
    for (const Box& trap : level.check.search.traps)
        options.marks.push_back({trap.center(), "trap", trap_color});
}

/// How play gets to each fault.
void add_fault_paths(const CheckedLevel& level, LevelSvgOptions& options) {
    if (const NearMiss* miss = near_miss_of(level))
        add_path({approach_of(level, miss->script), lost_color, "nearest try", true}, options);
    OverlayShade crates{{}, trap_color.with_alpha(0.7), "crate at a soft lock"};
    for (const SoftLock& lock : level.progress.soft_locks) {
        add_path({approach_of(level, lock.witness), trap_color, "into a soft lock", true}, options);
        for (const Box& crate : moved_crates(level, lock)) crates.cells.push_back(crate);
    }
    options.shades.push_back(std::move(crates));
    for (const NeedCheck& need : level.progress.needs) {
        if (need.without != RouteVerdict::beatable) continue;
        add_path({raised(route_path(*level.game, need.witness)), skip_color, "without " + need.name,
                  true},
                 options);
    }
}

/// A way out is marked in the room that it leaves: at its portal, or `inset` tiles from the edge.
Vec2 mark_of(const CheckedLevel& level, const ProgressGate& gate, double inset) {
    if (gate.kind != ProgressGate::Kind::room) return gate.position;
    const std::span<const WorldLayout::Room> rooms = level.layout->rooms();
    for (const WorldLayout::Passage& portal : level.layout->portals()) {
        if (portal.from_room == gate.room &&
            rooms[portal.to_room].origin() + portal.exit == gate.position)
            return rooms[gate.room].origin() + portal.entrance.center();
    }
    const Box& room = rooms[gate.room].bounds;
    const Box inside = room.grown(-std::min({inset, room.size().x / 4, room.size().y / 4}));
    return {std::clamp(gate.position.x, inside.min.x, inside.max.x),
            std::clamp(gate.position.y, inside.min.y, inside.max.y)};
}

void add_gates(const CheckedLevel& level, LevelSvgOptions& options) {
    if (!level.progress.gates_known) return;
    for (const ProgressGate& gate : level.progress.gates) {
        const bool gain = gate.kind == ProgressGate::Kind::gain;
        std::string label = gain ? "+ " + printable(gate.name, 24) : "";
        if (!gate.needs.empty()) label += (gain ? ": needs " : "needs ") + names_text(gate.needs);
        if (label.empty()) continue;
        if (gate.kind == ProgressGate::Kind::room)
            label = fmt::format("to {}: {}", printable(gate.name, 24), label);
        options.marks.push_back({mark_of(level, gate, 0.5), label, gain ? gain_color : gate_color});
    }
}

/// Only the numbers of the page's table, as an overview has no room for words.
void add_gate_numbers(const CheckedLevel& level, LevelSvgOptions& options) {
    if (!level.progress.gates_known) return;
    std::size_t number = 0;
    for (const ProgressGate& gate : level.progress.gates) {
        if (!gate.needs.empty())
            options.marks.push_back(
                {mark_of(level, gate, 4), std::to_string(++number), gate_color});
    }
}

void add_changes(const ComparedLevel& level, LevelSvgOptions& options) {
    if (const std::optional<RouteBreak>& place = level.diff.breaks_at) {
        options.marks.push_back({place->to, "no longer reached", lost_color});
        options.marks.push_back({place->from, "", lost_color});
    }
    if (!level.gates) return;
    for (const auto& [kind, gate, old_needs] : *level.gates) {
        if (kind == GateChange::Kind::closed)
            options.marks.push_back({gate.position, "closed", lost_color});
        else if (kind == GateChange::Kind::opened || gate.needs.empty())
            options.marks.push_back({gate.position, "opened", gain_color});
        else
            options.marks.push_back({gate.position, "needed " + names_text(old_needs), gate_color});
    }
}

}  // namespace

LevelSvgOptions check_overlays(const CheckedLevel& level) {
    LevelSvgOptions options{.size = picture_size};
    if (!level.game) return options;
    const SearchResult& search = level.check.search;
    // A world's map holds no flights.
    const char* reached = level.is_world() ? "can be stood on" : "can be reached";
    options.shades = {
        {search.reach.boxes(level.is_world() ? ReachMap::Mark::stood : ReachMap::Mark::reached),
         Color::from_hex(0x3fb27f, 0.2),
         search.exhausted ? reached : "reached before the search ended"},
        {search.traps, trap_color.with_alpha(0.4), "trap"}};
    add_route(level, options);
    add_fault_marks(level, options);
    add_fault_paths(level, options);
    add_gates(level, options);
    return options;
}

LevelSvgOptions diff_overlays(const ComparedLevel& level) {
    LevelSvgOptions options = check_overlays(level.after);
    std::vector<OverlayPath> new_paths = std::exchange(options.paths, {});
    const std::vector<Vec2> old_path = raised(level.before.check.path);
    if (const std::optional<RouteBreak>& place = level.diff.breaks_at) {
        const auto first = old_path.begin() + place->first;
        const auto last = old_path.begin() + place->last;
        add_path({{old_path.begin(), first + 1}, old_route_color, "old route", true}, options);
        add_path({{last, old_path.end()}, old_route_color, "old route", true}, options);
        add_path({{first, last + 1}, lost_color, "where it breaks"}, options);
    } else {
        add_path({old_path, old_route_color, "old route", true}, options);
    }
    options.paths.insert(options.paths.end(), new_paths.begin(), new_paths.end());
    add_changes(level, options);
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

Color step_color(std::size_t step) {
    constexpr std::array<std::uint32_t, 8> tints{0x56b4e9, 0xf0c22e, 0x3fb27f, 0xe58ab8,
                                                 0x9b8cf0, 0xf08c4a, 0x3fc7c7, 0xa8c23a};
    return Color::from_hex(tints[step % tints.size()], 0.45);
}

LevelSvgOptions world_overlays(const CheckedLevel& level) {
    LevelSvgOptions options{.size = picture_size, .min_tile_size = least_world_tile_size};
    if (!level.game) return options;
    const std::vector<UnlockStep>& order = level.progress.order;
    for (std::size_t step = 0; level.progress.gates_known && step < order.size(); ++step) {
        OverlayShade& shade = options.shades.emplace_back(
            OverlayShade{{}, step_color(step), fmt::format("opens at step {}", step + 1)});
        for (const std::size_t room : order[step].rooms)
            shade.cells.push_back(level.layout->rooms()[room].bounds);
    }
    add_fault_marks(level, options);
    add_gate_numbers(level, options);
    return options;
}

LevelSvgOptions world_overlays(const ComparedLevel& level) {
    LevelSvgOptions options = world_overlays(level.after);
    add_changes(level, options);
    return options;
}

LevelSvgOptions room_overlays(const LevelSvgOptions& world, const WorldLayout& layout,
                              std::size_t room) {
    const Box bounds = layout.rooms()[room].bounds;
    const Vec2 offset = -bounds.min;
    const double longer = std::max(bounds.size().x, bounds.size().y);
    LevelSvgOptions options{.size = std::min(picture_size, room_tile_size * (longer + 1)),
                            .things = layout.rooms()[room].things,
                            .spawn = room == layout.start()};
    for (const OverlayShade& shade : world.shades) {
        OverlayShade& part =
            options.shades.emplace_back(OverlayShade{{}, shade.color, shade.legend});
        for (const Box& cell : shade.cells) {
            if (!cell.overlaps(bounds)) continue;
            const Box inside{
                {std::max(cell.min.x, bounds.min.x), std::max(cell.min.y, bounds.min.y)},
                {std::min(cell.max.x, bounds.max.x), std::min(cell.max.y, bounds.max.y)}};
            part.cells.push_back(inside.moved(offset));
        }
    }
    const auto is_inside = [&](Vec2 point) { return bounds.contains(point); };
    for (const OverlayPath& path : world.paths)
        add_stretches(path, is_inside, offset, options.paths);
    for (const OverlayMark& mark : world.marks) {
        if (is_inside(mark.place))
            options.marks.push_back({mark.place + offset, mark.label, mark.color});
    }
    return options;
}

}  // namespace hangtime::cli
