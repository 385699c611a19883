// Looks for the easiest route. Each subset of the hero's optional moves gets one, fewest first, by
// work that depends on that subset alone, and starts from the best route of its own subsets. So a
// tuning with more moves finds all the routes that it would find with fewer.
#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

#include <hangtime/analysis/level_check.hpp>
#include <hangtime/analysis/progress_check.hpp>
#include <hangtime/things/adventure.hpp>

#include "analysis/difficulty/route_builder.hpp"
#include "analysis/search/search.hpp"

namespace hangtime {
namespace difficulty {
namespace {

/// For each search of a weakened game.
constexpr std::size_t weakened_states = 20'000;
/// Such a search does not get through a level whose route takes longer.
constexpr double longest_guide_seconds = 90;
/// Below these clear rates, a route is planned again with one more move, and a weakened game is
/// searched for another.
constexpr double replan_below = 0.97;
constexpr double search_again_below = 0.8;

struct OptionalMove {
    Moves moves{};
    /// It changes nothing for a route that never holds these. Empty if it may act by itself.
    Buttons buttons{};
    bool planned = false;  ///< Whether `plan_jump` has a use for it.
    void (*turn_off)(Tuning&) = nullptr;
};

constexpr Buttons every_button = Buttons::from_bits(0xFFFF);

constexpr std::array built_in_options{
    OptionalMove{Move::air_jump, {}, true, [](Tuning& all) { all.jump.air_jumps = 0; }},
    OptionalMove{{Move::wall_slide, Move::wall_jump},
                 {},
                 true,
                 [](Tuning& all) { all.wall.enabled = false; }},
    OptionalMove{Move::dash, Button::dash, true, [](Tuning& all) { all.dash.enabled = false; }},
    OptionalMove{Move::ledge_grab, {}, true, [](Tuning& all) { all.ledge_grab.enabled = false; }},
    OptionalMove{Move::climb, Button::grab, false, [](Tuning& all) { all.climb.enabled = false; }},
    OptionalMove{Move::strike, Button::attack, false,
                 [](Tuning& all) { all.strike.enabled = false; }},
    OptionalMove{Move::crouch, Button::down, false,
                 [](Tuning& all) { all.crouch.enabled = false; }},
    OptionalMove{Move::fast_fall, Button::down, false,
                 [](Tuning& all) { all.fast_fall.enabled = false; }}};

/// Whether it is checked room by room.
bool is_stock_world(const AnyGame& game) {
    const Adventure* stock = game.facts().adventure;
    return detail::is_stock(game) && stock != nullptr && stock->atlas().rooms().size() > 1;
}

bool is_long(const AnyGame& game, const Script& route) {
    Ticks ticks = 0;
    for (const Hold& hold : route) ticks += hold.ticks;
    return ticks > game.rules().ticks(longest_guide_seconds);
}

/// Those that the hero has at some time on the witness; in a world, from the start, since what it
/// hands out later is part of the world. A game's own count as one, and stay in the game when they
/// are avoided.
std::vector<OptionalMove> optional_moves(const AnyGame& game, const Script& witness,
                                         Moves avoided) {
    PlayState now = PlayState::at_start(game);
    Moves locked = now.player.character.locked;
    for (const Controls& controls :
         is_stock_world(game) ? ControlList{} : to_control_list(witness)) {
        now.step(game, controls);
        locked = locked & now.player.character.locked;
    }
    const Moves usable = game.rules().enabled() - locked - avoided;
    std::vector<OptionalMove> found;
    for (const OptionalMove& option : built_in_options) {
        if ((option.moves & usable).any()) found.push_back(option);
    }
    Moves own;
    for (unsigned bit = 0; bit < 64; ++bit) own.set(Move(bit), is_custom(Move(bit)));
    if ((own & usable).any()) found.push_back({own & usable, every_button});
    return found;
}

/// A bit for each of the optional moves.
using Subset = unsigned;

struct RatedRoute {
    Script script{};
    double rate = 0;     ///< The usual bot's. Below 0 if it does not finish.
    Subset made_with{};  ///< What it was planned for.
};

RatedRoute rated(const AnyGame& game, Script script, Subset made_with) {
    const double rate = clear_rate(game, script);
    const bool finishes = rate > 0 || Playthrough{game, script}.finished;
    return {std::move(script), finishes ? rate : -1, made_with};
}

void keep_easier(std::optional<RatedRoute>& best, RatedRoute other) {
    if (other.rate >= 0 && (!best || other.rate > best->rate)) best = std::move(other);
}

class EasiestRoute {
public:
    EasiestRoute(const AnyGame& game, const Script& witness, SearchOptions options,
                 PlayCache& cache)
        : game_{game},
          cache_{cache},
          witness_{witness},
          options_{std::move(options)},
          moves_{optional_moves(game, witness, options_.avoided)},
          all_{(1U << moves_.size()) - 1},
          nodes_(all_ + 1) {
        options_.whole_map = false;
    }

