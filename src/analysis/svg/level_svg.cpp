// Draws a level or a world as SVG: one canvas for each kind of thing, and then axes, labels and a
// legend.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <set>

#include <hangtime/analysis/level_svg.hpp>
#include <hangtime/base/geometry.hpp>
#include <hangtime/base/math.hpp>
#include <hangtime/base/text.hpp>

#include "analysis/svg/canvas.hpp"

namespace hangtime {
namespace svg {
namespace {

// In pixels.
constexpr double axis_margin = 44;
constexpr double edge_margin = 16;
constexpr double min_page_width = 480;
constexpr double min_tile_size = 8;
constexpr double min_world_tile_size = 4;
constexpr double max_tile_size = 32;
constexpr double max_level_side = 16000;
constexpr double minor_grid_spacing = 12;
constexpr double major_grid_spacing = 40;

constexpr std::size_t max_labels = 2000;

/// What is drawn. A lone level is one room.
struct Scene {
    std::span<const WorldLayout::Room> rooms;
    std::span<const WorldLayout::Passage> portals;
    std::size_t start_room = 0;

    const WorldLayout::Room& start() const { return rooms[start_room]; }
    bool is_world() const { return rooms.size() > 1; }
};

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
        for (const ActorSpot& actor : things.actors)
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

/// Where the level is on the page.
struct Frame {
    Box view;  ///< In tiles.
    PixelSpace space;
    Box pixels;
};

/// The level, and what lies just outside it. A stray shape far away must not shrink the rest.
Box view_of(const Level& level) {
    const Box inside{{}, {std::max(level.size.x, 1.0), std::max(level.size.y, 1.0)}};
    const Box limit = inside.grown(std::max({inside.max.x / 4, inside.max.y / 4, 8.0}));
    Box view = inside;
    const auto take = [&](const Box& box) {
        if (limit.contains(box)) view = view.joined(box);
    };
    take(Box::standing_at(level.spawn, {1, 1}));
    for (const Shape& shape : level.shapes.shapes()) take(shape.bounds());
    for (const SensorArea& area : level.shapes.areas()) take(area.shape.bounds());
    for (const Platform& platform : level.platforms) take(platform.reach());
    return view.grown(0.5);
}

Frame frame_of(const Scene& scene, const LevelSvgOptions& options) {
    Box view = view_of(*scene.start().level);
    for (const WorldLayout::Room& room : scene.rooms)
        view = view.joined(view_of(*room.level).moved(room.origin()));
    const double longer = std::max(view.size().x, view.size().y);
    const double usual_least = scene.is_world() ? min_world_tile_size : min_tile_size;
    const double least = options.min_tile_size > 0 ? options.min_tile_size : usual_least;
    // Whole pixels keep edges sharp, but would waste too much of an overview.
    const double fitting = options.size / longer;
    const double wanted = fitting < min_world_tile_size ? fitting : std::floor(fitting);
    const double scale =
        std::min(std::max(least, std::min(wanted, max_tile_size)), max_level_side / longer);
    const Vec2 corner{axis_margin, options.title.empty() ? edge_margin : 40};
    return {view,
            {scale, corner + Vec2{-view.min.x, view.max.y} * scale},
            {corner, corner + view.size() * scale}};
}

/// The smallest of 1, 5, 10, 50 and so on tiles that is at least `pixels` wide.
double grid_stride(const Frame& frame, double pixels) {
    double stride = 1;
    for (int i = 0; i < 12 && stride * frame.space.pixels_per_tile < pixels; ++i)
        stride *= i % 2 == 0 ? 5 : 2;
    return stride;
}

Canvas grid_layer(const Scene& scene, double stride, std::uint32_t rgb) {
    Canvas canvas{{.stroke = Color::from_hex(rgb)}};
    for (const WorldLayout::Room& room : scene.rooms) {
        const Vec2 size = room.level->size;
        canvas.set_origin(room.origin());
        for (double x = 0; x <= size.x; x += stride) canvas.line({x, 0}, {x, size.y});
        for (double y = 0; y <= size.y; y += stride) canvas.line(Vec2{0, y}, {size.x, y});
    }
    return canvas;
}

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

std::vector<Canvas> picture_layers(const Scene& scene, const LevelSvgOptions& options,
                                   const Frame& frame) {
    std::vector<Canvas> layers;
    layers.emplace_back(
        Style{.fill = Color::from_hex(0xf4f6fb), .stroke = Color::from_hex(0xc3c9d9)});
    for (const WorldLayout::Room& room : scene.rooms) layers[0].outline(room.bounds);
    layers.push_back(grid_layer(scene, grid_stride(frame, minor_grid_spacing), 0xe7eaf3));
    layers.push_back(grid_layer(scene, grid_stride(frame, major_grid_spacing), 0xd5dae8));
    for (const OverlayShade& shade : options.shades) {
        Canvas& canvas = layers.emplace_back(Style{shade.legend, shade.color});
        for (const Box& cell : shade.cells) canvas.merge(cell);
    }
    LevelPainter levels{frame.space.pixels_per_tile};
    ThingPainter things{frame.space.pixels_per_tile};
    const bool plan_only =
        options.min_tile_size > 0 && frame.space.pixels_per_tile < min_world_tile_size;
    for (const WorldLayout::Room& room : scene.rooms) {
        if (plan_only) break;
        levels.paint(*room.level, room.origin());
        if (room.things != nullptr) things.paint(*room.things, room.origin());
    }
    levels.finish(options.spawn ? std::optional{scene.start().level->spawn} : std::nullopt, layers);
    if (scene.is_world()) add_room_edges(scene, 1 / frame.space.pixels_per_tile, layers);
    things.finish(scene, layers);
    for (const OverlayPath& path : options.paths) {
        const Style style{.legend = path.legend,
                          .stroke = path.color,
                          .width = 2,
                          .dash = path.dashed ? 5.0 : 0.0,
                          .gap = 4};
        layers.emplace_back(style).line(path.points);
    }
    return layers;
}

/// The inner `svg` clips without needing an id, and within it coordinates are the level's own.
std::string draw_layers(const std::vector<Canvas>& layers, const Frame& frame) {
    const Vec2 size = frame.view.size();
    std::string text =
        "<svg" + attribute("x", frame.pixels.min.x) + attribute("y", frame.pixels.min.y) +
        attribute("width", frame.pixels.size().x) + attribute("height", frame.pixels.size().y) +
        " viewBox=\"" + rounded(frame.view.min.x) + ' ' + rounded(-frame.view.max.y) + ' ' +
        rounded(size.x) + ' ' + rounded(size.y) +
        "\">\n<g transform=\"scale(1 -1)\" stroke-linejoin=\"round\">\n";
    for (const Canvas& canvas : layers) text += canvas.element(frame.space.pixels_per_tile);
    return text + "</g>\n</svg>\n";
}

std::string draw_axes(Vec2 size, const Frame& frame) {
    const double stride = grid_stride(frame, major_grid_spacing);
    std::string text = "<g font-size=\"10\" fill=\"#6b7390\">\n";
    for (double x = 0; x <= size.x; x += stride) {
        text += text_at({frame.space.to_pixels({x, 0}).x, frame.pixels.max.y + 11},
                        R"(text-anchor="middle")", rounded(x));
    }
    for (double y = 0; y <= size.y; y += stride) {
        text += text_at({frame.pixels.min.x - 3, frame.space.to_pixels({0, y}).y + 3.5},
                        R"(text-anchor="end")", rounded(y));
    }
    return text + "</g>\n";
}

/// A high estimate of the width in pixels, since the viewer chooses the font.
double text_width(std::string_view text, double font_size) {
    double ems = 0;
    for (const char letter : text) ems += static_cast<unsigned char>(letter) < 0x80 ? 0.62 : 0.35;
    return ems * font_size;
}

/// The pixels of a line of text, from the middle of its baseline.
Box letters_at(Vec2 at, Vec2 size) {
    return Box::standing_at(at - Vec2{0, 0.85 * size.y}, size);
}

/// Keeps labels on the page and off each other.
class Labels {
public:
    explicit Labels(double page_width) : page_width_{page_width} {}

