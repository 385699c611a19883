// How each kind of terrain and thing looks in a level's picture.
#include "analysis/svg/scene.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include <hangtime/base/math.hpp>

namespace hangtime::svg {
namespace {

constexpr Style tinted(std::string_view legend, std::uint32_t rgb, double opacity) {
    return {legend, Color::from_hex(rgb, opacity), Color::from_hex(rgb)};
}

constexpr Style stroked(std::string_view legend, std::uint32_t rgb, double width, double dash = 0) {
    return {.legend = legend,
            .stroke = Color::from_hex(rgb),
            .width = width,
            .dash = dash,
            .gap = dash * 0.75};
}

/// A shape of zero size is drawn as a small diamond. `pixel` is the size of one, in tiles.
void draw_shape(Canvas& canvas, const Shape& shape, double pixel, Vec2 offset = {}) {
    if (shape.points.empty()) return;
    if (shape.bounds().size() == Vec2{})
        canvas.diamond(shape.bounds().min + offset, 4 * pixel);
    else if (shape.closed)
        canvas.polygon(shape.points, offset);
    else
        canvas.line(shape.points, offset);
}

/// The line that the shape's middle follows, and the shape at its far end.
void draw_track(Canvas& canvas, const Shape& shape, const PlatformPath& path, double pixel) {
    if (path.speed <= 0 || (path.points.empty() && path.offset == Vec2{})) return;
    std::vector<Vec2> stops;
    for (const Vec2 point : path.points) stops.push_back(point - path.points.front());
    if (stops.empty()) stops = {{}, path.offset};
    if (!path.loops) draw_shape(canvas, shape, pixel, stops.back());
    if (path.loops) stops.emplace_back();
    canvas.line(stops, shape.bounds().center());
}

/// Moves out those that have anything on them.
void take_canvases(std::span<Canvas* const> canvases, std::vector<Canvas>& layers) {
    for (Canvas* canvas : canvases) {
        if (!canvas->empty()) layers.push_back(std::move(*canvas));
    }
}

/// Sorts the rooms' things onto canvases.
class ThingPainter {
public:
    explicit ThingPainter(double pixels_per_tile) : pixel_{1 / pixels_per_tile} {}

    void paint(const Things& things, Vec2 origin) {
        set_origin(origin);
        add_gates(things, origin);
        for (const Crumble& crumble : things.crumbles) add(crumble_, crumble.bounds);
        for (const Portal& portal : things.portals) add(portal_, portal.bounds);
        for (const Box& crate : things.crates) add(crate_, crate);
        for (const ActorSpawn& actor : things.actors)
            add(actor.kind == ActorKind::thorny ? thorny_ : enemy_,
                Box::standing_at(actor.feet, {0.8, 0.75}));
        for (const Rope& rope : things.ropes)
            rope_.line(rope.anchor, rope.anchor - Vec2{0, rope.length});
        for (const Box& pool : things.pools) add(water_, pool);
        for (const Shape& flip : things.flips) draw_shape(flip_, flip, pixel_);
    }

    /// Adds the links, and appends the canvases from back to front.
    void finish(const Scene& scene, std::vector<Canvas>& layers) {
        set_origin({});
        add_links();
        for (const WorldLayout::Passage& portal : scene.portals) {
            const Vec2 exit = scene.rooms[portal.to_room].origin() + portal.exit;
            leads_to_.line(scene.rooms[portal.from_room].origin() + portal.entrance.center(), exit);
            portal_.diamond(exit, 4 * pixel_);
        }
        take_canvases(canvases(), layers);
    }

private:
    /// The middles of what sets a flag, and of what waits for it.
    struct Ends {
        std::vector<Vec2> setters;
        std::vector<Vec2> readers;
    };

    std::array<Canvas*, 18> canvases() {
        return {&water_, &flip_,     &door_,   &inverted_, &crumble_, &crate_,
                &track_, &platform_, &hazard_, &rope_,     &portal_,  &leads_to_,
                &link_,  &key_,      &switch_, &ability_,  &enemy_,   &thorny_};
    }
    void set_origin(Vec2 origin) {
        for (Canvas* canvas : canvases()) canvas->set_origin(origin);
    }

    void add(Canvas& canvas, const Box& box) const { draw_shape(canvas, Shape::box(box), pixel_); }

    void add_gates(const Things& things, Vec2 origin) {
        for (const Key& key : things.keys) {
            add(key_, key.bounds);
            ends_[key.flag].setters.push_back(origin + key.bounds.center());
        }
        for (const Switch& plate : things.switches) {
            add(switch_, plate.bounds);
            ends_[plate.flag].setters.push_back(origin + plate.bounds.center());
        }
        for (const Ability& ability : things.abilities) add(ability_, ability.bounds);
        for (const Door& door : things.doors) {
            add(door.inverted ? inverted_ : door_, door.bounds);
            ends_[door.flag].readers.push_back(origin + door.bounds.center());
        }
        for (const Mover& mover : things.movers) {
            draw_shape(mover.hazard ? hazard_ : platform_, mover.shape, pixel_);
            draw_track(track_, mover.shape, mover.path, pixel_);
            ends_[mover.flag].readers.push_back(origin + mover.shape.bounds().center());
        }
    }