    /// Empty if the witness is the only guide to follow.
    std::optional<Script> find() {
        if (all_ == 0 && is_stock_world(game_) && is_long(game_, witness_)) return std::nullopt;
        std::vector<Subset> order(nodes_.size());
        std::iota(order.begin(), order.end(), 0U);
        std::stable_sort(order.begin(), order.end(),
                         [](Subset a, Subset b) { return std::popcount(a) < std::popcount(b); });
        const Script* refuted = nullptr;
        for (const Subset subset : order) {
            if (options_.keep_going && !options_.keep_going(0)) return std::nullopt;
            visit(subset);
            const std::optional<RatedRoute>& best = nodes_[subset].best;
            if (!best || best->rate < 1 || (refuted != nullptr && *refuted == best->script))
                continue;
            if (subset == all_ || clear_rate(game_, best->script) == 1) return best->script;
            refuted = &best->script;
        }
        const std::optional<RatedRoute>& best = nodes_[all_].best;
        if (!best || !Playthrough{game_, best->script}.finished) return std::nullopt;
        return best->script;
    }

    const SearchOptions& options() const { return options_; }

private:
    struct Node {
        std::optional<AnyGame> game{};  ///< With the other moves turned off, once it is needed.
        std::optional<SearchResult> search{};
        std::optional<RatedRoute> best{};
        bool impossible = false;  ///< A search with these moves or more found no route.
    };

    const AnyGame& game_with(Subset subset) {
        std::optional<AnyGame>& game = nodes_[subset].game;
        if (game) return *game;
        if (subset == all_) return game.emplace(game_);
        Tuning tuning = game_.rules().tuning();
        for (std::size_t i = 0; i < moves_.size(); ++i) {
            if ((subset >> i & 1) == 0 && moves_[i].turn_off != nullptr) moves_[i].turn_off(tuning);
        }
        const Result<AnyGame> fewer = game_.retuned(tuning, game_.rules().tick_rate());
        return game.emplace(fewer ? *fewer : game_);
    }

    SearchOptions options_with(Subset subset) const {
        SearchOptions options = options_;
        for (std::size_t i = 0; i < moves_.size(); ++i) {
            if ((subset >> i & 1) == 0) options.avoided = options.avoided | moves_[i].moves;
        }
        return options;
    }

    SearchResult search(const AnyGame& game, Subset subset, std::size_t max_states) const {
        SearchOptions options = options_with(subset);
        options.max_states = std::min(options.max_states, max_states);
        SearchResult found =
            search_with(detail::search::Effort::rating, game, game.start(), options);
        found.reach = {};
        return found;
    }

    /// Finds the witness that a check of the world would, under a tuning with only those moves.
    SearchResult search_world(Subset subset) {
        if (subset == all_) return {.verdict = RouteVerdict::beatable, .witness = witness_};
        Result<ProgressCheck> check = check_progress(
            game_with(subset), {.search = options_with(subset), .cache = cache_.storage()});
        if (!check) return {};
        return {.verdict = check->search.verdict, .witness = check->search.witness};
    }

    const SearchResult& search_of(Subset subset) {
        std::optional<SearchResult>& found = nodes_[subset].search;
        if (found) return *found;
        found = is_stock_world(game_) ? search_world(subset)
                                      : search(game_with(subset), subset, options_.max_states);
        for (Subset fewer = 0; found->verdict != RouteVerdict::beatable && fewer <= subset; ++fewer)
            nodes_[fewer].impossible = nodes_[fewer].impossible || (fewer & ~subset) == 0;
        return *found;
    }

