#include "analysis/search/explorer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "analysis/search/survey.hpp"

namespace hangtime::detail::search {
namespace {

using Mark = ReachMap::Mark;

/// How much more the way still to go counts than the time already taken.
constexpr double greed = 4;
constexpr double longest_hold_seconds = 4;

Box playable_bounds(const Stage& stage) {
    const Tuning& tuning = stage.rules().tuning();
    double margin = 16 + 2 * tuning.jump.height;
    for (const Springboard& spring : stage.level().springs)
        margin = std::max(margin, 2 * spring.height);
    return content_bounds(stage.level()).grown(margin);
}

}  // namespace

Explorer::Explorer(const Stage& stage, const Keys& keys, const SearchOptions& options,
                   const Destination& destination)
    : stage_{stage},
      keys_{keys},
      options_{options},
      destination_{destination},
      chooser_{stage, keys, options.buttons},
      guide_{destination.arrived ? Guide{destination.place} : Guide{stage.level()}},
      bounds_{playable_bounds(stage)},
      bottom_{content_bounds(stage.level()).min.y - stage.rules().tuning().body.height - 1},
      result_{.resolution = keys.resolution(), .reach = ReachMap{content_bounds(stage.level())}} {}

SearchResult Explorer::run(const StageState& start) && {
    state_ = {.tick = start.tick, .taken = start.taken};
    state_.players.push(start.players[0]);
    offer({.state = {.tick = start.tick}}, {}, start.players[0], Detail::usual,
          keys_.of(start.hero(), start.tick, {}, Detail::usual));
    for (std::size_t expanded = 0; !frontier_.empty(); ++expanded) {
        if (arrival_ && !options_.whole_map) break;
        result_.stopped_by = limit_reached(expanded);
        if (result_.stopped_by != SearchLimit::none) break;
        expand(frontier_.pop());
    }
    result_.states = graph_.size();
    result_.exhausted = frontier_.empty() && (options_.whole_map || !arrival_);
    if (arrival_) {
        result_.verdict = RouteVerdict::beatable;
        result_.witness = graph_.script_to(*arrival_);
    } else if (result_.exhausted) {
        result_.verdict = RouteVerdict::no_route;
    }
    for (std::size_t i = 0; result_.exhausted && i < stage_.level().pickups.size(); ++i) {
        if (!state_.taken.has(i)) result_.missed_pickups.push_back(i);
    }
    if (result_.exhausted && options_.whole_map) find_traps();
    return std::move(result_);
}

SearchLimit Explorer::limit_reached(std::size_t expanded) {
    result_.bytes = graph_.bytes() + frontier_.bytes() + guide_.bytes() + result_.reach.size() +
                    footholds_.size() * 26 + exits_.size() * 3 * sizeof(NodeId);
    if (graph_.size() >= std::min<std::size_t>(options_.max_states, 1U << 31))
        return SearchLimit::states;
    if (result_.bytes >= options_.max_bytes) return SearchLimit::memory;
    const bool ask = expanded % 512 == 0 && options_.keep_going;
    return ask && !options_.keep_going(graph_.size()) ? SearchLimit::caller : SearchLimit::none;
}

void Explorer::expand(const Open& from) {
    for (const Choice& choice : chooser_.choices_at(from.state)) {
        if (choice.launch) {
            const auto [first, added] =
                graph_.claim(keys_.of_launch(from.state, *choice.launch, choice.detail), from.node);
            if (options_.whole_map) graph_.link(from.node, first);
            if (first != from.node) continue;
        }
        follow(from, choice);
    }
}

/// Holds one choice for as long as it asks, and offers each different state on the way.
void Explorer::follow(const Open& from, const Choice& choice) {
    const Situation& start = from.state;
    state_.players[0] = start.player;
    state_.tick = start.tick;
    const Character& hero = state_.hero();
    Step step{from.node, 0, choice.held, choice.pressed & start.held};
    const Ticks wait = keys_.longest_wait(hero.body.position);
    const Ticks longest = stage_.rules().ticks(longest_hold_seconds) + wait;
    Key last_key = keys_.of(hero, start.tick, start.held, choice.detail);
    bool left_ground = false;

    while (step.ticks < longest) {
        const Vec2 place = hero.body.position;
        Progress progress = Progress::steady;
        for (Ticks hold = next_hold(choice); hold > 0 && progress == Progress::steady; --hold)
            progress = take_tick(from, step);
        const Vec2 middle = hero.body.bounds().center();
        result_.reach.mark(middle, Mark::reached);
        const Vec2 moved = hero.body.position - place;
        if (dot(moved, moved) > 1) result_.reach.mark(middle - moved / 2, Mark::reached);
        if (progress == Progress::over) return;
        // There is nothing to choose in a freeze, or in a dash with nothing to jump off.
        if (hero.frozen_ticks > 0 || hero.dash.ticks < 0) continue;
        if (hero.active.has(Move::dash) && !hero.coyote.open(stage_.rules().coyote_ticks()))
            continue;

        left_ground = left_ground || !hero.body.grounded;
        const Detail detail = chooser_.can_extend(hero) ? choice.detail : Detail::usual;
        const Key key = keys_.of(hero, state_.tick, choice.held, detail);
        if (key != last_key) {
            offer(from, step, state_.players[0], detail, key);
            if (!goes_on(choice, left_ground)) return;
            last_key = key;
        } else if (hero.body.position == place && hero.dash.cooldown == 0 && step.ticks > wait) {
            return;
        }
    }
}

/// Each tick of coyote time is a choice, or each 60th of a second and the last.
Ticks Explorer::next_hold(const Choice& choice) const {
    const Character& hero = state_.hero();
    const Rules& rules = stage_.rules();
    if (hero.body.grounded) return keys_.resolution().ground_hold;
    const Ticks coyote_left = rules.coyote_ticks() - hero.coyote.ticks_away;
    if (coyote_left > 0 && !choice.pressed.any())
        return std::min(rules.ticks(1.0 / 60), coyote_left);
    return keys_.resolution().air_hold;
}

bool Explorer::goes_on(const Choice& choice, bool left_ground) const {
    const Character& hero = state_.hero();
    const Body& body = hero.body;
    const Rules& rules = stage_.rules();
    const bool top_speed = std::abs(body.velocity.x) >= rules.tuning().run.max_speed;
    if (!body.grounded && top_speed && hero.coyote.ticks_away < rules.coyote_ticks()) return true;
    switch (choice.until) {
        case Choice::Until::landing:
            return !(body.grounded && (left_ground || !hero.control.any())) &&
                   !(body.wall != 0 && body.velocity.y < 0);
        case Choice::Until::top_speed: return !top_speed && hero.coyote.open(rules.coyote_ticks());
        case Choice::Until::move_ends: return hero.control.any() || body.velocity.y > 0;
        case Choice::Until::new_key: break;
    }
    return false;
}

/// Whether the body has left the level, or fallen below all of it with no way back up.
bool Explorer::is_lost(const Character& hero) const {
    if (!bounds_.contains(hero.body.position)) return true;
    return hero.body.position.y < bottom_ && hero.body.velocity.y < 0 &&
           !hero.coyote.open(stage_.rules().coyote_ticks()) && !chooser_.can_extend(hero);
}

Explorer::Progress Explorer::take_tick(const Open& from, Step& step) {
    const Player& player = state_.players[0];
    const Body& body = player.character.body;
    const bool grounded = body.grounded;
    const bool on_wall = body.wall != 0;
    const bool held_by_move = player.character.control.any();
    const bool runs = grounded && step.ticks > 0 && !step.held.has(Button::jump);
    if (runs) before_ = player;

    const Buttons first = step.held - step.let_go;
    if (step.ticks == 0)
        input_ = Input::from({first}, from.state.held);
    else if (step.ticks == 1 && step.let_go.any())
        input_ = Input::from({step.held}, first);
    else
        input_.pressed = input_.released = {};
    stage_.step(state_, input_);
    ++step.ticks;

    // The last moment before an edge or a hazard is the best one to jump in.
    if (runs && (!body.grounded || !player.alive())) {
        offer(from, {step.from, step.ticks - 1, step.held, step.let_go}, before_, Detail::place,
              keys_.of(before_.character, state_.tick - 1, step.held, Detail::place));
    }
    const bool arrived =
        player.finished || (player.alive() && destination_.arrived && destination_.arrived(state_));
    if (arrived && !arrival_) arrival_ = step;
    if (arrived || !player.alive() || is_lost(player.character)) {
        if (options_.whole_map && (exits_.empty() || exits_.back() != from.node))
            exits_.push_back(from.node);
        return Progress::over;
    }
    // The first tick may only have let go of the button that is to be pressed.
    if (step.ticks == 1 && step.let_go.any()) return take_tick(from, step);
    const bool changed = body.grounded != grounded || (body.wall != 0 && !on_wall) ||
                         player.character.control.any() != held_by_move;
    return changed ? Progress::changed : Progress::steady;
}

void Explorer::offer(const Open& from, const Step& step, const Player& player, Detail detail,
                     const Key& key) {
    const auto better = key.fresh == key.exact ? std::nullopt : graph_.find(key.fresh);
    const auto [node, added] =
        better ? std::pair{*better, false} : graph_.claim(key.exact, graph_.size());
    if (options_.whole_map) graph_.link(from.node, node);
    if (!added) return;
    graph_.add(step);

    const Rules& rules = stage_.rules();
    const Body& body = player.character.body;
    const Vec2 middle = body.bounds().center();
    if (body.grounded) result_.reach.mark(middle, Mark::stood);
    if (body.grounded && options_.whole_map) footholds_.emplace_back(node, middle);

    // A change of buttons costs a little, which keeps routes tidy.
    const Ticks cost =
        from.cost + step.ticks + (step.held == from.state.held ? 0 : keys_.resolution().air_hold);
    const double ticks_per_tile = rules.tick_rate() / std::max(rules.tuning().run.max_speed, 0.1);
    const double to_go = greed * guide_.distance_from(middle) * ticks_per_tile;
    Open& open = frontier_.push(static_cast<float>(cost + to_go), node);
    open.state.player = player;
    open.state.tick = from.state.tick + step.ticks;
    open.state.held = step.held;
    open.state.detail = detail;
    open.cost = cost;
}

void Explorer::find_traps() {
    // The start is often in mid-air, so it is the first ground that counts as being back there.
    if (!footholds_.empty()) exits_.push_back(footholds_.front().first);
    const std::vector<bool> free = graph_.leads_to(std::move(exits_));
    ReachMap escapes = ReachMap{content_bounds(stage_.level())};
    for (const auto& [node, place] : footholds_) {
        if (free[node]) escapes.mark(place, Mark::stood);
    }
    for (const auto& [node, place] : footholds_) {
        if (!escapes.has(place, Mark::stood)) result_.reach.mark(place, Mark::trap);
    }
    for (Box trap : result_.reach.boxes(Mark::trap)) {
        std::erase_if(result_.traps, [&](const Box& known) {
            if (known.touches(trap)) trap = trap.joined(known);
            return trap.contains(known);
        });
        result_.traps.push_back(trap);
    }
}

}  // namespace hangtime::detail::search
