#include "sim/game.hpp"

#include <bit>
#include <utility>

#include <hangtime/analysis/move_sheet.hpp>
#include <hangtime/paper/paper_world.hpp>

#include "sim/profiler.hpp"

namespace demo {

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

hangtime::Result<hangtime::Stage> make_stage(const Place& place, const hangtime::Tuning& tuning,
                                             const Switches& switches, int tick_rate) {
    if (const hangtime::Result<> fits = check_course(place.course); !fits) return fits.error();
    return hangtime::Stage::from(place.level, masked(tuning, switches), tick_rate,
                                 read_moves(*place.level).locked);
}

Game::Game(const HeroAnimator& animator, Place place, const hangtime::Tuning& tuning,
           const Switches& switches, int tick_rate)
    : animator_{animator},
      simulation_{make_stage(place, tuning, switches, tick_rate).value(), {}},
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
    state_ = simulation_.start(cast);
    state_.anim = animator_.start(hero());
    physics_.reset();
    if (hero_alone()) return;
    if (place_.add_bodies != nullptr)
        place_.add_bodies(physics_.emplace(
            hangtime::box2d::PhysicsLevel::from(place_.level, rules().tick_rate()).value()));
    if (prop_) prop_->restart(*this, state_);
    if (physics_ || prop_) state_.dummy.reset();
}

hangtime::Result<> Game::enter(Place place, const hangtime::Tuning& tuning) {
    const auto made = make_stage(place, tuning, switches_, rules().tick_rate());
    if (!made) return made.error();
    place_ = std::move(place);
    prop_ = place_.make_prop ? place_.make_prop() : nullptr;
    simulation_.stage = *made;
    simulation_.course = place_.course;
    restart();
    return {};
}

hangtime::Result<> Game::replace(Place place, const hangtime::Tuning& tuning) {
    const auto old_level = place_.level;
    const hangtime::StageState before = state_.stage;
    const int deaths_before = state_.deaths;
    if (auto entered = enter(std::move(place), tuning); !entered) return entered;
    const hangtime::Level& level = stage().level();

    // Checkpoints and pickups are known by where they are, as an edit can renumber them.
    const hangtime::Player& was = before.players[0];
    hangtime::Player& player = state_.stage.players[0];
    for (const hangtime::Box& checkpoint : level.checkpoints) {
        if (checkpoint.feet() == was.checkpoint) player.checkpoint = was.checkpoint;
    }
    for (std::size_t old = 0; old < old_level->pickups.size(); ++old) {
        for (std::size_t index = 0; before.taken.has(old) && index < level.pickups.size();
             ++index) {
            if (level.pickups[index].bounds == old_level->pickups[old].bounds)
                state_.stage.taken.add(index);
        }
    }
    state_.stage.tick = before.tick;
    state_.deaths = deaths_before;
    player.dead_ticks = was.dead_ticks;
    player.character = was.character;
    player.character.locked = stage().locked_at_start();
    const hangtime::LevelView world = stage().world_at(before.tick);
    if (overlaps(world, hero().body.bounds())) {
        player.character.teleport(hero().body.position);
        settle(player.character, rules(), world);
    }
    return {};
}

void Game::configure() {
    state_.knockback = switches_.on(Effect::knockback);
    if (prop()) prop_->configure(state_);
}

TickReport Game::step(const hangtime::Input& input, hangtime::Recorder* recorder) {
    configure();
    if (!rewinds())
        step_with_box2d(input);
    else if (recorder != nullptr)
        recorder->step(simulation_, state_, std::span{&input, 1});
    else
        simulation_.step(state_, {&input, 1});
    return animate();
}

TickReport Game::show(const hangtime::Playback& playback, bool whole) {
    const HeroAnim anim = state_.anim;
    if (whole) {
        state_ = playback.state_as<GameState>();
    } else {
        state_.stage = playback.state();
        state_.cast = Cast::hero_alone;
        state_.dummy.reset();
        state_.enemies.clear();
        state_.balls.clear();
    }
    state_.anim = anim;
    simulation_.stage = playback.stage();
    if (playback.inputs().empty()) {
        state_.anim = animator_.start(hero());
        return {};
    }
    if (!whole) report_ = simulation_.finish_tick(state_, playback.inputs()[0], playback.events());
    return animate();
}

TickReport Game::animate() {
    TickReport report = std::exchange(report_, {});
    if (hero_alive()) {
        report.clip = animator_.step(state_.anim, hero(), rules(),
                                     stage().world_at(state_.stage.tick), report.hero);
    }
    return report;
}

std::vector<hangtime::Vec2> Game::predict_jump(double stick_x) const {
    return hangtime::predict_jump(stage(), state_.stage, stick_x);
}

int Game::gems() const {
    int count = 0;
    for (const std::uint64_t word : state_.stage.taken.words) count += std::popcount(word);
    return count;
}

void Game::step_with_box2d(const hangtime::Input& input) {
    const ScopedTimer timer{Work::physics};
    const hangtime::LevelView level = stage().world_at(state_.stage.tick + 1);
    const hangtime::Events events =
        physics_ ? physics_->step(stage(), state_.stage, input)
                 : stage().step(state_.stage, input,
                                hangtime::paper::PaperWorld{level, prop_->solid_sheets()});
    report_ = simulation_.finish_tick(state_, input, events);
    if (prop()) prop_->step(*this, state_, report_.prop);
}

}  // namespace demo
