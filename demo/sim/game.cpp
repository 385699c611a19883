#include "sim/game.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <hangtime/character/ropes_and_water.hpp>
#include <hangtime/io/save_file.hpp>
#include <hangtime/paper/paper_world.hpp>

#include "sim/profiler.hpp"

namespace demo {
namespace {

/// What a save holds.
struct SavedRun {
    hangtime::AdventureState adventure{};
    int tick_rate = 60;
    int deaths = 0;
};

void describe(hangtime::StateTable& table, SavedRun& run) {
    table.add("adventure", run.adventure);
    table.add("tick_rate", run.tick_rate, {.legal = hangtime::Range{1, 100'000}});
    table.add("deaths", run.deaths, {.legal = hangtime::Range{0, 1e9}});
}

/// The game whose state that is, for the library to write and read it.
struct SavedGame {
    using State = SavedRun;
    static constexpr const char* name = "hangtime-demo-progress";
    static constexpr int version = 1;

    hangtime::Adventure adventure;

    State start() const { return {adventure.start()}; }
    hangtime::Events step(State& run, std::span<const hangtime::Input> inputs) const {
        return adventure.step(run.adventure, inputs);
    }
};

}  // namespace

hangtime::Prize RoomView::prize(std::size_t pickup) const {
    return adventure.prize(pickup, index);
}

bool RoomView::is_current(const hangtime::Box& checkpoint) const {
    const auto& players = state->stage.players;
    return std::any_of(players.begin(), players.end(), [&](const hangtime::Player& player) {
        return length(checkpoint.feet() - player.checkpoint) < 1e-6;
    });
}

hangtime::Tuning masked(hangtime::Tuning tuning, const Switches& switches) {
    auto& [light, heavy, landing] = tuning.impact;
    if (!switches.on(Effect::hit_stop)) {
        tuning.hit_stop.duration = light.slow_time = heavy.slow_time = landing.slow_time = 0;
    }
    if (!switches.on(Effect::shake)) tuning.kick.max_offset = 0;
    if (!switches.on(Effect::shake)) tuning.shake.enabled = false;
    if (!switches.on(Effect::flash)) tuning.flash.enabled = false;
    if (!switches.on(Effect::squash)) tuning.squash.enabled = false;
    if (!switches.on(Effect::coyote_time)) tuning.jump.coyote_time = 0;
    if (!switches.on(Effect::jump_buffer)) tuning.jump.buffer_time = 0;
    if (!switches.on(Effect::jump_cut)) tuning.jump.cut_multiplier = 1;
    if (!switches.on(Effect::fast_fall)) tuning.jump.fall_multiplier = 1;
    return tuning;
}

hangtime::Result<hangtime::Adventure> make_adventure(const Place& place,
                                                     const hangtime::Tuning& tuning,
                                                     const Switches& switches, int tick_rate) {
    const bool solid = place.players > 1;
    if (place.world) {
        const hangtime::Atlas& atlas = place.world->atlas();
        return hangtime::Adventure::from(solid ? with_solid_players(atlas) : atlas,
                                         masked(tuning, switches), tick_rate);
    }
    const auto level =
        solid ? std::make_shared<const hangtime::Level>(with_solid_players(*place.level))
              : place.level;
    const auto stage = hangtime::Stage::from(level, masked(tuning, switches), tick_rate,
                                             read_moves(*level).locked);
    if (!stage) return stage.error();
    return place.bare ? hangtime::Adventure::from(*stage, {}) : hangtime::Adventure::from(*stage);
}

Game::Game(const HeroAnimator& animator, Place place, const hangtime::Tuning& tuning,
           const Switches& switches, int tick_rate)
    : animator_{animator},
      simulation_{make_adventure(place, tuning, switches, tick_rate).value(), {}},
      switches_{switches} {
    simulation_.listener = [this](TickReport report) { report_ = std::move(report); };
    enter(std::move(place), tuning).value();
}

hangtime::Result<> Game::retune(const hangtime::Tuning& tuning, const Switches& switches) {
    hangtime::Result<> retuned = simulation_.retune(masked(tuning, switches), rules().tick_rate());
    if (retuned) switches_ = switches;
    return retuned;
}

void Game::restart(Cast cast) {
    state_ = simulation_.start(place_.players > 1 ? Cast::stock_only : cast, place_.players);
    state_.corner = place_.corner.value_or(hangtime::Vec2{});
    restart_anims();
    physics_.reset();
    if (stock_only()) return;
    if (place_.add_bodies != nullptr)
        place_.add_bodies(physics_.emplace(
            hangtime::box2d::PhysicsLevel::from(place_.level, rules().tick_rate()).value()));
    if (prop_) prop_->restart(*this, state_);
    if (physics_ || prop_) state_.dummy.reset();
}

hangtime::Result<> Game::enter(Place place, const hangtime::Tuning& tuning) {
    const auto made = make_adventure(place, tuning, switches_, rules().tick_rate());
    if (!made) return made.error();
    place_ = std::move(place);
    lone_look_ = {place_.title, place_.theme, false, place_.course.signs, place_.art};
    shown_rules_.reset();
    gems_in_all_.reset();
    prop_ = place_.make_prop ? place_.make_prop() : nullptr;
    simulation_.adventure = *made;
    simulation_.course = place_.course;
    restart();
    return {};
}

hangtime::Result<> Game::replace(Place place, const hangtime::Tuning& tuning) {
    const hangtime::Adventure old_game = adventure();
    const GameState before = state_;
    if (auto entered = enter(std::move(place), tuning); !entered) return entered;
    take_up(before, old_game);
    return {};
}

void Game::take_up(const GameState& before, const hangtime::Adventure& old_game) {
    hangtime::AdventureState old = before.adventure;
    // A level that grows to the left or downward takes the hero along.
    state_.corner = place_.corner.value_or(hangtime::Vec2{});
    const hangtime::Vec2 shift = place_.corner ? before.corner - state_.corner : hangtime::Vec2{};
    for (hangtime::Player& player : old.stage.players) {
        player.character.body.position += shift;
        player.character.previous_position += shift;
        player.checkpoint += shift;
    }
    hangtime::AdventureState& now = state_.adventure;
    now = adventure().fitted(old, &old_game);
    state_.deaths = before.deaths;
    state_.goal_tick = 0;
    state_.anims = before.anims;
    const auto walled_in = [&](const auto& thing) {
        return overlaps(stage().world_at(state_.tick()), thing.body.bounds().grown(-0.05));
    };
    if (now.room_key == old.room_key && now.layout == old.layout &&
        std::ranges::none_of(old.actors, walled_in) &&
        std::ranges::none_of(old.crates.all, walled_in)) {
        now.gates = old.gates;
        now.movers = old.movers;
        now.actors = old.actors;
        now.crates = old.crates;
    }

    for (std::size_t index = 0; index < players(); ++index) refit(index);
}

void Game::refit(std::size_t index) {
    // A checkpoint is known by where it is, as an edit can renumber them.
    hangtime::Player& player = state_.adventure.stage.players[index];
    const auto is_current = [&](const hangtime::Box& box) {
        return box.feet() == player.checkpoint;
    };
    if (!place_.world && std::ranges::none_of(stage().level().checkpoints, is_current)) {
        const hangtime::Player fresh = adventure().start().stage.players[0];
        player.checkpoint = fresh.checkpoint;
        player.checkpoint_flipped = fresh.checkpoint_flipped;
    }
    player.finished = false;
    player.sensors = {};
    release_rope(player.character);  // it may be gone
    if (overlaps(world(), player.character.body.bounds())) {
        player.character.teleport(player.character.body.position);
        settle(player.character, rules(), world());
    }
}

hangtime::Result<> Game::drop_hero(hangtime::Vec2 feet) {
    const hangtime::Vec2 point = origin() + feet;
    std::size_t room = room_index();
    for (std::size_t other = 0; other < atlas().rooms().size(); ++other) {
        if (in_hero_plane(other) && atlas().rooms()[other].bounds().contains(point)) room = other;
    }
    // A click just under a floor means on it.
    constexpr double rise = 0.25;
    for (int step = 0; step <= 4; ++step) {
        const hangtime::Vec2 at = point - atlas().rooms()[room].position;
        const hangtime::Vec2 tried{at.x,
                                   step == 0 ? at.y : (std::floor(at.y / rise) + step) * rise};
        auto dropped = adventure().start_in(room, tried, players());
        if (!dropped) return dropped.error();
        dropped->stage.tick = state_.tick();
        dropped->flags = state_.adventure.flags;
        dropped->unlocked = state_.adventure.unlocked;
        *dropped = adventure().fitted(*dropped);
        if (overlaps(adventure().world(*dropped),
                     hangtime::Box::standing_at(tried, hero().body.size).grown(-0.01)))
            continue;
        state_.adventure = *dropped;
        state_.goal_tick = 0;
        restart_anims();
        return {};
    }
    return hangtime::Problem{"There is no room for the hero there."};
}

void Game::return_to_checkpoint() {
    hangtime::Events ignored;
    state_.adventure.stage.players[0].finished = false;
    state_.goal_tick = 0;
    stage().kill(state_.adventure.stage, 0, ignored);
}

hangtime::Result<std::string> Game::save() const {
    const hangtime::AnyGame game{SavedGame{adventure()}};
    const SavedRun run{state_.adventure, rules().tick_rate(), state_.deaths};
    return format_state(game, game.copy_of(&run));
}

hangtime::Result<> Game::load(std::string_view text) {
    const hangtime::AnyGame game{SavedGame{adventure()}};
    hangtime::AnyState loaded = game.start();
    if (hangtime::Result<> parsed = parse_state(text, game, loaded); !parsed) return parsed;
    SavedRun& run = *static_cast<SavedRun*>(loaded.get());
    if (run.tick_rate != rules().tick_rate()) {
        hangtime::Ticks& tick = run.adventure.stage.tick;
        tick = hangtime::to_ticks(1.0 * tick / run.tick_rate, rules().tick_rate());
        run.adventure = adventure().fitted(run.adventure);
    }
    restart();
    state_.adventure = run.adventure;
    state_.deaths = run.deaths;
    restart_anims();
    // An edit to the world may have put a wall where the hero stood.
    if (state_.adventure.stage.players[0].finished ||
        overlaps(world(), hero().body.bounds().grown(-0.05)))
        return_to_checkpoint();
    return {};
}

void Game::configure() {
    state_.knockback = switches_.on(Effect::knockback);
    if (prop()) prop_->configure(tuning(), state_);
}

TickReport Game::step(Inputs inputs, hangtime::Recorder* recorder) {
    configure();
    rooms_known_ = state_.adventure.visited.size();
    if (!rewinds())
        step_with_box2d(inputs[0]);
    else if (recorder != nullptr)
        recorder->step(simulation_, state_, inputs);
    else
        simulation_.step(state_, inputs);
    return animate();
}

hangtime::Events Game::repeat(const Simulation& simulation, Inputs inputs) {
    TickReport report =
        simulation.finish_tick(state_, inputs[0], simulation.step_stock(state_, inputs));
    step_anims(simulation.adventure, report);
    return report.hero;
}

TickReport Game::show(const hangtime::Playback& playback) {
    const hangtime::AnyGame& played = playback.game();
    const hangtime::Adventure* stock = played.facts().adventure;
    // Without things, an adventure shares its stage's level, and so shows a replay's tile edits.
    if (std::exchange(shown_rules_, played.rules().identity()) != played.rules().identity())
        simulation_.adventure =
            stock ? *stock : hangtime::Adventure::from(playback.stage(), {}).value();

    rooms_known_ = state_.adventure.visited.size();
    const auto anims = state_.anims;
    const bool whole = played.facts().name == Simulation::name;
    if (whole) {
        state_ = playback.state_as<GameState>();
    } else {
        state_.adventure = stock ? playback.state_as<hangtime::AdventureState>()
                                 : hangtime::AdventureState{playback.state()};
        state_.cast = Cast::stock_only;
        state_.dummy.reset();
        state_.balls.clear();
    }
    state_.anims = anims;
    if (playback.inputs().empty()) {
        restart_anims();
        return {};
    }
    if (!whole) report_ = simulation_.finish_tick(state_, playback.inputs()[0], playback.events());
    return animate();
}

TickReport Game::show(const hangtime::Adventure& stock, const hangtime::AdventureState& state,
                      std::span<const hangtime::EventRecord> news, bool moved_on) {
    if (std::exchange(shown_rules_, stock.rules().identity()) != stock.rules().identity())
        simulation_.adventure = stock;
    rooms_known_ = state_.adventure.visited.size();
    state_.adventure = state;
    hangtime::Events events;
    for (const hangtime::EventRecord& event : news) events.push(event);
    report_ = simulation_.finish_tick(state_, {}, events);
    if (moved_on) return animate();
    for (hangtime::Player& player : state_.adventure.stage.players)
        player.character.previous_position = player.character.body.position;
    for (HeroAnim& held : state_.anims) held.before = held.now;
    return std::exchange(report_, {});
}

TickReport Game::animate() {
    TickReport report = std::exchange(report_, {});
    const std::size_t known = state_.adventure.visited.size();
    report.discovery = report.hero.has(hangtime::Event::room) && known > rooms_known_;
    const ScopedTimer timer{Work::animation};
    step_anims(adventure(), report);
    return report;
}

void Game::step_anims(const hangtime::Adventure& stock, TickReport& report) {
    for (std::size_t player = 0; player < players(); ++player) {
        if (!hero_alive(player)) continue;
        report.clips[player] =
            animator_.step(state_.anims[player], hero(player), stock.rules(),
                           stock.world(state_.adventure), own_events(report.hero, player));
    }
}

void Game::restart_anims() {
    for (std::size_t player = 0; player < players(); ++player)
        state_.anims[player] = animator_.start(hero(player));
}

std::vector<hangtime::Vec2> Game::predict_jump(double stick_x) const {
    using hangtime::Event;
    constexpr double longest_seconds = 3;
    hangtime::AdventureState state = state_.adventure;
    for (hangtime::Actor& actor : state.actors)
        actor = {.phase = hangtime::Actor::Phase::gone, .health = 0};
    const hangtime::Controls controls{hangtime::Button::jump, {stick_x, 0}};
    auto input =
        hangtime::Input::from(controls, hero().body.grounded ? hangtime::Buttons{} : controls.held);
    std::vector path{hero().body.feet()};
    for (int left = rules().ticks(longest_seconds); left > 0 && state.stage.players[0].alive();
         --left) {
        const hangtime::Events events = adventure().step(state, input);
        if (events.has(Event::portal)) break;
        input.pressed = {};
        path.push_back(state.hero().body.feet() + atlas().offset(room_index(), state.room));
        if (events.has(Event::land) || events.has(Event::goal) || events.has(Event::splash)) break;
    }
    return path;
}

std::optional<RoomView> Game::room(std::size_t index) const {
    using State = hangtime::AdventureState;
    std::shared_ptr<const State> state{std::shared_ptr<void>{}, &state_.adventure};
    if (index != room_index()) {
        auto there = adventure().seen_from(state_.adventure, index);
        if (!there) return std::nullopt;
        state = std::make_shared<const State>(std::move(*there));
    }
    return RoomView{
        index,      atlas().offset(room_index(), index), adventure(),
        state,      adventure().things(*state),          adventure().stage(*state).level(),
        look(index)};
}

std::vector<RoomView> Game::rooms_in(const hangtime::Box& area, std::size_t first) const {
    std::vector rooms{room(first).value_or(here())};
    const RoomView& from = rooms.front();
    for (const std::size_t index : atlas().rooms_near(from.index, area.moved(-from.offset))) {
        if (std::optional<RoomView> other = room(index)) rooms.push_back(std::move(*other));
    }
    return rooms;
}

std::vector<std::size_t> Game::visited() const {
    std::vector<std::size_t> rooms;
    for (const hangtime::RoomKey key : state_.adventure.visited) {
        if (const auto index = atlas().find(key)) rooms.push_back(*index);
    }
    if (rooms.empty()) rooms.push_back(room_index());
    std::ranges::sort(rooms);
    return rooms;
}

const RoomLook& Game::look(std::size_t index) const {
    return place_.world ? place_.world->look(index) : lone_look_;
}

std::vector<Find> Game::finds() const {
    std::vector<Find> found;
    const auto add = [&](std::size_t index, const auto& is_taken) {
        const hangtime::Stage* there = adventure().stage_in(index);
        for (std::size_t pickup = 0; there && pickup < there->level().pickups.size(); ++pickup) {
            if (is_taken(pickup)) found.push_back({index, adventure().prize(pickup, index)});
        }
    };
    const hangtime::AdventureState& state = state_.adventure;
    add(state.room, [&](std::size_t pickup) { return state.stage.taken.has(pickup); });
    for (const hangtime::RoomState& awake : state.awake)
        add(awake.room, [&](std::size_t pickup) { return awake.taken.has(pickup); });
    for (const hangtime::TakenInRoom& taken : state.taken) {
        const auto has = [&](std::size_t pickup) {
            return pickup / 64 == taken.word && (taken.bits >> pickup % 64 & 1) != 0;
        };
        if (const auto index = atlas().find(taken.room_key)) add(*index, has);
    }
    std::ranges::stable_sort(found, {}, &Find::room);
    return found;
}

int Game::gems_taken() const {
    return static_cast<int>(std::ranges::count_if(
        finds(), [](const Find& find) { return find.prize.kind == hangtime::PrizeKind::none; }));
}

int Game::gems_in_all() const {
    if (gems_in_all_) return *gems_in_all_;
    std::size_t count = 0;
    for (std::size_t index = 0; index < atlas().rooms().size(); ++index) {
        const hangtime::Things* all = adventure().things_in(index);
        if (all == nullptr) continue;
        count += adventure().stage_in(index)->level().pickups.size() - all->keys.size() -
                 all->abilities.size();
    }
    return gems_in_all_.emplace(static_cast<int>(count));
}

Tally Game::tally() const {
    const hangtime::Ticks ticks = state_.goal_tick > 0 ? state_.goal_tick : state_.tick();
    Tally sum{.seconds = 1.0 * ticks / rules().tick_rate(),
              .deaths = state_.deaths,
              .gems = gems_taken(),
              .all_gems = gems_in_all()};
    for (std::size_t index = 0; index < atlas().rooms().size(); ++index) {
        if (adventure().things_in(index) == nullptr) continue;
        const bool secret = !place_.title.empty() && look(index).secret;
        ++(secret ? sum.all_secrets : sum.all_rooms);
        if (adventure().visited(state_.adventure, index)) ++(secret ? sum.secrets : sum.rooms);
    }
    return sum;
}

std::optional<hangtime::Box> Game::pushed_crate() const {
    for (const hangtime::Crate& crate : state_.adventure.crates.all) {
        if (crate.pushed != 0 && crate.velocity.x != 0) return crate.bounds();
    }
    return std::nullopt;
}

void Game::step_with_box2d(const hangtime::Input& input) {
    const ScopedTimer timer{Work::physics};
    const hangtime::LevelView level = stage().world_at(state_.tick() + 1);
    const hangtime::Events events =
        physics_ ? physics_->step(stage(), state_.adventure.stage, input)
                 : stage().step(state_.adventure.stage, input,
                                hangtime::paper::PaperWorld{level, prop_->solid_sheets()});
    report_ = simulation_.finish_tick(state_, input, events);
    if (prop()) prop_->step(*this, state_, report_.prop);
}

}  // namespace demo