    /// Puts a label just above the pixel `at`. Unless it is `required`, it is left out if it would
    /// overlap another or repeat one nearby.
    std::string place(Vec2 at, const std::string& label, bool required) {
        if (label.empty() || (!required && placed_.size() >= max_labels)) return {};
        const Vec2 size{text_width(label, 11), 13};
        at = {std::max(std::min(at.x, page_width_ - size.x / 2), size.x / 2),
              at.y - (required ? 9 : 6)};
        const auto is_crowded = [&] {
            const Box box = letters_at(at, size);
            return std::any_of(placed_.begin(), placed_.end(), [&](const Placed& other) {
                return other.box.overlaps(box.grown(!required && other.label == label ? 48 : 0));
            });
        };
        for (int tries = required ? 3 : 0; tries > 0 && at.y > 2 * size.y && is_crowded(); --tries)
            at.y -= size.y;
        if (!required && is_crowded()) return {};
        placed_.push_back({letters_at(at, size), label});
        return text_at(at,
                       required ? R"(text-anchor="middle" font-weight="bold")"
                                : R"(text-anchor="middle" fill="#5d4484")",
                       label);
    }

    /// For pixels that something else is drawn on.
    void keep_off(const Box& box) { placed_.push_back({box, ""}); }

    /// Puts a short number inside its dot, and that as near to `at` as it can be without covering
    /// anything. It would rather stay within `home`.
    std::string place_badge(Vec2 at, const Box& home, const std::string& number, Color color) {
        constexpr double radius = 7;
        at = clear_spot(at, radius, home);
        placed_.push_back({Box{at, at}.grown(radius), number});
        return "<circle stroke-width=\"2\"" + attribute("r", radius) + attribute("cx", at.x) +
               attribute("cy", at.y) + paint("fill", color) + "/>\n" +
               text_at(at + Vec2{0, 3.2},
                       R"(text-anchor="middle" font-size="9" font-weight="bold" fill="#fff" )"
                       R"(stroke="none")",
                       number);
    }

private:
    struct Placed {
        Box box;
        std::string label;
    };