    /// Each end is joined to the first of the other kind, as all pairs could be millions of lines.
    void add_links() {
        for (const auto& [flag, ends] : ends_) {
            if (flag == FlagId::none || ends.setters.empty() || ends.readers.empty()) continue;
            for (const Vec2 reader : ends.readers) link_.line(ends.setters[0], reader);
            for (const Vec2 setter : std::span{ends.setters}.subspan(1))
                link_.line(setter, ends.readers[0]);
        }
    }

    double pixel_;  ///< The size of one pixel, in tiles.
    std::map<FlagId, Ends> ends_;
    Canvas water_{tinted("water", 0x2f9be5, 0.3)};
    Canvas flip_{tinted("gravity flip", 0xc76bd9, 0.15)};
    Canvas door_{tinted("door", 0xc2701c, 0.85)};
    Canvas inverted_{tinted("inverted door", 0xc2701c, 0.25)};
    Canvas crumble_{{"crumble", Color::from_hex(0xb9b0a2), Color::from_hex(0x6e6557), 1, 3, 2}};
    Canvas crate_{{"crate", Color::from_hex(0xdcb06b), Color::from_hex(0x6b4a1a), 2}};
    Canvas track_{stroked("track", 0x7550d8, 1.25, 4)};
    Canvas platform_{tinted("moving platform", 0x7550d8, 0.85)};
    Canvas hazard_{{"moving hazard", Color::from_hex(0xe03a4e, 0.8), Color::from_hex(0x7550d8), 2}};
    Canvas rope_{stroked("rope", 0x7a5a2b, 2.5)};
    Canvas portal_{tinted("portal", 0x11a8a0, 0.5)};
    Canvas leads_to_{stroked("", 0x11a8a0, 1.25, 2)};
    Canvas link_{stroked("link", 0xc2701c, 1.25, 2)};
    Canvas key_{{"key", Color::from_hex(0xffcf33, 0.6), Color::from_hex(0xc2701c), 2}};
    Canvas switch_{{"switch", Color::from_hex(0x9bd44a), Color::from_hex(0xc2701c), 2}};
    Canvas ability_{tinted("ability", 0x35c2e8, 0.5)};
    Canvas enemy_{tinted("enemy", 0x8e2f8a, 0.8)};
    Canvas thorny_{{"thorny enemy", Color::from_hex(0xd62956), Color::from_hex(0x22283f), 3, 2, 2}};
};

/// Sorts the contents of the rooms' levels onto canvases.
class LevelPainter {
public:
    explicit LevelPainter(double pixels_per_tile) : pixel_{1 / pixels_per_tile} {}

    void paint(const Level& level, Vec2 origin) {
        set_origin(origin);
        add_tiles(level.tiles);
        for (const Shape& shape : level.shapes.shapes()) add(pieces_of(shape), {});
        for (const SensorArea& area : level.shapes.areas()) add_area(area);
        for (const Zone& zone : level.zones) add_outline(zone_, zone.shape);
        for (const LevelObject& object : level.objects) {
            add_outline(object.name.empty() && object.kind.empty() ? unnamed_ : object_,
                        object.shape);
        }
        for (const Platform& platform : level.platforms) add_platform(platform);
        for (const Springboard& spring : level.springs) add_spring(spring);
        for (const Box& room : level.camera_rooms) room_.outline(room);
        for (const Box& box : level.checkpoints) add_outline(checkpoint_, Shape::box(box));
        for (const Pickup& pickup : level.pickups)
            pickup_.diamond(pickup.bounds.center(), std::max(0.3, 4 * pixel_));
    }

    /// Appends the canvases from back to front.
    void finish(std::optional<Vec2> spawn, std::vector<Canvas>& layers) {
        set_origin({});
        for (const Box& box : ladder_.merged_boxes()) add_rungs(box);
        if (spawn)
            spawn_.outline(Box::standing_at(*spawn, Vec2{0.75, 1} * std::max(1.0, 8 * pixel_)));
        take_canvases(canvases(), layers);
    }

private:
    std::array<Canvas*, 21> canvases() {
        return {&unnamed_, &zone_,         &sensor_,     &solid_,  &wall_,   &ladder_, &rails_,
                &rungs_,   &one_way_body_, &one_way_,    &hazard_, &object_, &track_,  &platform_,
                &spring_,  &launch_,       &checkpoint_, &pickup_, &goal_,   &room_,   &spawn_};
    }
    void set_origin(Vec2 origin) {
        for (Canvas* canvas : canvases()) canvas->set_origin(origin);
    }

