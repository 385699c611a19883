#include "analysis/level_plates.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <hangtime/base/math.hpp>

namespace hangtime::svg {
namespace {

constexpr Ink tinted(std::string_view legend, std::uint32_t rgb, double opacity) {
    return {legend, Color::from_hex(rgb, opacity), Color::from_hex(rgb)};
}

constexpr Ink stroked(std::string_view legend, std::uint32_t rgb, double width, double dash = 0) {
    return {.legend = legend,
            .stroke = Color::from_hex(rgb),
            .width = width,
            .dash = dash,
            .gap = dash * 0.75};
}

class LevelPainter {
public:
    explicit LevelPainter(double pixels_per_tile) : pixel_{1 / pixels_per_tile} {}

    std::vector<Plate> paint(const Level& level) && {
        add_tiles(level.tiles);
        for (const Shape& shape : level.shapes.shapes()) add(pieces_of(shape), {});
        for (const SensorArea& area : level.shapes.areas()) add_area(area);
        for (const Box& box : ladder_.merged_boxes()) add_rungs(box);
        for (const Zone& zone : level.zones) add_outline(zone_, zone.shape);
        for (const LevelObject& object : level.objects)
            add_outline(object.name.empty() && object.kind.empty() ? unnamed_ : object_,
                        object.shape);
        for (const Platform& platform : level.platforms) add_platform(platform);
        for (const Springboard& spring : level.springs) add_spring(spring);
        for (const Box& room : level.camera_rooms) room_.outline(room);
        for (const Box& box : level.checkpoints) add_outline(checkpoint_, Shape::box(box));
        for (const Pickup& pickup : level.pickups)
            pickup_.diamond(pickup.bounds.center(), std::max(0.3, 4 * pixel_));
        spawn_.outline(Box::standing_at(level.spawn, Vec2{0.75, 1} * std::max(1.0, 8 * pixel_)));

        std::vector<Plate> plates;
        for (Plate* plate :
             {&unnamed_, &zone_,         &sensor_,     &solid_,  &wall_,   &ladder_, &rails_,
              &rungs_,   &one_way_body_, &one_way_,    &hazard_, &object_, &track_,  &platform_,
              &spring_,  &launch_,       &checkpoint_, &pickup_, &goal_,   &room_,   &spawn_}) {
            if (!plate->empty()) plates.push_back(std::move(*plate));
        }
        return plates;
    }

private:
    /// Part of a shape or a tile, worked out once however often it is placed.
    struct Piece {
        Plate* plate;
        std::vector<Vec2> points;
        bool closed;
        std::optional<Box> box = as_box(points, closed);
    };

    std::vector<Piece> pieces_of(const Shape& shape) {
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
            pieces.push_back({&plate_of(type.sensor), Shape::box(type.sensor_area).points, true});
        return pieces;
    }

    Plate& plate_of(SensorKind kind) {
        switch (kind) {
            case SensorKind::hazard: return hazard_;
            case SensorKind::ladder: return ladder_;
            case SensorKind::goal: return goal_;
            default: return sensor_;
        }
    }

    static void add(const std::vector<Piece>& pieces, Vec2 offset, const Plate* except = nullptr) {
        for (const Piece& piece : pieces) {
            if (piece.plate == except) continue;
            if (piece.box)
                piece.plate->merge(piece.box->moved(offset));
            else if (piece.closed)
                piece.plate->polygon(piece.points, offset);
            else
                piece.plate->line(piece.points, offset);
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
        Plate& plate = plate_of(area.kind);
        const std::optional<Box> box = as_box(area.shape.points, area.shape.closed);
        if (box && area.shape.points.size() == 4 && box->size() != Vec2{})
            plate.merge(*box);
        else
            add_outline(plate, area.shape);
    }

    /// A shape of no size gets a mark that can be seen.
    void add_outline(Plate& plate, const Shape& shape, Vec2 offset = {}) const {
        if (shape.bounds().size() == Vec2{})
            plate.diamond(shape.bounds().min + offset, 4 * pixel_);
        else if (shape.closed)
            plate.polygon(shape.points, offset);
        else
            plate.line(shape.points, offset);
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
        const PlatformPath& path = platform.path();
        if (path.speed <= 0 || path.offset == Vec2{}) return;
        const Vec2 middle = platform.shape().bounds().center();
        track_.line(middle, middle + path.offset);
        add_outline(track_, platform.shape(), path.offset);
    }

    void add_spring(const Springboard& spring) {
        add_outline(spring_, Shape::box(spring.bounds));
        const Vec2 top{spring.bounds.center().x, spring.bounds.max.y};
        const Vec2 apex = top + Vec2{0, spring.height};
        launch_.line(top, apex);
        launch_.line(
            std::array<Vec2, 3>{{{-4 * pixel_, -5 * pixel_}, {}, {4 * pixel_, -5 * pixel_}}}, apex);
    }

    double pixel_;  ///< In tiles.
    Plate solid_{{"solid", Color::from_hex(0x3d4666)}};
    Plate wall_{stroked("solid line", 0x3d4666, 2.5)};
    Plate one_way_{stroked("one-way", 0x1f9bb0, 3)};
    Plate one_way_body_{{"", Color::from_hex(0x1f9bb0, 0.18)}};
    Plate ladder_{{"ladder", Color::from_hex(0xb9853b, 0.3)}};
    Plate rails_{stroked("", 0x9a6a26, 0.09 / pixel_)};
    Plate rungs_{{.stroke = Color::from_hex(0x9a6a26),
                  .width = 0.6 / pixel_,
                  .dash = 0.08 / pixel_,
                  .gap = 0.25 / pixel_}};
    Plate hazard_{tinted("hazard", 0xe03a4e, 0.6)};
    Plate goal_{tinted("goal", 0x1fa455, 0.65)};
    Plate sensor_{tinted("sensor", 0x8b93a7, 0.15)};
    Plate zone_{tinted("zone", 0x7cb8ee, 0.18)};
    Plate object_{tinted("object", 0xa58bc4, 0.08)};
    Plate unnamed_{stroked("unnamed object", 0xd3c7e4, 1)};  ///< Mostly decoration, so kept faint.
    Plate platform_{tinted("moving platform", 0x7550d8, 0.85)};
    Plate track_{stroked("track", 0x7550d8, 1.25, 4)};
    Plate spring_{tinted("spring", 0xdb4fb0, 0.7)};
    Plate launch_{stroked("", 0xdb4fb0, 1.25)};
    Plate checkpoint_{tinted("checkpoint", 0x2f7be5, 0.35)};
    Plate pickup_{{"pickup", Color::from_hex(0xffcf33), Color::from_hex(0xa87b00)}};
    Plate room_{stroked("camera room", 0x8a9a3c, 1.5, 8)};
    Plate spawn_{{"spawn", Color::from_hex(0xff8a3d), Color::from_hex(0x8f3a08), 1.5}};
};

}  // namespace

std::vector<Plate> plates_of(const Level& level, double pixels_per_tile) {
    return LevelPainter{pixels_per_tile}.paint(level);
}

}  // namespace hangtime::svg
