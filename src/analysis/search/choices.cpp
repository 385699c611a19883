#include "analysis/search/choices.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

#include <hangtime/character/flip.hpp>

#include "character/inside.hpp"
#include "character/move_schedule.hpp"

namespace hangtime::detail::search {
namespace {

using Until = SearchChoice::Until;

/// Chords that a probe presses whole, to learn at once that the game answers none of their buttons.
/// Neighbours are apart, since they are often opposites that would cancel out.
constexpr std::array<Buttons, 2> probe_groups{
    Buttons{Button::up, Button::jump, Button::attack, Button::custom1, Button::custom3,
            Button::custom5, Button::custom7},
    Buttons{Button::down, Button::dash, Button::grab, Button::custom2, Button::custom4,
            Button::custom6, Button::custom8}};

/// A flight that may be the highest or the longest is followed to its end.
Until until_for_own_button(const SearchState& now) {
    return now.body().grounded || now.detail != Detail::usual ? Until::landing : Until::new_key;
}

}  // namespace

Prober::Prober(const AnyGame& game, const AnyState& start, const Keys& keys)
    : game_{game}, keys_{keys}, head_{game, start} {
    for (const auto& move : Inside::schedule(game.rules()).moves()) {
        if (!is_custom(move->id)) continue;
        for (const Trial& trial : move->trials(game.rules().tick_rate())) {
            for (const Hold& hold : trial.script) remember(hold.controls.held - sideways);
        }
    }
}

void Prober::remember(Buttons chord) {
    if (!chord.any() || std::find(chords_.begin(), chords_.end(), chord) != chords_.end()) return;
    chords_.push_back(chord);
    if (std::has_single_bit(chord.bits())) singles_ = singles_ | chord;
}

Prober::Outcome Prober::outcome() {
    keys_.survey(head_, survey_);
    const Character& hero = head_.hero();
    return {
        {survey_.game.exact + survey_.things.wounds.value, hero.active - keys_.built_in_moves()},
        {hero.body.position, hero.body.velocity + hero.body.carried, hero.body.size, head_.won(),
         head_.dead()}};
}

/// The built-in moves are locked, so that what starts is the game's.
Prober::Outcome Prober::probe(const SearchState& now, Buttons held, Buttons pressed) {
    head_.load(now);
    head_.lock(keys_.built_in_moves() | keys_.avoided());
    head_.step(Input::from({held | pressed}, now.held - pressed));
    return outcome();
}

bool Prober::differs(const Baseline& base, const Outcome& outcome, Buttons tried) {
    const bool moved = outcome.motion != base.outcome.motion && (tried - base.covered).any();
    if (!moved && outcome.game == base.outcome.game) return false;
    // Outside a bare stage, a change of state alone is more likely a lever than a move.
    const bool by_move =
        moved || game_.is_stage() || outcome.game.active != base.outcome.game.active;
    found_air_move_ = found_air_move_ || (by_move && !base.now.body().grounded);
    return true;
}

bool Prober::answers(const Baseline& base, Buttons pressed) {
    return pressed.any() && differs(base, probe(base.now, base.held, pressed), pressed);
}

/// Remembers the buttons of `group` that are answered, or else the least chord of them that is.
void Prober::discover(const Baseline& base, Buttons group) {
    const Outcome all = probe(base.now, base.held, group);
    if (all.game == base.outcome.game) {
        if (all.motion == base.outcome.motion) return;
        group = group - base.covered;
        if (!answers(base, group)) return;
    }
    const std::size_t known = chords_.size();
    for_each_button(group, [&](Button button) {
        if (answers(base, button)) remember(button);
    });
    if (chords_.size() > known) return;
    for_each_button(group, [&](Button button) {
        if (answers(base, group - button)) group = group - button;
    });
    remember(group);
}

void Prober::add_presses(const Baseline& base) {
    for (const Buttons group : probe_groups) discover(base, group - singles_ - base.held);
    // Sooner or later, half of the buttons at random hold any chord that those two split.
    const auto half = Buttons::from_bits(static_cast<std::uint16_t>(random_.next()));
    if (!(base.held & sideways).any()) discover(base, half - sideways - singles_ - base.held);
    const Buttons kept = base.held - sideways;
    for (const Buttons chord : chords_) {
        if ((chord & kept).any()) continue;
        const Baseline with{base.now, base.held, base.covered, probe(base.now, base.held, chord)};
        if (!differs(base, with.outcome, chord)) continue;
        answered_.push_back({kept | chord, chord});
        // It may be aimed.
        if (((kept | chord) & Buttons{Button::up, Button::down}).any()) continue;
        for (const Button aim : {Button::up, Button::down}) {
            if (differs(with, probe(base.now, base.held | aim, chord), aim))
                answered_.push_back({kept | chord | aim, chord});
        }
    }
}

const std::vector<Prober::Answered>& Prober::answered_at(const SearchState& now, Buttons steer,
                                                         const Covered& covered) {
    answered_.clear();
    const Outcome released = probe(now, steer, {});
    add_presses({now, steer, covered.to_press, released});

    const auto try_keeping = [&](Buttons kept) {
        const Outcome keeping = probe(now, steer | kept, {});
        Baseline without{now, steer, covered.to_keep, released};
        // What a built-in move makes of some of them is no answer to the rest.
        if (const Buttons some = kept & covered.to_keep; some.any() && some != kept)
            without.outcome.motion = probe(now, steer | some, {}).motion;
        if (!differs(without, keeping, kept)) return;
        answered_.push_back({kept});
        add_presses({now, steer | kept, covered.to_press, keeping});
    };
    const Buttons held = now.held - sideways;
    if (held.any()) try_keeping(held);
    if (!std::has_single_bit(held.bits())) for_each_button(held, try_keeping);
    return answered_;
}

bool Prober::is_answered(const SearchState& now, const SearchChoice& choice) {
    const auto after = [&](Buttons held) {
        head_.load(now);
        Buttons before = now.held - choice.pressed;
        for (Ticks tick = 0; tick < choice.answered_within; ++tick)
            head_.step(Input::from({held}, std::exchange(before, held)));
        return outcome();
    };
    const Outcome without = after(choice.held - choice.pressed);
    return differs({now, {}, {}, without}, after(choice.held), choice.pressed);
}

bool Prober::heeds_clock(const SearchState& now) {
    // An odd number of primes, so that each is tried both ways and no period divides them all.
    constexpr std::array<Ticks, 7> delays{7, 31, 97, 307, 1009, 3001, 20011};
    constexpr Ticks length = 4;
    if (keys_.is_beside_platform(now)) return false;
    const std::size_t turn = clock_probes_++;
    const Buttons held = MoveChoices::toward(turn % 2 == 0 ? 1 : -1) | now.probed;
    const auto after = [&](Ticks delay) {
        head_.load(now);
        head_.shift_clock(delay);
        for (Ticks tick = 0; tick < length; ++tick)
            head_.step(Input::from({held}, tick == 0 ? now.held : held));
        return outcome();
    };
    const Outcome at_once = after(0);
    const Outcome later = after(delays[turn % delays.size()]);
    return at_once.game != later.game || at_once.motion != later.motion;
}

/// Keeps the choices in order: right, left and straight on, and then those that a move aims.
class Chooser::List final : public MoveChoices {
public:
    List(Chooser& chooser, const SearchState& now, const Character& seen, const Survey& survey)
        : MoveChoices{seen, chooser.game_.rules()},
          chooser_{chooser},
          now_{now},
          may_be_answered_{chooser.keys_.has_game_code() || survey.things.near_actor} {}