    /// Part of a shape or a tile, computed once however often it is placed.
    struct Piece {
        Canvas* canvas;
        std::vector<Vec2> points;
        bool closed;
        std::optional<Box> box = as_box(points, closed);
    };

    std::vector<Piece> pieces_of(const Shape& shape) {
        if (shape.points.empty()) return {};
        if (shape.solid()) return {{&solid_, shape.points, true}};
        if (!shape.one_way) return {{&wall_, shape.points, false}};
        std::vector<Piece> pieces;
        if (shape.closed) pieces.push_back({&one_way_body_, shape.points, true});
        for (const Surface& top : shape.surfaces())
            pieces.push_back({&one_way_, {top.a, top.b}, false});
        return pieces;
    }

    std::vector<Piece> pieces_of(const TileType& type) {
        std::vector<Piece> pieces;
        for (const Shape& shape : type.shapes) {
            for (Piece& piece : pieces_of(shape)) pieces.push_back(std::move(piece));
        }
        if (type.sensor != SensorKind::none)
            pieces.push_back({&canvas_for(type.sensor), Shape::box(type.sensor_area).points, true});
        return pieces;
    }

    Canvas& canvas_for(SensorKind kind) {
        switch (kind) {
            case SensorKind::hazard: return hazard_;
            case SensorKind::ladder: return ladder_;
            case SensorKind::goal: return goal_;
            default: return sensor_;
        }
    }

    static void add(const std::vector<Piece>& pieces, Vec2 offset, const Canvas* except = nullptr) {
        for (const Piece& piece : pieces) {
            if (piece.canvas == except) continue;
            if (piece.box)
                piece.canvas->merge(piece.box->moved(offset));
            else if (piece.closed)
                piece.canvas->polygon(piece.points, offset);
            else
                piece.canvas->line(piece.points, offset);
        }
    }

    void add_tiles(const TileMap& tiles) {
        const auto is_ladder = [&](Tile tile) {
            return tiles.type(tile).sensor == SensorKind::ladder;
        };
        std::map<Tile, std::vector<Piece>> known;
        for (int y = 0; y < tiles.height(); ++y) {
            for (int x = 0; x < tiles.width(); ++x) {
                const Tile tile = tiles.at(x, y);
                if (tile == Tile::empty) continue;
                const auto [entry, is_new] = known.try_emplace(tile);
                if (is_new) entry->second = pieces_of(tiles.type(tile));
                const bool within_ladder = is_ladder(tile) && is_ladder(tiles.at(x, y + 1));
                add(entry->second, {x + 0.0, y + 0.0}, within_ladder ? &one_way_ : nullptr);
            }
        }
    }

    void add_area(const SensorArea& area) {
        Canvas& canvas = canvas_for(area.kind);
        const std::optional<Box> box = as_box(area.shape.points, area.shape.closed);
        if (box && area.shape.points.size() == 4 && box->size() != Vec2{})
            canvas.merge(*box);
        else
            add_outline(canvas, area.shape);
    }

    void add_outline(Canvas& canvas, const Shape& shape) const {
        draw_shape(canvas, shape, pixel_);
    }

    /// The rungs are the dashes of one wide line, so a tall ladder costs no more than a short one.
    void add_rungs(const Box& box) {
        const int count = static_cast<int>(std::clamp(box.size().x, 1.0, 64.0));
        for (int i = 0; i < count; ++i) {
            const double x = math::lerp(box.min.x, box.max.x, (i + 0.5) / count);
            rungs_.line({x, box.max.y}, {x, box.min.y});
            for (const double side : {-0.3, 0.3})
                rails_.line({x + side, box.min.y}, {x + side, box.max.y});
        }
    }

    void add_platform(const Platform& platform) {
        add_outline(platform_, platform.shape());
        draw_track(track_, platform.shape(), platform.path(), pixel_);
    }

    void add_spring(const Springboard& spring) {
        add_outline(spring_, Shape::box(spring.bounds));
        const Vec2 top{spring.bounds.center().x, spring.bounds.max.y};
        const Vec2 apex = top + Vec2{0, spring.height};
        launch_.line(top, apex);
        launch_.line(
            std::array<Vec2, 3>{{{-4 * pixel_, -5 * pixel_}, {}, {4 * pixel_, -5 * pixel_}}}, apex);
    }

