#include "analysis/search/search.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "analysis/search/explorer.hpp"
#include "analysis/search/terrain.hpp"
#include "analysis/search/traps.hpp"

namespace hangtime {
namespace detail::search {
namespace {

constexpr std::size_t all_ticks = std::numeric_limits<std::size_t>::max();

/// The first pass does without these. They multiply the states, and most routes need none.
constexpr Moves extra_moves{Move::air_jump, Move::fast_fall, Move::wall_jump, Move::climb,
                            Move::crouch,   Move::dash,      Move::strike};

/// A level whose coarse map has no more states gets a fine one too.
constexpr double small_map_states = 1000;
/// Of the first budget for refining, in each closer look.
constexpr double closer_refining = 0.25;

/// A body that gathers speed slowly carries it from jump to jump, so its best routes are longer
/// chains, and harder to hit on. Returns the factor by which it gets more fine work.
double inertia_of(const RunParams& run) {
    constexpr double quick_seconds = 0.2;
    return run.max_speed > quick_seconds * run.acceleration
               ? std::min(run.max_speed / (quick_seconds * run.acceleration), 4.0)
               : 1;
}

/// Whether the game reads the tick while the hero stands idle. It may do so on one tick only.
bool acts_on_a_tick(const Question& question, const Keys& keys) {
    const AnyGame& game = question.site.game;
    if (is_stock(game)) return false;
    Prober prober{game, question.starts[0].state, keys};
    Playhead idle{game, question.starts[0].state};
    SearchState now;
    for (Ticks tick = 0; tick < game.rules().ticks(clock_horizon_seconds) && !idle.dead(); ++tick) {
        idle.save(now);
        if (prober.heeds_clock(now)) return true;
        idle.step({});
    }
    return false;
}

/// Whether a respawn could keep something that was gained, or lead to ground that is new.
bool death_can_help(const Site& site, const ReachMap& reach) {
    const auto can_help_in = [&](const WorldLayout::Room& room) {
        const auto is_out_of_reach = [&](const Box& checkpoint) {
            const Vec2 above = room.origin() + checkpoint.feet() + Vec2{0, 0.5};
            const auto reached = [&](Vec2 by) {
                return reach.has(above + by, ReachMap::Mark::reached);
            };
            return !reach.has(above, ReachMap::Mark::stood) &&
                   (reached({}) || reached({-1, 0}) || reached({1, 0}) || reached({0, -1}) ||
                    reached({-1, -1}) || reached({1, -1}) || reached({0, checkpoint.size().y}));
        };
        const std::vector<Box>& checkpoints = room.level->checkpoints;
        const Things* things = room.things;
        return std::any_of(checkpoints.begin(), checkpoints.end(), is_out_of_reach) ||
               (things != nullptr && !(things->keys.empty() && things->switches.empty() &&
                                       things->abilities.empty() && things->crates.empty()));
    };
    const auto rooms = site.world.rooms();
    return !is_stock(site.game) || std::any_of(rooms.begin(), rooms.end(), can_help_in);
}

/// Gives a pass's result what an earlier pass did better.
void keep_best(SearchResult& found, const SearchResult& earlier) {
    found.bytes = std::max(found.bytes, earlier.bytes);
    const std::optional<NearMiss>& miss = earlier.near_miss;
    if (miss && found.near_miss && miss->distance < found.near_miss->distance)
        found.near_miss = miss;
    if (!earlier.exhausted) return;
    std::erase_if(found.missed_pickups, [&](std::size_t pickup) {
        return !std::binary_search(earlier.missed_pickups.begin(), earlier.missed_pickups.end(),
                                   pickup);
    });
}

}  // namespace

/// Runs the passes that a question needs.
class Search {
public:
    /// For a route. `layout` is the game's, if the caller has it.
    Search(Effort effort, const AnyGame& game, const AnyState& start, const SearchOptions& options,
           const Destination& destination, const WorldLayout* layout = nullptr, Scope scope = {});
    /// For a map.
    Search(Effort effort, const AnyGame& game, const WorldLayout& world, std::vector<Start> starts,
           Scope scope, const SearchOptions& options);

