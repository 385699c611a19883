#include "analysis/progress/dead_ends.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <optional>
#include <unordered_set>
#include <utility>

#include "analysis/progress/altered_game.hpp"
#include "analysis/search/keys.hpp"

namespace hangtime::detail::progress {
namespace {

/// Past `respawn.delay`. A hero that is still dead then has met the game's end.
constexpr double game_over_seconds = 10;

/// A game that puts its hero back within the tick of a death plays on, as if it had not died.
AnyGame with_instant_respawns(const AnyGame& game) {
    if (is_stock(game)) return game;
    return altered(game, [game](void* state, Events& events) {
        if (events.has(Event::die) && !game->lost(state)) events = {};
    });
}

bool has_blocks_that_never_return(const WorldLayout& world) {
    return std::any_of(world.rooms().begin(), world.rooms().end(), [](const auto& room) {
        return room.things != nullptr &&
               std::any_of(room.things->crumbles.begin(), room.things->crumbles.end(),
                           [](const Crumble& block) { return block.returns <= 0; });
    });
}

}  // namespace

/// Names footholds alike in every map of one game.
class Footings {
public:
    struct Footing {
        std::uint64_t tile = 0;
        std::uint64_t scene = 0;  ///< The tile, and how the things are laid out.
        std::uint64_t whole = 0;  ///< The tile, and the whole situation.
    };

    Footings(const AnyGame& game, const WorldLayout& world, const search::Scope& scope)
        : site_{game, world, nullptr},
          question_{.site = site_, .starts = {{game.start()}}, .scope = scope},
          keys_{question_, {{.pickups = !is_stock(game), .deaths = true}}} {
        for (std::size_t room = 0; room < world.rooms().size(); ++room) {
            PlayState there;
            Playhead{site_.game, question_.starts[0].state}.save(there);
            there.room = room;
            keys_.enter(there);
        }
    }

    static std::uint64_t tile_of(std::size_t room, const Body& body) {
        search::KeyHasher hasher;
        hasher.add(static_cast<std::int64_t>(room) * 4 + (body.flipped ? 2 : 0) +
                   (body.grounded ? 1 : 0));
        hasher.add(static_cast<std::int64_t>(std::floor(body.position.x)));
        hasher.add(body.position.y, 0.5);
        return hasher.value;
    }

    Footing of(const Playhead& at) const {
        search::Survey survey;
        keys_.survey(at, survey);
        search::KeyHasher whole{tile_of(at.room(), at.hero().body)};
        search::KeyHasher scene = whole;
        scene.join(survey.things.layout);
        whole.add(static_cast<std::int64_t>(survey.situation.whole));
        for (const double amount : survey.game.resources) whole.add(amount, 0.25);
        return {tile_of(at.room(), at.hero().body), scene.value, whole.value};
    }

private:
    search::Site site_;
    search::Question question_;
    search::Keys keys_;
};

/// The map's links clear most footholds. Each of the others gets a search of its own, which ends at
/// any foothold whose fate is known.
class DeadEndFinder {
public:
    DeadEndFinder(Work& work, const AnyGame& game, const WorldLayout& world)
        : work_{work},
          true_game_{game},
          game_{with_instant_respawns(game)},
          world_{world},
          states_left_{work.search.max_states} {}

    Task<SoftLocks> run(const Script& route);

private:
    using Footing = Footings::Footing;
    enum class Fate : std::uint8_t { free, stuck, joins_stuck, unknown };

    void add_starts(const Script& route);
    Task<> map_play(bool merges_gaps);
    void set_free(std::uint32_t foothold);
    Task<> decide(std::uint32_t foothold);
    Task<Fate> escape(const Start& from, Effort effort);
    Task<bool> can_end_game(const Start& from);

    Work& work_;
    const AnyGame& true_game_;
    AnyGame game_;
    const WorldLayout& world_;
    std::optional<Footings> footings_;  ///< Those of `map_`.
    std::size_t states_left_;           ///< For all the escapes together.

    std::vector<Start> starts_;
    std::vector<Script> lead_ins_;  ///< To each of `starts_`.
    PlayMap map_;
    std::vector<std::vector<std::uint32_t>> reverse_links_;
    std::vector<Footing> footing_of_;
    std::vector<bool> free_;