    double pixel_;  ///< The size of one pixel, in tiles.
    Canvas solid_{{"solid", Color::from_hex(0x3d4666)}};
    Canvas wall_{stroked("solid line", 0x3d4666, 2.5)};
    Canvas one_way_{stroked("one-way", 0x1f9bb0, 3)};
    Canvas one_way_body_{{"", Color::from_hex(0x1f9bb0, 0.18)}};
    Canvas ladder_{{"ladder", Color::from_hex(0xb9853b, 0.3)}};
    Canvas rails_{stroked("", 0x9a6a26, 0.09 / pixel_)};
    Canvas rungs_{{.stroke = Color::from_hex(0x9a6a26),
                   .width = 0.6 / pixel_,
                   .dash = 0.08 / pixel_,
                   .gap = 0.25 / pixel_}};
    Canvas hazard_{tinted("hazard", 0xe03a4e, 0.6)};
    Canvas goal_{tinted("goal", 0x1fa455, 0.65)};
    Canvas sensor_{tinted("sensor", 0x8b93a7, 0.15)};
    Canvas zone_{tinted("zone", 0x7cb8ee, 0.18)};
    Canvas object_{tinted("object", 0xa58bc4, 0.08)};
    Canvas unnamed_{stroked("unnamed object", 0xd3c7e4, 1)};  ///< Mostly decoration, so kept faint.
    Canvas platform_{tinted("moving platform", 0x7550d8, 0.85)};
    Canvas track_{stroked("track", 0x7550d8, 1.25, 4)};
    Canvas spring_{tinted("spring", 0xdb4fb0, 0.7)};
    Canvas launch_{stroked("", 0xdb4fb0, 1.25)};
    Canvas checkpoint_{tinted("checkpoint", 0x2f7be5, 0.35)};
    Canvas pickup_{{"pickup", Color::from_hex(0xffcf33), Color::from_hex(0xa87b00)}};
    Canvas room_{stroked("camera room", 0x8a9a3c, 1.5, 8)};
    Canvas spawn_{{"spawn", Color::from_hex(0xff8a3d), Color::from_hex(0x8f3a08), 1.5}};
};

/// Marks the stretches of the edge between two rooms that have no solid on either side.
void draw_openings(Canvas& canvas, const WorldLayout::Room& one, const WorldLayout::Room& other,
                   double pixel) {
    const Box seam{{std::max(one.bounds.min.x, other.bounds.min.x),
                    std::max(one.bounds.min.y, other.bounds.min.y)},
                   {std::min(one.bounds.max.x, other.bounds.max.x),
                    std::min(one.bounds.max.y, other.bounds.max.y)}};
    const auto is_solid = [&](Vec2 point) {
        const auto in = [&](const WorldLayout::Room& room) {
            return room.level->tiles.solid_at(point - room.origin(), all_layers) ||
                   room.level->shapes.solid_at(point - room.origin(), all_layers);
        };
        return in(one) || in(other);
    };
    const bool upright = seam.size().y > seam.size().x;
    const Vec2 along = upright ? Vec2{0, 1} : Vec2{1, 0};
    const Vec2 across{along.y, along.x};
    const double span = dot(seam.size(), along);
    const Vec2 first = seam.center() - along * (span / 2);
    const double step = std::max(0.5, pixel);
    for (double at = 0; at + 1e-6 < span; at += step) {
        const Vec2 from = first + along * at;
        const Vec2 to = first + along * std::min(at + step, span);
        const Vec2 middle = (from + to) / 2;
        if (!is_solid(middle - across / 4) && !is_solid(middle + across / 4))
            canvas.merge({from - across * 2 * pixel, to + across * 2 * pixel});
    }
}

void add_room_edges(const Scene& scene, double pixel, std::vector<Canvas>& layers) {
    Canvas edges{stroked("room", 0x9aa6d6, 1)};
    Canvas openings{{"way between rooms", Color::from_hex(0x6cc417)}};
    for (std::size_t index = 0; index < scene.rooms.size(); ++index) {
        const WorldLayout::Room& room = scene.rooms[index];
        edges.outline(room.bounds);
        for (const std::size_t other : room.neighbours) {
            if (other > index) draw_openings(openings, room, scene.rooms[other], pixel);
        }
    }
    take_canvases(std::array{&edges, &openings}, layers);
}

}  // namespace

void paint_scene(const Scene& scene, const SceneOptions& options, std::vector<Canvas>& layers) {
    LevelPainter levels{options.pixels_per_tile};
    ThingPainter things{options.pixels_per_tile};
    for (const WorldLayout::Room& room : scene.rooms) {
        if (options.plan_only) break;
        levels.paint(*room.level, room.origin());
        if (room.things != nullptr) things.paint(*room.things, room.origin());
    }
    levels.finish(options.spawn ? std::optional{scene.start().level->spawn} : std::nullopt, layers);
    if (scene.is_world()) add_room_edges(scene, 1 / options.pixels_per_tile, layers);
    things.finish(scene, layers);
}

}  // namespace hangtime::svg
