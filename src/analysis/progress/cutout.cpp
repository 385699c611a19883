#include "analysis/progress/cutout.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace hangtime::detail::progress {
namespace {

/// Tiles around a room within which a hero that has left every room may still come to another.
constexpr double flight_margin = 24;
/// Tiles from a room within which a neighbour's doors, keys and the like are part of its cutout.
constexpr double flag_margin = 2;
constexpr double lobby_height = 64;

Vec2 lobby_above(const Box& area, std::size_t portal) {
    return {static_cast<double>(portal), area.max.y + lobby_height};
}

/// All that a cutout is made from.
struct Makings {
    int width = 0;
    int height = 0;
    std::vector<Tile> cells{};
    std::vector<TileType> types{};  ///< Of the tiles after the built-in ones.
    std::vector<Shape> shapes{};
    std::vector<SensorArea> areas{};
    std::vector<Mover> platforms{};
    std::vector<Springboard> springs{};
    std::vector<Zone> zones{};
    std::vector<Box> checkpoints{};
    std::vector<Box> pickups{};
    Things things{};
    std::vector<Box> left_out{};
    Moves locked{};
};

Box extent_of(const Shape& shape) {
    return shape.bounds();
}
Box extent_of(const Box& box) {
    return box;
}
Box extent_of(const Rope& rope) {
    return Box{rope.anchor, rope.anchor}.grown(rope.length);
}
Box extent_of(const Mover& mover) {
    return Platform{mover.shape, mover.path}.reach();
}
template <class Part>
Box extent_of(const Part& part) {
    if constexpr (requires { part.bounds; })
        return part.bounds;
    else
        return part.shape.bounds();
}

/// A path counts from its own first point, so it stays as it is.
template <class Part>
Part shifted(Part part, Vec2 shift) {
    if constexpr (std::is_same_v<Part, Box>) {
        part = part.moved(shift);
    } else if constexpr (std::is_same_v<Part, Shape>) {
        for (Vec2& point : part.points) point += shift;
    } else if constexpr (std::is_same_v<Part, Rope>) {
        part.anchor += shift;
    } else if constexpr (requires { part.bounds; }) {
        part.bounds = part.bounds.moved(shift);
    } else {
        part.shape = shifted(part.shape, shift);
    }
    return part;
}

/// Takes a room whole, and of its neighbours what open space joins to it. So an edit behind a wall
/// or beyond the margin leaves the cutout as it was.
class Cutter {
public:
    Cutter(const Adventure& game, const WorldLayout& world, std::size_t room);

    Result<Cutout> finish() const;

private:
    Box area() const { return {{}, {1.0 * made_.width, 1.0 * made_.height}}; }
    Vec2 shift_of(std::size_t room) const {
        return Cutout::corner + game_.atlas().offset(room_, room);
    }
    std::size_t index_of(int x, int y) const {
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(made_.width) +
               static_cast<std::size_t>(x);
    }
    template <class Visit>
    void each_tile(std::size_t room, const Visit& visit) const;
    void flood();
    bool is_open(const Box& box) const;
    void take_tiles(std::size_t room);
    void take_parts(std::size_t room);
    void take_pickups(std::size_t room);
    void take_portals(std::size_t room);
    Result<Adventure> build() const;