    /// Adds all the moves to `subset` that are not known to give it a route. One search of that
    /// may spare many.
    Subset widened(Subset subset) const {
        const auto has_route = [&](Subset moves) {
            for (Subset fewer = 0; fewer <= moves; ++fewer) {
                if ((fewer & ~moves) == 0 && nodes_[fewer].best) return true;
            }
            return moves == all_;
        };
        for (std::size_t i = moves_.size(); i-- > 0;) {
            if (!has_route(subset | 1U << i)) subset |= 1U << i;
        }
        return subset;
    }

    void follow(const AnyGame& guide_game, const Script& guide, Subset subset) {
        const AnyGame& game = game_with(subset);
        if (std::optional<Script> route =
                route_following({guide_game, guide}, game, options_with(subset), cache_))
            keep_easier(nodes_[subset].best, rated(game, std::move(*route), subset));
    }

    /// Takes over the routes of the subsets with one move less, the easiest first.
    void inherit(Subset subset) {
        std::vector<std::size_t> added;
        for (std::size_t i = moves_.size(); i-- > 0;) {
            if ((subset >> i & 1) != 0 && nodes_[subset ^ 1U << i].best) added.push_back(i);
        }
        const auto route_without = [&](std::size_t move) -> const RatedRoute& {
            return *nodes_[subset ^ 1U << move].best;
        };
        std::optional<RatedRoute>& best = nodes_[subset].best;
        std::erase_if(added, [&](std::size_t move) {
            const Script& script = route_without(move).script;
            const Buttons buttons = moves_[move].buttons;
            const auto wakes = [&](const Hold& hold) {
                return (hold.controls.held & buttons).any();
            };
            const bool same = moves_[move].turn_off == nullptr ||
                              (buttons.any() && std::none_of(script.begin(), script.end(), wakes));
            if (same) keep_easier(best, route_without(move));
            return same;
        });
        for (const std::size_t move : added) {
            const RatedRoute& route = route_without(move);
            if (best && best->rate >= route.rate) continue;
            keep_easier(best, rated(game_with(subset), route.script, route.made_with));
            // The move has got in the way, as a wall slide may.
            if (!best || best->rate < route.rate)
                follow(game_with(subset ^ 1U << move), route.script, subset);
        }
    }

    void visit(Subset subset) {
        inherit(subset);
        Node& node = nodes_[subset];
        if (node.best) {
            const Subset unused = subset & ~node.best->made_with;
            if (!std::has_single_bit(unused) || node.best->rate >= replan_below) return;
            if (!moves_[static_cast<std::size_t>(std::countr_zero(unused))].planned) return;
            follow(game_with(subset), Script{node.best->script}, subset);
        } else {
            if (subset != 0 && !node.impossible) search_of(widened(subset));
            if (node.impossible || search_of(subset).verdict != RouteVerdict::beatable) return;
            follow(game_with(subset), node.search->witness, subset);
            if (!node.best)
                keep_easier(node.best, rated(game_with(subset), node.search->witness, subset));
        }
        if (node.best &&
            (node.best->rate >= search_again_below || is_long(game_, node.best->script)))
            return;
        if (const Result<AnyGame> weaker = weakened(game_with(subset))) {
            const SearchResult found = search(*weaker, subset, weakened_states);
            if (found.verdict == RouteVerdict::beatable) follow(*weaker, found.witness, subset);
        }
    }

    const AnyGame& game_;
    PlayCache& cache_;
    const Script& witness_;
    SearchOptions options_;
    std::vector<OptionalMove> moves_;
    Subset all_;
    std::vector<Node> nodes_;  ///< By subset.
};

}  // namespace

Script forgiving_route(const AnyGame& game, const Script& witness, const SearchOptions& options,
                       PlayCache& cache) {
    const Playthrough given{game, witness};
    if (!given.finished) return witness;
    EasiestRoute easiest{game, witness, options, cache};
    std::optional<Script> route = easiest.find();
    if (!route) route = route_following(given, game, easiest.options(), cache);
    return route.value_or(witness);
}

}  // namespace difficulty

Script forgiving_route(const AnyGame& game, const Script& witness, const SearchOptions& options) {
    difficulty::PlayCache idle;
    return difficulty::forgiving_route(game, witness, options, idle);
}

}  // namespace hangtime