    // By the parts of a `Footing`.
    std::unordered_set<std::uint64_t> tiles_;
    std::unordered_set<std::uint64_t> free_footings_;
    std::unordered_set<std::uint64_t> stuck_footings_;
    std::unordered_set<std::uint64_t> stuck_scenes_;
    std::vector<Footing> last_escape_;  ///< All that it stood on, if it found no way.
    SoftLocks locks_;
};

/// Each landing of the route is a start, so that the map goes on past its tightest jumps.
void DeadEndFinder::add_starts(const Script& route) {
    Run run = Run::from_start(game_);
    starts_ = {run.now};
    lead_ins_ = {Script{}};
    bool grounded = true;
    for (const Hold& hold : route) {
        for (Ticks tick = 0; tick < hold.ticks; ++tick) {
            run.play(work_, game_, {{1, hold.controls}});
            const void* state = run.now.state.get();
            const bool was_grounded = std::exchange(grounded, game_->hero(state, 0).body.grounded);
            if (was_grounded || !grounded || game_->lost(state) || game_->won(state)) continue;
            starts_.push_back(run.now);
            lead_ins_.push_back(run.script);
        }
    }
}

void DeadEndFinder::set_free(std::uint32_t foothold) {
    for (std::vector open{foothold}; !open.empty();) {
        const std::uint32_t next = open.back();
        open.pop_back();
        if (free_[next]) continue;
        free_[next] = true;
        free_footings_.insert(footing_of_[next].whole);
        open.insert(open.end(), reverse_links_[next].begin(), reverse_links_[next].end());
    }
}

Task<> DeadEndFinder::map_play(bool merges_gaps) {
    search::Scope scope;
    scope.follow_deaths = scope.keeps_spent = true;
    scope.merges_gaps = merges_gaps;
    footings_.emplace(game_, world_, scope);
    map_ = PlayMap{};  // first, to free its memory
    search::Mapper mapper{game_, world_, starts_, scope, work_.search};
    map_ = co_await finish_map(work_, mapper);
}

Task<SoftLocks> DeadEndFinder::run(const Script& route) {
    add_starts(route);
    co_await map_play(false);
    work_.note(map_.stopped_by);
    locks_.known = map_.stopped_by == SearchLimit::none;
    // A map that merges their patterns gets further. It can show a soft lock, but not rule one out.
    if (!locks_.known && !work_.cancelled() && has_blocks_that_never_return(world_))
        co_await map_play(true);

    footing_of_.resize(map_.footholds.size());
    const FootholdVisitor name = [&](std::uint32_t foothold, const Playhead& at) {
        footing_of_[foothold] = footings_->of(at);
        tiles_.insert(footing_of_[foothold].tile);
    };
    co_await visit_footholds(work_, game_, map_, starts_, name);
    reverse_links_ = map_.reverse_links();
    free_.resize(map_.footholds.size());
    for (std::uint32_t foothold = 0; foothold < map_.footholds.size(); ++foothold) {
        const std::vector<std::uint32_t>& exits = map_.footholds[foothold].exits;
        const bool wins = std::any_of(exits.begin(), exits.end(), [&](std::uint32_t exit) {
            return map_.exits[exit].kind == search::Exit::Kind::arrival;
        });
        if (wins || foothold < starts_.size()) set_free(foothold);
    }

    for (std::uint32_t foothold = 0; foothold < map_.footholds.size(); ++foothold) {
        if (free_[foothold] || stuck_footings_.contains(footing_of_[foothold].whole)) continue;
        if (states_left_ == 0 || locks_.found.size() == max_soft_locks || work_.cancelled()) {
            work_.note(SearchLimit::states);
            locks_.known = false;
            break;
        }
        co_await decide(foothold);
    }
    co_return std::move(locks_);
}

Task<> DeadEndFinder::decide(std::uint32_t foothold) {
    const PlayMap::Route way = map_.route_to(map_.footholds[foothold]);
    Run run = Run::from_start(true_game_);
    run.play(work_, true_game_, lead_ins_[way.start]);
    run.play(work_, true_game_, way.script);
    const Start from{game_.copy_of(run.now.state.get()), run.now.held};

    Fate fate = co_await escape(from, Effort::map);
    if (fate == Fate::stuck && stuck_scenes_.contains(footing_of_[foothold].scene))
        fate = Fate::joins_stuck;
    if (fate == Fate::stuck && !is_stock(game_)) {
        const bool ends = co_await can_end_game(from);
        if (ends) fate = Fate::free;
    }
    if (fate == Fate::stuck) fate = co_await escape(from, Effort::verdict);

    if (fate == Fate::free) {
        set_free(foothold);
    } else if (fate == Fate::unknown) {
        locks_.known = false;
    } else {
        for (const Footing& footing : last_escape_) {
            stuck_footings_.insert(footing.whole);
            stuck_scenes_.insert(footing.scene);
        }
        if (fate == Fate::stuck) locks_.found.push_back(soft_lock_at(true_game_, world_, run));
    }
}

Task<DeadEndFinder::Fate> DeadEndFinder::escape(const Start& from, Effort effort) {
    std::atomic<bool> escaped = false;
    std::atomic<bool> joins = false;
    search::Scope scope;
    scope.follow_deaths = true;
    scope.ends = [&](const AnyState& state) {
        const Body& body = game_->hero(state.get(), 0).body;
        if (!body.grounded || !tiles_.contains(Footings::tile_of(game_->room(state.get()), body)))
            return false;
        const std::uint64_t footing = footings_->of(Playhead{game_, state}).whole;
        const bool is_free = free_footings_.contains(footing);
        const bool is_stuck = stuck_footings_.contains(footing);
        if (is_free) escaped = true;
        if (is_stuck) joins = true;
        return is_free || is_stuck;
    };
    SearchOptions options = work_.search;
    options.max_states = states_left_;
    const std::vector<Start> starts(1, from);
    search::Mapper mapper{game_, world_, starts, scope, options, effort};
    const std::function<bool()> has_escaped = [&] { return escaped.load(); };
    const PlayMap map = co_await finish_map(work_, mapper, has_escaped);
    states_left_ -= std::min(states_left_, map.states);
    if (escaped || has_arrival(map)) co_return Fate::free;
    work_.note(map.stopped_by);
    if (map.stopped_by != SearchLimit::none) co_return Fate::unknown;

    last_escape_.clear();
    const FootholdVisitor note = [&](std::uint32_t /*foothold*/, const Playhead& at) {
        last_escape_.push_back(footings_->of(at));
    };
    co_await visit_footholds(work_, game_, map, starts, note);
    co_return joins ? Fate::joins_stuck : Fate::stuck;
}

/// Whether the hero can die for good, which is a way out too, as the player then starts again.
Task<bool> DeadEndFinder::can_end_game(const Start& from) {
    const std::vector<Start> starts(1, from);
    search::Mapper mapper{game_, world_, starts, search::Scope{}, work_.search};
    const PlayMap map = co_await finish_map(work_, mapper);
    const Rules& rules = game_.rules();
    const Script wait(1, Hold{rules.ticks(rules.tuning().respawn.delay + game_over_seconds)});
    co_return std::any_of(map.exits.begin(), map.exits.end(), [&](const search::Exit& exit) {
        Run dying{exit.state};
        bool revives = exit.kind != search::Exit::Kind::death;
        dying.play(work_, game_, wait,
                   [&](const Playhead& at) { revives = revives || !at.dead(); });
        return !revives;
    });
}

SoftLock soft_lock_at(const AnyGame& game, const WorldLayout& world, const Run& run) {
    const std::size_t room = game->room(run.now.state.get());
    return {room, world.rooms()[room].origin() + game->hero(run.now.state.get(), 0).body.feet(),
            run.script};
}

Task<SoftLocks> find_dead_ends(Work& work, const AnyGame& game, const WorldLayout& world,
                               const Script& route) {
    DeadEndFinder finder{work, game, world};
    co_return co_await finder.run(route);
}

}  // namespace hangtime::detail::progress