    bool advance(std::size_t ticks);
    SearchResult& result() { return result_; }
    PlayMap& map() { return map_; }

private:
    Pass full_pass() const;
    bool is_over() const { return !explorer_ && !traps_; }
    /// Whether the pass has found a route, and its map is better left to a pass of its own.
    bool has_cheaper_map() const {
        return actors_can_rest_ && !explorer_->pass().has_route && explorer_->has_arrived();
    }
    bool is_plain(const Pass& pass) const { return pass.avoided != question_->options.avoided; }
    void take_turn();
    void drop_rival();
    void end_pass();
    std::optional<Pass> next_pass(const SearchResult& found) const;
    std::optional<Attention> closer_attention(const SearchResult& found) const;
    bool arrives(const Script& script) const;

    std::unique_ptr<Site> site_;
    std::unique_ptr<Question> question_;
    std::unique_ptr<Explorer> explorer_;
    /// Once the pass without the extra moves is stale, it takes turns with the one that has them.
    /// This is the one that waits.
    std::unique_ptr<Explorer> rival_;
    bool had_rival_ = false;
    std::unique_ptr<TrapFinder> traps_;
    bool walled_in_ = false;  ///< Whether the goals are, so that only the map is left to find.
    bool actors_can_rest_ = false;
    std::size_t past_ticks_ = 0;  ///< Of the passes that are over.
    SearchResult result_;
    SearchResult last_;            ///< Of the pass before this one.
    std::optional<Script> route_;  ///< The first that was found.
    PlayMap map_;
};

Search::Search(Effort effort, const AnyGame& game, const AnyState& start,
               const SearchOptions& options, const Destination& destination,
               const WorldLayout* layout, Scope scope) {
    if (const Result<> can = game.can_be("searched"); !can) {
        result_.refusal = can.error().message;
        return;
    }
    Result<WorldLayout> world =
        layout != nullptr ? Result<WorldLayout>{*layout} : WorldLayout::of(game);
    if (!world) {
        result_.refusal = to_string(world.error());
        return;
    }
    site_ = std::make_unique<Site>(game, std::move(world).value(), &destination);
    question_ = std::make_unique<Question>(
        Question{*site_, {{start}}, options, effort, destination, std::move(scope)});
    actors_can_rest_ = options.whole_map && actors_can_rest(game);
    walled_in_ = Terrain{*question_, false}.goals_are_walled_in();

    const Moves locked = game->hero(start.get(), 0).locked;
    const Moves extras = (game.rules().enabled() & extra_moves) - locked - options.avoided;
    const bool has_goal = !site_->goals.empty() || game.facts().own_goal || !options.whole_map;
    explorer_ = std::make_unique<Explorer>(
        *question_, extras.any() && has_goal && !walled_in_ && !question_->scope.sketch
                        ? Pass{.avoided = options.avoided | extra_moves}
                        : full_pass());
}

Search::Search(Effort effort, const AnyGame& game, const WorldLayout& world,
               std::vector<Start> starts, Scope scope, const SearchOptions& options) {
    HANGTIME_ASSERT(!starts.empty());
    site_ = std::make_unique<Site>(game, world, nullptr);
    question_ = std::make_unique<Question>(
        Question{*site_, std::move(starts), options, effort, {}, std::move(scope)});
    question_->options.whole_map = question_->keeps_exits = true;
    explorer_ = std::make_unique<Explorer>(*question_, full_pass());
}

Pass Search::full_pass() const {
    const Question& question = *question_;
    double refining = question.effort == Effort::verdict
                          ? inertia_of(site_->game.rules().tuning().run)
                          : brief_refining;
    if (question.effort == Effort::rating) refining /= 2;
    refining *= question.scope.refining;
    if (walled_in_ && !question.options.whole_map) refining = 0;
    return {{.deaths = question.scope.follow_deaths},
            question.options.avoided,
            question.options.whole_map,
            refining,
            route_.has_value(),
            route_ && actors_can_rest_};
}

bool Search::advance(std::size_t ticks) {
    const std::size_t before = result_.ticks;
    while (!is_over()) {
        if (explorer_) {
            take_turn();
        } else if (!traps_->advance()) {
            traps_->add_to(result_);
            past_ticks_ += traps_->ticks();
            traps_.reset();
        }
        if (explorer_) result_.states = explorer_->states();
        const auto ticks_of = [](const auto& part) { return part ? part->ticks() : 0; };
        result_.ticks = past_ticks_ + ticks_of(explorer_) + ticks_of(rival_) + ticks_of(traps_);
        if (result_.ticks - before >= ticks) break;
    }
    if (is_over() && route_) {
        result_.verdict = RouteVerdict::beatable;
        result_.witness = *route_;
        result_.near_miss.reset();
    }
    return is_over();
}

void Search::take_turn() {
    if (explorer_->has_arrived()) {
        drop_rival();
    } else if (is_plain(explorer_->pass()) && explorer_->is_stale() &&
               !std::exchange(had_rival_, true)) {
        Pass full = full_pass();
        full.attention = explorer_->pass().attention;
        rival_ = std::make_unique<Explorer>(*question_, full);
    }
    if (rival_ && rival_->ticks() < explorer_->ticks()) std::swap(explorer_, rival_);
    if (has_cheaper_map() || !explorer_->advance(rival_ ? rival_->bytes() : 0)) end_pass();
}

void Search::drop_rival() {
    if (rival_) past_ticks_ += rival_->ticks();
    rival_.reset();
}

void Search::end_pass() {
    SearchResult found = explorer_->result();
    past_ticks_ += explorer_->ticks();
    keep_best(found, last_);
    if (found.verdict == RouteVerdict::beatable && !question_->keeps_exits) {
        // Only a game that keeps something outside its state plays differently a second time.
        if (!route_ && arrives(found.witness)) route_ = found.witness;
        found.verdict = RouteVerdict::undecided;
        found.witness.clear();
    }
    // The one that is left may still get through within its own budget.
    const bool is_spent = found.stopped_by == SearchLimit::states ||
                          found.stopped_by == SearchLimit::memory ||
                          (found.exhausted && is_plain(explorer_->pass()));
    if (rival_ && is_spent) {
        last_ = std::move(found);
        explorer_ = std::move(rival_);
        return;
    }
    drop_rival();
    const bool may_slip_in = walled_in_ && explorer_->hints().slips;
    walled_in_ = walled_in_ && !may_slip_in;
    if (const auto next = may_slip_in && !route_ ? full_pass() : next_pass(found)) {
        last_ = std::move(found);
        explorer_.reset();  // first, to free its memory
        explorer_ = std::make_unique<Explorer>(*question_, *next);
        return;
    }
    result_ = std::move(found);
    if (question_->keeps_exits) {
        map_ = explorer_->take_map();
        map_.ticks = past_ticks_;
    } else if (result_.exhausted && question_->options.whole_map) {
        traps_ = std::make_unique<TrapFinder>(*question_, explorer_->pass(), explorer_->take_map());
    }
    explorer_.reset();
}

std::optional<Pass> Search::next_pass(const SearchResult& found) const {
    Pass pass = explorer_->pass();
    if (found.stopped_by == SearchLimit::caller || (route_ && !question_->options.whole_map))
        return std::nullopt;
    if (explorer_->missed_air_move()) {
        pass.attention.air_moves = true;
        return pass;
    }
    if (is_plain(pass) || (route_ && has_cheaper_map())) {
        Pass full = full_pass();
        full.attention = pass.attention;
        return full;
    }
    const bool settled = route_ ? found.missed_pickups.empty() : walled_in_;
    if (!found.exhausted || settled) return std::nullopt;
    if (std::exchange(pass.rests_actors, false)) return pass;
    const std::optional<Attention> closer = closer_attention(found);
    if (!closer) return std::nullopt;
    pass.attention = *closer;
    pass.has_route = route_.has_value();
    pass.refining = full_pass().refining * closer_refining;
    return pass;
}

/// What else to attend to after a pass that ran out of states, if anything could change its answer.
std::optional<Attention> Search::closer_attention(const SearchResult& found) const {
    Attention closer = explorer_->pass().attention;
    const Keys& keys = explorer_->keys();
    const Hints hints = explorer_->hints();
    const std::vector<TakenPickups> taken = explorer_->taken();
    const bool took_any = std::any_of(taken.begin(), taken.end(),
                                      [](const auto& own) { return own != TakenPickups{}; });
    const bool verdict = question_->effort == Effort::verdict;
    const bool small = static_cast<double>(explorer_->states()) <=
                       small_map_states * inertia_of(site_->game.rules().tuning().run);
    const auto turn_on = [](bool& look, bool may_help) {
        return may_help && !std::exchange(look, true);
    };
    // A game's step may ask which pickups are taken; a stage's never does.
    const bool more =
        turn_on(closer.pickups, took_any && !is_stock(site_->game)) ||
        turn_on(closer.timers, verdict && hints.timers) ||
        turn_on(closer.actors, verdict && !route_ && keys.has_actors()) ||
        turn_on(closer.long_waits, !question_->scope.sketch && keys.has_platforms_together()) ||
        turn_on(closer.clock, hints.clock || acts_on_a_tick(*question_, keys)) ||
        turn_on(closer.deaths, verdict && !route_ && hints.death &&
                                   !question_->scope.destination_only &&
                                   death_can_help(*site_, found.reach)) ||
        turn_on(closer.fine, verdict && small);
    return more ? std::optional{closer} : std::nullopt;
}

/// Plays a witness through the whole game.
bool Search::arrives(const Script& script) const {
    Playhead head{site_->game, question_->starts[0].state};
    for (const Input& input : to_inputs(script)) {
        head.step(input);
        if (head.dead() && !explorer_->pass().attention.deaths) return false;
    }
    return question_->has_arrived(head);
}

SearchResult search_with(Effort effort, const AnyGame& game, const AnyState& start,
                         const SearchOptions& options, const Destination& destination,
                         Scope scope) {
    Search search{effort, game, start, options, destination, nullptr, std::move(scope)};
    search.advance(all_ticks);
    return std::move(search.result());
}

ScopedSearch::ScopedSearch(const AnyGame& game, const WorldLayout& world, const AnyState& start,
                           Scope scope, const SearchOptions& options,
                           const Destination& destination, Effort effort)
    : search_{std::make_unique<Search>(effort, game, start, options, destination, &world,
                                       std::move(scope))} {}
ScopedSearch::~ScopedSearch() = default;

bool ScopedSearch::advance(std::size_t ticks) {
    return search_->advance(ticks);
}

const SearchResult& ScopedSearch::result() const {
    return search_->result();
}

Mapper::Mapper(const AnyGame& game, const WorldLayout& world, std::vector<Start> starts,
               Scope scope, const SearchOptions& options, Effort effort)
    : search_{std::make_unique<Search>(effort, game, world, std::move(starts), std::move(scope),
                                       options)} {}
Mapper::Mapper(Mapper&& other) noexcept = default;
Mapper& Mapper::operator=(Mapper&& other) noexcept = default;
Mapper::~Mapper() = default;

bool Mapper::advance(std::size_t ticks) {
    return search_->advance(ticks);
}

std::size_t Mapper::ticks() const {
    return search_->result().ticks;
}

PlayMap Mapper::finish() {
    search_->advance(all_ticks);
    return std::move(search_->map());
}

}  // namespace detail::search

SearchResult search_from(const AnyGame& game, const AnyState& start, const SearchOptions& options,
                         const Destination& destination) {
    return search_with(detail::search::Effort::verdict, game, start, options, destination);
}

RouteSearch::RouteSearch(const AnyGame& game, const AnyState& start, const SearchOptions& options,
                         const Destination& destination)
    : search_{std::make_unique<detail::search::Search>(detail::search::Effort::verdict, game, start,
                                                       options, destination)} {}
RouteSearch::RouteSearch(RouteSearch&& other) noexcept = default;
RouteSearch& RouteSearch::operator=(RouteSearch&& other) noexcept = default;
RouteSearch::~RouteSearch() = default;

bool RouteSearch::advance(std::size_t ticks) {
    return search_->advance(ticks);
}

const SearchResult& RouteSearch::result() const {
    return search_->result();
}

}  // namespace hangtime
