// A world of the host's own collision data.
#include <hangtime/world/queries.hpp>

#include "c/objects.hpp"

namespace hangtime::c {
namespace {

/// Where `ht_offer_shape` sends a piece.
struct PieceSink {
    void (*accept)(void* visitor, const Piece& piece);
    void* visitor;
};

WorldObject& changeable(ht_world* handle) {
    auto& world = get<WorldObject>(handle);
    Callback::refuse_inside();
    return world;
}

Tile tile_of(std::int32_t tile) {
    return static_cast<Tile>(within(tile, {HT_TILE_EMPTY, HT_TILE_GOAL}, "the tile"));
}

void read_pieces(std::vector<Piece>& pieces, const ht_shape* shapes, std::int32_t count) {
    pieces.clear();
    take_each(shapes, count, "shape", [&](const ht_shape& shape) { pieces.emplace_back(shape); });
}

}  // namespace

SensorKind sensor_of(ht_shape_kind kind) {
    switch (kind) {
        case HT_SHAPE_LADDER: return SensorKind::ladder;
        case HT_SHAPE_HAZARD: return SensorKind::hazard;
        case HT_SHAPE_GOAL: return SensorKind::goal;
        case HT_SHAPE_SENSOR: return SensorKind::custom;
        default: return SensorKind::none;
    }
}

std::optional<Sensor> sensed(const World& world, const Character& hero, SensorKind kind) {
    for (const Sensor& sensor : sensors_in(world, hero.body.bounds(), hero.body.mask)) {
        if (sensor.kind == kind) return sensor;
    }
    return std::nullopt;
}

Piece::Piece(const ht_shape& shape)
    : kind{static_cast<ht_shape_kind>(within(shape.kind, {0, HT_SHAPE_SENSOR}, "shape.kind"))},
      surface{.a = vec2_of(shape.a, any_place, "shape.a"),
              .b = vec2_of(shape.b, any_place, "shape.b"),
              .id = shape.id,
              .layers = shape.layers != 0 ? shape.layers : 1,
              .one_way = kind == HT_SHAPE_ONE_WAY_BOX || kind == HT_SHAPE_ONE_WAY_LINE,
              .material = {shape.grip != 0 ? within(shape.grip, {0, 100}, "shape.grip") : 1,
                           within(shape.bounce, any_fraction, "shape.bounce"),
                           within(shape.conveyor, any_speed, "shape.conveyor")},
              .motion = {vec2_of(shape.velocity, any_speed, "shape.velocity")}} {
    const SensorKind sensor = sensor_of(kind);
    if (surface.id == 0 && sensor != SensorKind::none)
        surface.id = TileMap::first_sensor_id + static_cast<std::uint32_t>(sensor);
    require(surface.id != 0 || !surface.motion.moving(), "a shape that moves needs an id, not 0");
}

void Piece::gather(SurfaceList& surfaces) const {
    if (kind == HT_SHAPE_BOX || kind == HT_SHAPE_ONE_WAY_BOX)
        surfaces.add_box(surface.bounds(), surface);
    else if (kind == HT_SHAPE_LINE || kind == HT_SHAPE_ONE_WAY_LINE)
        surfaces.add(surface);
}

bool Piece::solid_at(Vec2 point, Layers mask) const {
    return kind == HT_SHAPE_BOX && (surface.layers & mask) != 0 && surface.bounds().contains(point);
}

void Piece::sense(const Box& area, Layers mask, SensorList& sensors) const {
    const SensorKind sensor = sensor_of(kind);
    const Box bounds = surface.bounds();
    if (sensor != SensorKind::none && (surface.layers & mask) != 0 && bounds.overlaps(area))
        sensors.push({surface.id, sensor, bounds});
}

template <class Visit>
void WholeWorld::each_piece(const Box& area, Visit visit) const {
    world_.fixed_index.each(area, [&](std::uint32_t index) { visit(world_.fixed[index]); });
    for (const Piece& piece : world_.moving) visit(piece);
    if (world_.gather == nullptr) return;
    PieceSink sink{
        [](void* visitor, const Piece& piece) { (*static_cast<Visit*>(visitor))(piece); }, &visit};
    const Callback callback{Callback::Type::gather, &sink};
    const ht_box asked = to_c(area);
    callback.check(world_.gather(world_.user, data_, &asked));
}

void WholeWorld::gather(const Box& area, SurfaceList& surfaces) const {
    world_.tiles.gather(area, surfaces);
    each_piece(area, [&](const Piece& piece) { piece.gather(surfaces); });
}

bool WholeWorld::solid_at(Vec2 point, Layers mask) const {
    bool solid = world_.tiles.solid_at(point, mask);
    each_piece({point, point},
               [&](const Piece& piece) { solid = solid || piece.solid_at(point, mask); });
    return solid;
}

bool WholeWorld::only_tiles_in(const Box& area) const {
    return world_.gather == nullptr && world_.moving.empty() && !world_.fixed_index.may_touch(area);
}

bool WholeWorld::surely_empty(const Box& area) const {
    return only_tiles_in(area) && world_.tiles.surely_empty(area);
}

const Surface* WholeWorld::level_floor(const Box& area) const {
    return only_tiles_in(area) ? world_.tiles.level_floor(area) : nullptr;
}

void WholeWorld::sense(const Box& area, Layers mask, SensorList& sensors) const {
    world_.tiles.sense(area, mask, sensors);
    each_piece(area, [&](const Piece& piece) { piece.sense(area, mask, sensors); });
}

extern "C" {

HT_API ht_world* ht_world_create() {
    return guarded(__func__, [] { return publish(std::make_shared<WorldObject>()); });
}

HT_API std::int32_t ht_world_set_rows(ht_world* world, const char* rows) {
    return guarded(__func__, [&] {
        WorldObject& object = changeable(world);
        const std::string text = unwrap(decode_text(text_of(rows, "rows")));
        std::vector<std::string_view> lines;
        for (std::size_t start = 0; start < text.size(); start += lines.back().size() + 1)
            lines.push_back(std::string_view{text}.substr(start, text.find('\n', start) - start));
        object.tiles = unwrap(TileMap::from_rows(lines));
    });
}

HT_API std::int32_t ht_world_set_tiles(ht_world* world, std::int32_t width, std::int32_t height,
                                       const std::uint8_t* tiles) {
    return guarded(__func__, [&] {
        WorldObject& object = changeable(world);
        const std::size_t count = count_of(width, "width", TileMap::max_side) *
                                  count_of(height, "height", TileMap::max_side);
        within(count, {0, TileMap::max_cells}, "width * height");
        std::vector<Tile> cells(count);
        if (tiles != nullptr) std::transform(tiles, tiles + count, cells.begin(), tile_of);
        unwrap(object.tiles.assign(width, height, std::move(cells)));
    });
}

HT_API std::int32_t ht_world_set_tile(ht_world* world, std::int32_t x, std::int32_t y,
                                      std::int32_t tile) {
    return guarded(__func__, [&] {
        require(changeable(world).tiles.set(x, y, tile_of(tile)), "the cell is outside the map");
    });
}

HT_API std::int32_t ht_world_tile(ht_world* world, std::int32_t x, std::int32_t y) {
    return guarded(__func__, [&] { return get<WorldObject>(world).tiles.at(x, y); });
}

HT_API std::int32_t ht_world_set_shapes(ht_world* world, const ht_shape* shapes,
                                        std::int32_t count) {
    return guarded(__func__, [&] {
        WorldObject& object = changeable(world);
        std::vector<Piece> pieces;
        read_pieces(pieces, shapes, count);
        std::vector<Box> bounds;
        for (const Piece& piece : pieces) {
            require(!piece.surface.motion.moving(), "a fixed shape has no velocity");
            bounds.push_back(piece.surface.bounds());
        }
        object.fixed_index = BoxIndex{bounds};
        object.fixed = std::move(pieces);
    });
}

HT_API std::int32_t ht_world_set_moving_shapes(ht_world* world, const ht_shape* shapes,
                                               std::int32_t count) {
    return guarded(__func__, [&] {
        WorldObject& object = changeable(world);
        read_pieces(object.spare, shapes, count);
        object.moving = object.spare;
    });
}

HT_API std::int32_t ht_world_set_gather(ht_world* world, ht_gather_fn gather, void* user) {
    return guarded(__func__, [&] {
        WorldObject& object = changeable(world);
        object.gather = gather;
        object.user = user;
    });
}

HT_API std::int32_t ht_offer_shape(const ht_shape* shape) {
    return guarded(__func__, [&] {
        const auto* sink = static_cast<PieceSink*>(Callback::context_of(Callback::Type::gather));
        sink->accept(sink->visitor, Piece{take(shape, "shape")});
    });
}

HT_API std::int32_t ht_world_cast(ht_world* world, const ht_box* box, double x, double y,
                                  ht_hit* hit) {
    return guarded(__func__, [&] {
        const WholeWorld whole{get<WorldObject>(world)};
        const Box from = box_of(box, "box");
        const Vec2 motion = vec2_of(x, y, any_place);
        const std::optional<Hit> found = from.min == from.max ? ray_cast(whole, from.min, motion)
                                                              : box_cast(whole, from, motion);
        const Hit shown = found.value_or(Hit{.fraction = 1});
        const Contact& contact = shown.contact;
        give(hit, {0, contact.id, shown.fraction, to_c(contact.point), to_c(contact.normal)},
             "hit");
        return found.has_value();
    });
}

}  // extern "C"

}  // namespace hangtime::c