    const Adventure& game_;
    const WorldLayout& world_;
    std::size_t room_;
    Box bounds_;
    std::vector<std::size_t> others_;
    std::vector<bool> open_;  ///< By cell: whether the room, or open space from it, touches it.
    Makings made_;
    std::vector<std::pair<Box, std::size_t>> pickups_;  ///< With their indexes in the world.
    std::vector<WorldLayout::Passage> portals_;
};

Cutter::Cutter(const Adventure& game, const WorldLayout& world, std::size_t room)
    : game_{game},
      world_{world},
      room_{room},
      bounds_{Cutout::corner, Cutout::corner + world.rooms()[room].bounds.size()} {
    const WorldLayout::Room& own = world.rooms()[room];
    const auto side = [](double size, int tiles) {
        return std::max(static_cast<int>(std::min<double>(std::ceil(size), TileMap::max_side)),
                        tiles) +
               2 * Cutout::margin;
    };
    made_.width = side(own.bounds.size().x, own.level->tiles.width());
    made_.height = side(own.bounds.size().y, own.level->tiles.height());
    if (1.0 * made_.width * made_.height > TileMap::max_cells) return;
    made_.locked = game.stage_in(room)->locked_at_start();
    others_.assign(own.neighbours.begin(), own.neighbours.end());
    for (const std::size_t other :
         game.atlas().rooms_near(room, bounds_.moved(-Cutout::corner).grown(flight_margin))) {
        if (std::find(others_.begin(), others_.end(), other) == others_.end())
            others_.push_back(other);
    }

    flood();
    for (std::size_t i = 0; i <= others_.size(); ++i) {
        const std::size_t from = i == 0 ? room : others_[i - 1];
        take_tiles(from);
        take_parts(from);
        take_pickups(from);
        take_portals(from);
    }
}

/// Visits the tiles of a room that are in the area, with the bottom left of each.
template <class Visit>
void Cutter::each_tile(std::size_t room, const Visit& visit) const {
    const TileMap& tiles = world_.rooms()[room].level->tiles;
    const Vec2 shift = shift_of(room);
    const Box within = area().moved(-shift);
    const auto first = [](double edge) { return static_cast<int>(std::max(std::ceil(edge), 0.0)); };
    for (int y = first(within.min.y); y < tiles.height() && y + 1 <= within.max.y; ++y) {
        for (int x = first(within.min.x); x < tiles.width() && x + 1 <= within.max.x; ++x) {
            if (tiles.at(x, y) != Tile::empty)
                visit(shift + Vec2{1.0 * x, 1.0 * y}, tiles.at(x, y));
        }
    }
}

bool is_on_grid(Vec2 point) {
    return point.x == std::floor(point.x) && point.y == std::floor(point.y);
}

void Cutter::flood() {
    std::vector<bool> solid(index_of(0, made_.height));
    for (std::size_t i = 0; i <= others_.size(); ++i) {
        each_tile(i == 0 ? room_ : others_[i - 1], [&](Vec2 at, Tile tile) {
            if (tile == Tile::solid && is_on_grid(at))
                solid[index_of(static_cast<int>(at.x), static_cast<int>(at.y))] = true;
        });
    }
    open_.assign(solid.size(), false);
    std::vector<std::pair<int, int>> waiting;
    const auto reach = [&](int x, int y) {
        if (x < 0 || y < 0 || x >= made_.width || y >= made_.height || open_[index_of(x, y)])
            return;
        open_[index_of(x, y)] = true;
        if (!solid[index_of(x, y)]) waiting.emplace_back(x, y);
    };
    for (int y = Cutout::margin; y < made_.height - Cutout::margin; ++y) {
        for (int x = Cutout::margin; x < made_.width - Cutout::margin; ++x) reach(x, y);
    }
    while (!waiting.empty()) {
        const auto [x, y] = waiting.back();
        waiting.pop_back();
        for (const int way : {-1, 1}) {
            reach(x + way, y);
            reach(x, y + way);
        }
    }
    for (const bool open : open_) made_.cells.push_back(open ? Tile::empty : Tile::solid);
}

bool Cutter::is_open(const Box& box) const {
    if (!box.touches(area())) return false;
    const auto cell = [](double at, int count) {
        return static_cast<int>(std::clamp(at, 0.0, count - 1.0));
    };
    for (int y = cell(box.min.y, made_.height); y <= cell(box.max.y, made_.height); ++y) {
        for (int x = cell(box.min.x, made_.width); x <= cell(box.max.x, made_.width); ++x) {
            if (open_[index_of(x, y)]) return true;
        }
    }
    return false;
}

/// Those that are off the grid, or in a cell that another room has filled, become shapes.
void Cutter::take_tiles(std::size_t room) {
    const TileMap& tiles = world_.rooms()[room].level->tiles;
    std::map<Tile, Tile> renamed;
    each_tile(room, [&](Vec2 at, Tile tile) {
        if (!is_open({at, at + Vec2{0.99, 0.99}})) return;
        const TileType& type = tiles.type(tile);
        Tile& cell = made_.cells[index_of(static_cast<int>(at.x), static_cast<int>(at.y))];
        if (!is_on_grid(at) || cell != Tile::empty) {
            for (const Shape& shape : type.shapes) made_.shapes.push_back(shifted(shape, at));
            if (type.sensor != SensorKind::none)
                made_.areas.push_back({Shape::box(type.sensor_area.moved(at)), type.sensor});
        } else if (tile <= Tile::goal) {
            cell = tile;
        } else {
            const std::size_t next = static_cast<std::size_t>(Tile::goal) + 1 + made_.types.size();
            const auto [name, is_new] = renamed.try_emplace(tile, static_cast<Tile>(next));
            if (is_new) made_.types.push_back(type);
            cell = name->second;
        }
    });
}

/// Enemies and crates stay in their rooms, so a neighbour's are left out.
void Cutter::take_parts(std::size_t room) {
    const Level& level = *world_.rooms()[room].level;
    const Things& things = *world_.rooms()[room].things;
    const Vec2 shift = shift_of(room);
    const auto take_one = [&](auto& to, const auto& part) {
        if (room == room_ || is_open(extent_of(part).moved(shift)))
            to.push_back(shifted(part, shift));
    };
    const auto take = [&](auto& to, const auto& from) {
        for (const auto& part : from) take_one(to, part);
    };
    take(made_.shapes, level.shapes.shapes());
    take(made_.areas, level.shapes.areas());
    take(made_.springs, level.springs);
    take(made_.zones, level.zones);
    for (const Platform& platform : level.platforms) {
        if (!platform.shape().points.empty())
            take_one(made_.platforms, Mover{platform.shape(), platform.path()});
    }
    const auto take_flagged = [&](auto& to, const auto& from) {
        for (const auto& thing : from) {
            const Box extent = extent_of(thing).moved(shift);
            if (room == room_ || extent.overlaps(bounds_.grown(flag_margin)))
                take_one(to, thing);
            else if (is_open(extent))
                made_.left_out.push_back(extent.grown(flag_margin / 2));
        }
    };
    Things& all = made_.things;
    for (std::size_t i = 0; i < things.movers.size(); ++i) {
        if (!game_.mover_on_stage(i, room))
            take_flagged(all.movers, std::span{&things.movers[i], 1});
    }
    take_flagged(all.keys, things.keys);
    take_flagged(all.switches, things.switches);
    take_flagged(all.doors, things.doors);
    take_flagged(all.abilities, things.abilities);
    take(all.crumbles, things.crumbles);
    take(all.ropes, things.ropes);
    take(all.pools, things.pools);
    take(all.flips, things.flips);
    if (room != room_) return;
    take(made_.checkpoints, level.checkpoints);
    take(all.crates, things.crates);
    for (const ActorSpawn& actor : things.actors)
        all.actors.push_back({actor.kind, actor.feet + shift});
}

void Cutter::take_pickups(std::size_t room) {
    const WorldLayout::Room& from = world_.rooms()[room];
    for (std::size_t i = 0; i < from.level->pickups.size(); ++i) {
        const Box bounds = from.level->pickups[i].bounds.moved(shift_of(room));
        if (room != room_ && !is_open(bounds)) continue;
        // A neighbour's own cutout has those for which there is no room here.
        if (game_.prize(i, room).kind == PrizeKind::none) {
            if (room != room_ && pickups_.size() >= Level::max_pickups / 2) continue;
            made_.pickups.push_back(bounds);
        }
        pickups_.emplace_back(bounds, from.first_pickup + i);
    }
}

void Cutter::take_portals(std::size_t room) {
    for (const Portal& portal : world_.rooms()[room].things->portals) {
        const std::optional<std::size_t> to =
            portal.room.empty() ? room : game_.atlas().find(portal.room);
        const Box bounds = portal.bounds.moved(shift_of(room));
        if (!to || (room != room_ && !is_open(bounds))) continue;
        const bool stays = room == room_ && *to == room_;
        made_.things.portals.push_back(
            {bounds, stays ? portal.to + Cutout::corner : lobby_above(area(), portals_.size())});
        portals_.push_back({room, portal.bounds, *to, portal.to});
    }
}

Result<Adventure> Cutter::build() const {
    Level level{.size = area().size(), .spawn = Cutout::corner};
    for (const TileType& type : made_.types) {
        if (const Result<Tile> tile = level.tiles.define(type); !tile) return tile.error();
    }
    if (const Result<> done = level.tiles.assign(made_.width, made_.height, made_.cells); !done)
        return done.error();
    Result<ShapeWorld> shapes = ShapeWorld::from(made_.shapes, made_.areas);
    if (!shapes) return shapes.error();
    level.shapes = std::move(shapes).value();
    for (const Mover& mover : made_.platforms)
        level.platforms.emplace_back(mover.shape, mover.path);
    for (const Box& bounds : made_.pickups) level.pickups.push_back({bounds});
    level.springs = made_.springs;
    level.zones = made_.zones;
    level.checkpoints = made_.checkpoints;
    const Rules& rules = game_.rules();
    const Result<Stage> stage = Stage::from(std::make_shared<const Level>(std::move(level)),
                                            rules.tuning(), rules.tick_rate(), made_.locked);
    if (!stage) return stage.error();
    return Adventure::from(*stage, made_.things);
}

Result<Cutout> Cutter::finish() const {
    if (made_.cells.empty()) return Problem{"the room is too large"};
    const Result<Adventure> adventure = build();
    if (!adventure) return adventure.error();
    const AnyGame game{*adventure};
    Cutout cutout{*adventure, game, WorldLayout::of(game).value(), bounds_, area()};
    cutout.other_rooms = others_;
    cutout.portals = portals_;
    cutout.left_out = made_.left_out;
    for (const std::size_t other : others_)
        cutout.others.push_back(
            Box{{}, world_.rooms()[other].bounds.size()}.moved(shift_of(other)));
    std::vector<std::pair<Box, std::size_t>> unmatched = pickups_;
    for (const Pickup& pickup : adventure->stage().level().pickups) {
        const auto same = std::find_if(unmatched.begin(), unmatched.end(),
                                       [&](const auto& one) { return one.first == pickup.bounds; });
        HANGTIME_ASSERT(same != unmatched.end());
        cutout.pickups.push_back(same->second);
        unmatched.erase(same);
    }

    const Things& things = made_.things;
    const auto add_flags = [&](const auto& list) {
        for (const auto& thing : list) cutout.flags.push_back(thing.flag);
    };
    add_flags(things.keys);
    add_flags(things.switches);
    add_flags(things.doors);
    add_flags(things.movers);
    std::erase(cutout.flags, FlagId::none);
    std::sort(cutout.flags.begin(), cutout.flags.end());
    cutout.flags.erase(std::unique(cutout.flags.begin(), cutout.flags.end()), cutout.flags.end());
    cutout.moves = made_.locked - (things.actors.empty() ? Moves{Move::strike} : Moves{});
    for (const Ability& ability : things.abilities) cutout.moves = cutout.moves | ability.moves;

    cutout.digest = Digest{}.add(made_, bounds_, cutout.others).add_rules(game_.rules()).value();
    return cutout;
}

}  // namespace

Result<Cutout> Cutout::of(const Adventure& game, const WorldLayout& world, std::size_t room) {
    return Cutter{game, world, room}.finish();
}

Vec2 Cutout::lobby(std::size_t portal) const {
    return lobby_above(area, portal);
}

}  // namespace hangtime::detail::progress