    void add(const SearchChoice& choice) override {
        insert(choice.launch ? 8 : 6 + (choice.pressed.any() ? 1 : 0), choice);
    }

    void add_steered(int way, SearchChoice choice) override {
        choice.held = choice.held | toward(way);
        const int turn = way == 0 ? 2 : (way < 0 ? 1 : 0);
        insert(2 * turn + (choice.pressed.any() ? 1 : 0), choice);
    }

    bool is_near(SensorKind kind, double margin) override {
        const AnyGame& game = chooser_.game_;
        bool found = false;
        const auto look = [&](const World& world) {
            for (const Sensor& sensor :
                 sensors_in(world, now_.body().bounds().grown(margin), hero.body.mask))
                found = found || sensor.kind == kind;
        };
        if (now_.whole) {
            game->with_world(now_.whole->get(), look);
            return found;
        }
        const Stage& stage = *game.facts().stage;
        const auto [has, is_new] = chooser_.level_has_.try_emplace(kind);
        if (is_new) has->second = !find_sensors(stage.level(), kind).empty();
        if (has->second) look(stage.world_at(now_.tick));
        return found;
    }

private:
    void insert(int rank, SearchChoice choice) {
        // A coarse map leaves the very highest and longest flights to refining.
        if (!chooser_.keys_.is_fine()) choice.detail = Detail::usual;
        if (choice.answered_within > 0 &&
            !(may_be_answered_ && chooser_.prober_->is_answered(now_, choice)))
            return;
        std::vector<int>& ranks = chooser_.ranks_;
        const auto place = std::upper_bound(ranks.begin(), ranks.end(), rank);
        chooser_.choices_.insert(chooser_.choices_.begin() + (place - ranks.begin()), {choice});
        ranks.insert(place, rank);
    }

