#include "analysis/progress/play_cache.hpp"

#include <algorithm>
#include <atomic>
#include <map>

#include "analysis/progress/altered_game.hpp"
#include "analysis/search/choices.hpp"

namespace hangtime::detail::progress {
namespace {

/// Tiles around a hero's path and strike, beyond which neither a tick nor a search's choice looks.
constexpr double sight_margin = 4;

void add_tiles(Digest& digest, const TileMap& tiles, const Box& within) {
    std::map<Tile, const TileType*> types;
    digest.add(tiles.width(), tiles.height());
    const auto first = [](double edge) { return static_cast<int>(std::max(edge, 0.0)); };
    for (int y = first(within.min.y); y < tiles.height() && y < within.max.y; ++y) {
        for (int x = first(within.min.x); x < tiles.width() && x < within.max.x; ++x) {
            const Tile tile = tiles.at(x, y);
            digest.add(tile);
            types.try_emplace(tile, &tiles.type(tile));
        }
    }
    for (const auto& [tile, type] : types) digest.add(*type);
}

/// All of a room but its tiles, art and scenery.
Digest::Value digest_of_parts(const Adventure& game, std::size_t room) {
    const Stage& stage = *game.stage_in(room);
    const Level& level = stage.level();
    Digest digest;
    digest.add(level.shapes.shapes(), level.shapes.areas(), level.springs, level.zones, level.size,
               level.spawn, level.checkpoints, stage.locked_at_start());
    digest.add(level.platforms.size(), level.pickups.size());
    for (const Platform& platform : level.platforms) digest.add(platform.shape(), platform.path());
    for (const Pickup& pickup : level.pickups) digest.add(pickup.bounds);

    Things things = *game.things_in(room);
    things.warnings.clear();
    const RoomSettings settings =
        read_room_settings(*game.atlas().level(room).value(), read_room_settings(*game.source()));
    return digest.add(things, settings.persist, settings.respawn_at_entrance).value();
}

/// A room that runs has its neighbours' edges, ropes and platforms in view.
std::vector<Digest::Value> digests_of_rooms(const Adventure& game) {
    const Atlas& atlas = game.atlas();
    std::vector<Digest::Value> parts;
    for (std::size_t room = 0; room < atlas.rooms().size(); ++room)
        parts.push_back(digest_of_parts(game, room));
    std::vector<Digest::Value> digests;
    for (std::size_t room = 0; room < parts.size(); ++room) {
        const TileMap& own = game.stage_in(room)->level().tiles;
        Digest digest;
        add_tiles(digest.add(parts[room]), own, {{}, {1.0 * own.width(), 1.0 * own.height()}});
        const Box view = Box{{}, atlas.rooms()[room].size}.grown(sight_margin);
        for (const std::uint32_t other : atlas.neighbours(room)) {
            add_tiles(digest.add(parts[other]), game.stage_in(other)->level().tiles,
                      view.moved(-atlas.offset(room, other)));
        }
        digests.push_back(digest.value());
    }
    return digests;
}

/// Null for any other game.
const Adventure* stock_world(const AnyGame& game) {
    const Adventure* stock = game.facts().adventure;
    return is_stock(game) && stock != nullptr && stock->atlas().rooms().size() > 1 ? stock
                                                                                   : nullptr;
}

/// `area` counts from that room.
bool has_moving_platform(const Adventure& game, std::size_t room, const Box& area) {
    const auto has_one = [&](std::size_t other) {
        const Stage* stage = game.stage_in(other);
        const auto comes_by = [&](const Platform& platform) {
            return (platform.period() > 0 || platform.path().spin != 0) &&
                   platform.reach().moved(game.atlas().offset(room, other)).touches(area);
        };
        return stage != nullptr && std::any_of(stage->level().platforms.begin(),
                                               stage->level().platforms.end(), comes_by);
    };
    const Atlas::RoomList others = game.atlas().rooms_near(room, area);
    return others.dropped() > 0 || has_one(room) ||
           std::any_of(others.begin(), others.end(), has_one);
}

/// Sets its clocks to 0, and drops what is too long ago to count.
void forget_past(Character& hero, const Rules& rules) {
    const Tuning& all = rules.tuning();
    const Ticks memory =
        rules.ticks(std::max({all.jump.buffer_time, all.wall.buffer_time, all.wall.coyote_time,
                              all.dash.buffer_time, all.strike.buffer_time}));
    const InputBuffer old = std::exchange(hero.presses, {});
    search::for_each_button(old.unused, [&](Button button) {
        const auto index = static_cast<std::size_t>(button);
        if (!old.has(button, memory)) return;
        hero.presses.unused.set(button);
        hero.presses.pressed_at[index] = old.pressed_at[index] - old.now;
    });
    hero.invulnerable_until = std::max(hero.invulnerable_until - old.now, 0);
    hero.tick = 0;
    if (!hero.wall.coyote.open(memory)) hero.wall = {};
}

}  // namespace

void forget_past(const AnyGame& game, AnyState& state, const Box& area) {
    const Adventure* stock = stock_world(game);
    // A game's own move may keep a time.
    if (stock == nullptr || !game.rules().tuning().moves.empty()) return;
    AdventureState& now = *static_cast<AdventureState*>(state.get());
    forget_past(now.hero(), game.rules());
    if (!has_moving_platform(*stock, now.room, area.moved(-room_origin(game, now.room))))
        now.stage.tick = 0;
    now.stage.taken = {};
    now.taken.clear();
    for (RoomState& other : now.awake) other.taken = {};
}

/// The rooms that the work on one question has met. Any thread may add to it.
class PlayCache::Trail {
public:
    explicit Trail(Atlas atlas) : atlas_{std::move(atlas)}, seen_(atlas_.rooms().size()) {}

