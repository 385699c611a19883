#include "analysis/progress/play_cache.hpp"

#include <algorithm>
#include <atomic>
#include <map>

#include "analysis/progress/altered_game.hpp"

namespace hangtime::detail::progress {
namespace {

/// Tiles around a hero's path and strike, beyond which neither a tick nor a search's choice looks.
constexpr double sight_margin = 4;

void add_tile_map(Digest& digest, const TileMap& tiles) {
    std::map<Tile, const TileType*> types;
    digest.add(tiles.width(), tiles.height());
    for (int y = 0; y < tiles.height(); ++y) {
        for (int x = 0; x < tiles.width(); ++x) {
            const Tile tile = tiles.at(x, y);
            digest.add(tile);
            types.try_emplace(tile, &tiles.type(tile));
        }
    }
    for (const auto& [tile, type] : types) digest.add(*type);
}

/// Art and scenery are left out.
Digest::Value digest_of_room(const Adventure& game, std::size_t room) {
    const Stage& stage = *game.stage_in(room);
    const Level& level = stage.level();
    Digest digest;
    add_tile_map(digest, level.tiles);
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

}  // namespace

/// The rooms that the work on one question has met. Any thread may add to it.
class PlayCache::Trail {
public:
    explicit Trail(Atlas atlas) : atlas_{std::move(atlas)}, marks_(atlas_.rooms().size()) {}

    void clear() {
        for (Marks& marks : marks_) marks.run = marks.seen = false;
    }
    void see(std::size_t room) { set(marks_[room].seen); }
    void see_all() {
        for (Marks& marks : marks_) marks.seen = true;
    }

    void follow(const AdventureState& state, const Rules& rules) {
        set(marks_[state.room].run);
        for (const RoomState& other : state.awake) set(marks_[other.room].run);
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

    /// A room that runs has its neighbours' edges, ropes and platforms in view.
    RoomList rooms() {
        for (std::size_t room = 0; room < marks_.size(); ++room) {
            if (!marks_[room].run) continue;
            see(room);
            for (const std::uint32_t other : atlas_.neighbours(room)) see(other);
        }
        RoomList seen;
        for (std::uint32_t room = 0; room < marks_.size(); ++room) {
            if (marks_[room].seen) seen.push_back(room);
        }
        return seen;
    }

private:
    struct Marks {
        std::atomic<bool> run = false;  ///< It was the current room, or awake.
        std::atomic<bool> seen = false;
    };

    /// Threads that only read a mark do not slow one another.
    static void set(std::atomic<bool>& mark) {
        if (!mark) mark = true;
    }

    Atlas atlas_;
    std::vector<Marks> marks_;
};

PlayCache::PlayCache(const AnyGame& game, RoomMapCache cache, SearchOptions options)
    : cache_{std::move(cache)}, options_{std::move(options)} {
    const Adventure* stock = game.facts().adventure;
    if (!(cache_.load || cache_.store) || !is_stock(game) || stock == nullptr ||
        stock->atlas().rooms().size() < 2)
        return;
    Result<WorldLayout> layout = WorldLayout::of(game);
    if (!layout) return;
    const search::Site site{game, std::move(layout).value(), nullptr};
    Digest world;
    world.add(stock->atlas().start(), site.extent, search::highest_spring(site.world));
    for (const RoomInfo& info : stock->atlas().rooms()) {
        world.add(info.name, info.id, info.position, info.size, info.plane);
        rooms_.push_back(digest_of_room(*stock, rooms_.size()));
    }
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