    Chooser& chooser_;
    const SearchState& now_;
    bool may_be_answered_;
};

Chooser::Chooser(const AnyGame& game, const AnyState& start, const Keys& keys, Buttons more)
    : game_{game}, keys_{keys}, more_{more - sideways - Button::jump} {
    for (const auto& move : Inside::schedule(game.rules()).moves()) {
        const AnyMove::ChoiceHook hook = move->choice_hook();
        if (hook != nullptr && !keys.avoided().has(move->id)) hooks_.emplace_back(move.get(), hook);
    }
    if (keys.has_game_code() || keys.has_things()) prober_.emplace(game, start, keys);
}

const std::vector<Choice>& Chooser::choices_at(const SearchState& now, const Survey& survey) {
    choices_.clear();
    ranks_.clear();
    std::optional<Character> image;
    const Character& hero =
        now.body().flipped ? image.emplace(upright(now.player.character)) : now.player.character;
    List list{*this, now, hero, survey};
    list.detail = now.detail;
    list.air_moves = survey.acts_in_air;
    for (const int way : {1, -1, 0}) add_steering(list, now, way);
    // From below a wall's foot, a jump may pass under a ceiling that any earlier one would hit.
    if (keys_.is_last_wall_chance(hero))
        list.add_steered(-hero.wall.side, {Button::jump, Button::jump, Until::landing});
    for (const auto& [move, hook] : hooks_) {
        if (!(hero.locked - hero.active).has(move->id)) hook(*move, hero, list);
    }
    if (keys_.has_game_code()) add_probed(now, list.useless);
    return choices_;
}

void Chooser::add_steering(List& list, const SearchState& now, int way) const {
    const Body& body = now.body();
    const bool starts_running = body.grounded && way != 0 && body.velocity.x * way <= 0;
    list.add_steered(way, {.until = starts_running ? Until::top_speed : Until::new_key});
    if (keys_.jump_is_held(now.player.character, now.held)) list.add_steered(way, {Button::jump});
    // Letting go of a button may launch the body, as after a charge.
    if (now.probed.any() && body.grounded) list.add_steered(way, {.until = Until::landing});
    for_each_button(more_, [&](Button button) {
        list.add_steered(way, {button, button, until_for_own_button(now)});
        if (now.held.has(button)) list.add_steered(way, {button});
    });
}

void Chooser::add_probed(const SearchState& now, Buttons useless) {
    Prober::Covered covered{useless, useless};
    for (const Choice& choice : choices_) {
        covered.to_press = covered.to_press | choice.held;
        covered.to_keep = covered.to_keep | (choice.held - choice.pressed);
    }
    const std::size_t listed = choices_.size();
    for (const int way : {1, -1, 0}) {
        const Buttons steer = MoveChoices::toward(way);
        for (const auto [held, pressed] : prober_->answered_at(now, steer, covered)) {
            choices_.push_back({{steer | held, pressed, until_for_own_button(now)}, held});
            // It may be held through a jump, as a button to sprint is.
            for (std::size_t i = 0; i < listed && !held.has(Button::jump); ++i) {
                const Choice jump = choices_[i];
                if (jump.held != (steer | Button::jump) || !jump.pressed.any()) continue;
                choices_.push_back(
                    {{jump.held | held, jump.pressed | pressed, jump.until, jump.detail}, held});
            }
        }
    }
}

}  // namespace hangtime::detail::search