    void clear() { std::fill(seen_.begin(), seen_.end(), false); }
    /// Threads that only read a mark do not slow one another.
    void see(std::size_t room) {
        if (!seen_[room]) seen_[room] = true;
    }
    void see_all() { std::fill(seen_.begin(), seen_.end(), true); }

    void follow(const AdventureState& state, const Rules& rules) {
        see(state.room);
        for (const RoomState& other : state.awake) see(other.room);
        // Across a gap or a thin room, the hero may meet one that is no neighbour.
        const Body& body = state.hero().body;
        const Vec2 stride = body.total_velocity() * rules.tick_seconds();
        const Box sight = body.bounds().grown(sight_margin + rules.tuning().strike.reach +
                                              std::abs(stride.x) + std::abs(stride.y));
        if (Box{{}, atlas_.rooms()[state.room].size}.contains(sight)) return;
        const Atlas::RoomList near = atlas_.rooms_near(state.room, sight);
        for (const std::uint32_t room : near) see(room);
        if (near.dropped() > 0) see_all();
    }

    RoomList rooms() const {
        RoomList rooms;
        for (std::uint32_t room = 0; room < seen_.size(); ++room) {
            if (seen_[room]) rooms.push_back(room);
        }
        return rooms;
    }

private:
    Atlas atlas_;
    std::vector<std::atomic<bool>> seen_;
};

PlayCache::PlayCache(const AnyGame& game, CheckCache cache, SearchOptions options)
    : cache_{std::move(cache)}, options_{std::move(options)} {
    const Adventure* stock = stock_world(game);
    if (!(cache_.load || cache_.store) || stock == nullptr) return;
    Result<WorldLayout> layout = WorldLayout::of(game);
    if (!layout) return;
    const search::Site site{game, std::move(layout).value(), nullptr};
    Digest world;
    world.add(stock->atlas().start(), site.extent, search::highest_spring(site.world));
    for (const RoomInfo& info : stock->atlas().rooms())
        world.add(info.name, info.id, info.position, info.size, info.plane);
    rooms_ = digests_of_rooms(*stock);
    world_ = world.value();
    trail_ = std::make_shared<Trail>(stock->atlas());
}

AnyGame PlayCache::watched(const AnyGame& game) const {
    if (!trail_) return game;
    return altered(game, [trail = trail_, game](void* state, Events& /*events*/) {
        trail->follow(*static_cast<const AdventureState*>(state), game.rules());
    });
}

search::Scope PlayCache::watched(search::Scope scope, search::Effort effort) const {
    if (!trail_) return scope;
    // Its closer looks are decided by what the whole world holds.
    if (effort == search::Effort::verdict) trail_->see_all();
    scope.reads_room = [trail = trail_](std::size_t room) { trail->see(room); };
    return scope;
}

void PlayCache::open(const AnyGame& game, const AnyState& start, Digest more) {
    more.add_rules(game.rules()).add(world_, game.table().values(start.get()));
    key_ = cache_key(cache_, options_, more);
    const AdventureState& state = *game->adventure_state(start.get());
    trail_->clear();
    trail_->follow(state, game.rules());
    for (const RoomState& kept : state.kept) trail_->see(kept.room);
}

PlayCache::RoomList PlayCache::rooms_seen() const {
    return trail_->rooms();
}

Digest::Value PlayCache::digest_of(const RoomList& rooms) const {
    Digest digest;
    for (const std::uint32_t room : rooms) {
        if (room < rooms_.size()) digest.add(room, rooms_[room]);
    }
    return digest.value();
}

}  // namespace hangtime::detail::progress