    /// It is `at` if there is none nearby.
    Vec2 clear_spot(Vec2 at, double radius, const Box& home) const {
        constexpr int reach = 32;  // pixels
        std::vector<Box> taken;
        for (const Placed& other : placed_) {
            if (other.box.grown(radius + reach).contains(at))
                taken.push_back(other.box.grown(radius));
        }
        Vec2 best = at;
        double least = std::numeric_limits<double>::max();
        for (int y = -reach; y <= reach; ++y) {
            for (int x = -reach; x <= reach; ++x) {
                const Vec2 spot = at + Vec2{1.0 * x, 1.0 * y};
                const double cost = length(spot - at) + (home.contains(spot) ? 0 : reach);
                const auto covers = [&](const Box& box) { return box.contains(spot); };
                if (cost >= least || std::any_of(taken.begin(), taken.end(), covers)) continue;
                least = cost;
                best = spot;
            }
        }
        return best;
    }

    double page_width_;
    std::vector<Placed> placed_;
};

bool is_badge(const OverlayMark& mark) {
    return !mark.label.empty() && mark.label.size() <= 2 &&
           mark.label.find_first_not_of("0123456789") == std::string::npos;
}

/// The pixels of the room that has `place`, or else of the whole picture.
Box home_of(Vec2 place, const Scene& scene, const Frame& frame) {
    for (const WorldLayout::Room& room : scene.rooms) {
        if (!room.bounds.contains(place)) continue;
        return {frame.space.to_pixels({room.bounds.min.x, room.bounds.max.y}),
                frame.space.to_pixels({room.bounds.max.x, room.bounds.min.y})};
    }
    return frame.pixels;
}

/// Each in its room's top left corner, made smaller if it would not fit.
std::string draw_room_names(const Scene& scene, const Frame& frame, Labels& labels) {
    constexpr double inset = 3;  // pixels
    std::string text =
        "<g font-weight=\"bold\" stroke=\"#fff\" stroke-width=\"3\" "
        "stroke-linejoin=\"round\" paint-order=\"stroke\">\n";
    for (const WorldLayout::Room& room : scene.rooms) {
        const std::string name = printable(room.name, 64);
        const double width = room.bounds.size().x * frame.space.pixels_per_tile - 2 * inset;
        const double size = std::clamp(width / std::max(text_width(name, 1.1), 1.0), 6.0, 12.0);
        const Vec2 corner = frame.space.to_pixels({room.bounds.min.x, room.bounds.max.y});
        const Vec2 start = corner + Vec2{inset, inset};
        labels.keep_off({start, start + Vec2{text_width(name, 1.1 * size), size}});
        text += text_at(start + Vec2{0, size * 0.8}, "font-size=\"" + rounded(size, 2) + '"', name);
    }
    return text + "</g>\n";
}

std::string draw_labels(const Scene& scene, const LevelSvgOptions& options, const Frame& frame,
                        Labels& labels) {
    std::string text =
        "<g font-size=\"11\" stroke=\"#fff\" stroke-width=\"3\" "
        "stroke-linejoin=\"round\" paint-order=\"stroke\">\n";
    // A mark that is out of view, such as the end of a fall, is clamped to the edge.
    const auto pixel_of = [&](const OverlayMark& mark) {
        return frame.space.to_pixels(
            {std::clamp(mark.place.x, frame.view.min.x, frame.view.max.x),
             std::clamp(mark.place.y, frame.view.min.y, frame.view.max.y)});
    };
    for (const OverlayMark& mark : options.marks) {
        const Vec2 at = pixel_of(mark);
        if (!is_badge(mark)) labels.keep_off(Box{at, at}.grown(3));
    }
    for (const OverlayMark& mark : options.marks) {
        const Vec2 at = pixel_of(mark);
        if (is_badge(mark)) {
            text +=
                labels.place_badge(at, home_of(mark.place, scene, frame), mark.label, mark.color);
            continue;
        }
        text += "<circle r=\"4\"" + attribute("cx", at.x) + attribute("cy", at.y) +
                paint("fill", mark.color) + "/>\n" +
                labels.place(at, printable(mark.label, 80), true);
    }
    for (const WorldLayout::Room& room : scene.rooms) {
        // At this size they would hide the rooms.
        if (scene.is_world() && frame.space.pixels_per_tile < min_tile_size) break;
        for (const LevelObject& object : room.level->objects) {
            const Box box = object.shape.bounds().moved(room.origin());
            const Vec2 top{box.center().x, box.max.y};
            if (!frame.view.contains(top)) continue;
            text +=
                labels.place(frame.space.to_pixels(top),
                             printable(object.name.empty() ? object.kind : object.name, 32), false);
        }
    }
    return text + "</g>\n";
}

/// Rows of swatches from `cursor` on, which is left on the last row.
std::string draw_legend(const std::vector<Canvas>& layers, double page_width, Vec2& cursor) {
    std::string text;
    std::set<std::string_view> shown{""};
    for (const Canvas& canvas : layers) {
        const Style& style = canvas.style();
        if (canvas.empty() || !shown.insert(style.legend).second) continue;
        const std::string label = printable(style.legend, 48);
        const double width = 22 + text_width(label, 12);
        if (cursor.x + width > page_width - edge_margin) cursor = {axis_margin, cursor.y + 20};
        text += "<path" + style.attributes(1) + " d=\"M" + rounded(cursor.x) + ' ' +
                rounded(cursor.y) + (style.fill.a > 0 ? "m2 -10h12v12h-12z" : "m0 -4h16") +
                "\"/>\n" + text_at(cursor + Vec2{21, 0}, R"(font-size="12")", label);
        cursor.x += width + 14;
    }
    return text;
}

std::string draw_scene(const Scene& scene, const LevelSvgOptions& options) {
    const Frame frame = frame_of(scene, options);
    const std::vector<Canvas> layers = picture_layers(scene, options, frame);
    const double width = std::ceil(std::max(frame.pixels.max.x + edge_margin, min_page_width));

    Labels labels{width};
    std::string body = draw_layers(layers, frame);
    body += scene.is_world() ? draw_room_names(scene, frame, labels)
                             : draw_axes(scene.start().level->size, frame);
    body += draw_labels(scene, options, frame, labels);
    if (!options.title.empty()) {
        body += text_at({axis_margin, 26}, R"(font-size="15" font-weight="bold")",
                        printable(options.title, static_cast<std::size_t>(width / 11)));
    }
    Vec2 cursor{axis_margin, frame.pixels.max.y + (options.legend ? 38 : 4)};
    if (options.legend) body += draw_legend(layers, width, cursor);

    const double height = std::ceil(cursor.y + edge_margin);
    const std::string size = attribute("width", width) + attribute("height", height);
    return "<svg xmlns=\"http://www.w3.org/2000/svg\"" + size + " viewBox=\"0 0 " + rounded(width) +
           ' ' + rounded(height) + "\" font-family=\"sans-serif\" fill=\"#22283f\">\n<rect" + size +
           " fill=\"#fff\"/>\n" + body + "</svg>\n";
}

}  // namespace
}  // namespace svg

std::string to_svg(const Level& level, const LevelSvgOptions& options) {
    const WorldLayout::Room room{
        .bounds = {{}, level.size}, .level = &level, .things = options.things};
    std::vector<WorldLayout::Passage> portals;
    if (options.things != nullptr) {
        for (const Portal& portal : options.things->portals) {
            if (portal.room.empty())
                portals.push_back({.entrance = portal.bounds, .exit = portal.to});
        }
    }
    return svg::draw_scene({{&room, 1}, portals}, options);
}

std::string to_svg(const WorldLayout& world, const LevelSvgOptions& options) {
    return svg::draw_scene({world.rooms(), world.portals(), world.start()}, options);
}

}  // namespace hangtime
