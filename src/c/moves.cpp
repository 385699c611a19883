// A move that is written in the host's language.
#include <cstddef>

#include <hangtime/base/text.hpp>

#include "c/objects.hpp"

namespace hangtime::c {

struct MoveDefinition {
    struct Key {
        std::string name;
        std::string help;
        Unit unit;
        Range legal;
    };

    Fields fields;
    void* user;
    std::array<ht_move_fn, 4> phases;
    std::vector<Key> keys{};
};

struct HostMove {
    std::shared_ptr<const MoveDefinition> definition;
    std::vector<double> params{};
    bool enabled = true;
};

void run_phase(const HostMove& move, std::size_t state_offset, detail::Phase phase, Tick& tick);

}  // namespace hangtime::c

namespace hangtime::detail {

/// The usual model takes the size of the state and the phases from the move's type.
template <>
struct MoveModel<c::HostMove> final : AnyMove {
    static inline MoveType tag{"hangtime::c::HostMove"};

    c::HostMove move;

    explicit MoveModel(c::HostMove value) : move{std::move(value)} {}

    const MoveType* type() const override { return &tag; }
    std::unique_ptr<AnyMove> clone() const override { return std::make_unique<MoveModel>(*this); }
    void assign(const AnyMove& other) override { *this = static_cast<const MoveModel&>(other); }

    /// Whole words, so that the host can use each move's state in place.
    std::size_t state_size() const override {
        return (move.definition->fields.bytes() + 7) / 8 * 8;
    }
    void add_state(StateTable& table, std::uint8_t* place) const override {
        move.definition->fields.describe(table, "moves." + name + '.', place);
    }
    void reset(Character& hero, Reset cause) const override {
        if (cause == Reset::respawn || (cause == Reset::teleport && hero.interrupted.has(id)))
            std::fill_n(hero.custom_state.data() + state_offset, state_size(), std::uint8_t{});
    }
    bool enabled() const override { return move.enabled; }
    void add_params(ParamTable& table) override {
        table.add("enabled", move.enabled, "Whether the move is on.");
        auto value = move.params.begin();
        for (const auto& key : move.definition->keys)
            table.add(key.name, *value++, {key.unit, key.legal, key.legal, key.help});
    }
    void prepare(int /*tick_rate*/) override {}
    std::vector<Trial> trials(int /*tick_rate*/) const override { return {}; }
    Hook hook(Phase phase) const override {
        constexpr std::array<Hook, 4> hooks{call<Phase::sense>, call<Phase::choose>,
                                            call<Phase::steer>, call<Phase::react>};
        const auto index = static_cast<std::size_t>(phase);
        return move.definition->phases[index] != nullptr ? hooks[index] : nullptr;
    }
    KeyHook key_hook() const override { return nullptr; }
    ChoiceHook choice_hook() const override { return nullptr; }

private:
    template <Phase In>
    static void call(const AnyMove& any, Tick& tick) {
        c::run_phase(static_cast<const MoveModel&>(any).move, any.state_offset, In, tick);
    }
};

}  // namespace hangtime::detail

namespace hangtime::c {
namespace {

static_assert(offsetof(Character, custom_state) % alignof(double) == 0);

/// A tick, and the host's copy of it.
struct SharedTick {
    Tick& tick;
    detail::Phase phase;
    ht_tick shown{};

    void show() {
        const Body& body = tick.hero.body;
        const Steering& steering = tick.steering;
        shown.grounded = body.grounded;
        shown.wall = body.wall;           // NOLINT(bugprone-signed-char-misuse): it is a number
        shown.facing = tick.hero.facing;  // NOLINT(bugprone-signed-char-misuse)
        shown.active = tick.active();
        shown.free = tick.free();
        shown.landed = tick.moved.landed;
        shown.bonked = tick.moved.ceiling;
        shown.position = to_c(body.position);
        shown.velocity = to_c(body.velocity);
        shown.footing = tick.footing;
        shown.direction = steering.direction;
        shown.control = steering.control;
        shown.max_speed = steering.run.max_speed;
        shown.rising_gravity = steering.gravity.rising;
        shown.falling_gravity = steering.gravity.falling;
        shown.max_fall_speed = steering.gravity.max_fall_speed;
    }

    /// Only what the host changed is checked, as a built-in move may go beyond these ranges.
    void take_edits() {
        if (phase == detail::Phase::sense) tick.footing = shown.footing != 0;
        if (phase != detail::Phase::steer) return;
        const auto edit = [](double& field, double value, Range legal, const char* name) {
            if (value != field) field = within(value, legal, name);
        };
        constexpr Range any_gravity{1e-6, 1e6};
        Steering& steering = tick.steering;
        edit(steering.direction, shown.direction, {-1, 1}, "tick.direction");
        edit(steering.control, shown.control, {0, 1e4}, "tick.control");
        edit(steering.run.max_speed, shown.max_speed, {0, 1e4}, "tick.max_speed");
        edit(steering.gravity.rising, shown.rising_gravity, any_gravity, "tick.rising_gravity");
        edit(steering.gravity.falling, shown.falling_gravity, any_gravity, "tick.falling_gravity");
        edit(steering.gravity.max_fall_speed, shown.max_fall_speed, {0, 1e4},
             "tick.max_fall_speed");
    }
};

template <class Use>
std::int32_t in_tick(const char* function, const ht_tick* given, const Use& use) {
    return guarded(function, [&] {
        auto& shared = *static_cast<SharedTick*>(Callback::context_of(Callback::Type::move));
        require(given == &shared.shown, "the tick is not the one that the callback was given");
        shared.take_edits();
        const bool answer = use(shared);
        shared.show();
        return answer;
    });
}

Unit unit_named(const char* name) {
    for (int unit = 0; name != nullptr && unit <= static_cast<int>(Unit::factor); ++unit) {
        if (unit_name(static_cast<Unit>(unit)) == name) return static_cast<Unit>(unit);
    }
    return Unit::none;
}

HostMove host_move_of(const ht_move_def& given) {
    MoveDefinition definition{{given.fields, given.field_count, given.data_size},
                              given.user,
                              {given.sense, given.choose, given.steer, given.react}};
    std::vector<double> values;
    count_of(given.param_count, "param_count", 256);
    take_each(given.params, given.param_count, "param", [&](const ht_param& param) {
        Range legal{-1e6, 1e6};
        if (param.min != 0 || param.max != 0) {
            legal = {within(param.min, any_number, "param.min"),
                     within(param.max, {param.min, any_number.max}, "param.max")};
        }
        values.push_back(within(param.value, legal, "param.value"));
        definition.keys.push_back({lower_case(name_of(param.key, "param.key")),
                                   param.help != nullptr ? param.help : "", unit_named(param.unit),
                                   legal});
    });
    return {std::make_shared<const MoveDefinition>(std::move(definition)), std::move(values)};
}

}  // namespace

void run_phase(const HostMove& move, std::size_t state_offset, detail::Phase phase, Tick& tick) {
    SharedTick shared{tick, phase};
    shared.shown.size = sizeof(ht_tick);
    shared.shown.input = to_c(tick.input);
    shared.shown.seconds = tick.rules.tick_seconds();
    shared.shown.params = move.params.data();
    shared.shown.data = tick.hero.custom_state.data() + state_offset;
    shared.show();
    const Callback callback{Callback::Type::move, &shared};
    const MoveDefinition& definition = *move.definition;
    callback.check(
        definition.phases[static_cast<std::size_t>(phase)](definition.user, &shared.shown));
    shared.take_edits();
}

extern "C" {

HT_API std::int32_t ht_tuning_add_move(ht_tuning* tuning, const ht_move_def* move) {
    return guarded(__func__, [&] {
        auto& object = get<TuningObject>(tuning);
        Callback::refuse_inside();
        require(!object.has_characters && !object.watch,
                "add moves before watching a file, or making a character or a game",
                HT_NOT_ALLOWED);
        const ht_move_def given = take(move, "move");
        Tuning longer = object.values;
        const std::size_t bytes =
            longer.moves.add(lower_case(name_of(given.name, "move.name")), host_move_of(given))
                .definition->fields.bytes();
        object.adopt(longer);
        object.index();
        std::vector<TuningObject::OwnMove>& moves = object.own_moves;
        moves.push_back(
            {moves.empty() ? 0 : (moves.back().offset + moves.back().bytes + 7) / 8 * 8, bytes});
        return moves.size() - 1;
    });
}

HT_API std::int32_t ht_tick_take_press(ht_tick* tick, std::uint32_t button) {
    return in_tick(__func__, tick, [&](SharedTick& shared) {
        require(std::has_single_bit(buttons_of(button).bits()), "name just one button");
        return shared.tick.hero.presses.take(static_cast<Button>(std::countr_zero(button)),
                                             shared.tick.rules.buffer_ticks());
    });
}

HT_API std::int32_t ht_tick_begin(ht_tick* tick, std::int32_t take_control) {
    return in_tick(__func__, tick, [&](SharedTick& shared) {
        take_control != 0 ? shared.tick.take_control() : shared.tick.begin();
        return false;
    });
}

HT_API std::int32_t ht_tick_end(ht_tick* tick) {
    return in_tick(__func__, tick, [](SharedTick& shared) {
        shared.tick.end();
        return false;
    });
}

HT_API std::int32_t ht_tick_launch(ht_tick* tick, double x, double y) {
    return in_tick(__func__, tick, [&](SharedTick& shared) {
        shared.tick.launch(vec2_of(x, y, any_speed));
        return false;
    });
}

HT_API std::int32_t ht_tick_speed_to_rise(ht_tick* tick, double height, double* speed) {
    return in_tick(__func__, tick, [&](SharedTick& shared) {
        present(speed, "speed") = shared.tick.speed_to_rise(within(height, {0, 1e4}, "height"));
        return false;
    });
}

HT_API std::int32_t ht_tick_hold_velocity(ht_tick* tick, double x, double y) {
    return in_tick(__func__, tick, [&](SharedTick& shared) {
        require(shared.phase == detail::Phase::steer, "it is only for `steer`", HT_NOT_ALLOWED);
        const Vec2 velocity = vec2_of(x, y, any_speed);
        shared.tick.hold_velocity(velocity, velocity);
        return false;
    });
}

HT_API std::int32_t ht_tick_find_wall(ht_tick* tick, std::int32_t side, double reach) {
    return in_tick(__func__, tick, [&](SharedTick& shared) {
        return shared.tick
            .find_wall(within(side, {-1, 1}, "side"), within(reach, {0, 1e4}, "reach"))
            .has_value();
    });
}

HT_API std::int32_t ht_tick_emit(ht_tick* tick, std::int32_t type, double strength,
                                 std::uint32_t id) {
    return in_tick(__func__, tick, [&](SharedTick& shared) {
        // The later ones are the stage's and the things', whose ids are indices.
        shared.tick.emit(static_cast<Event>(within(type, {0, HT_EVENT_STRIKE}, "type")),
                         within(strength, any_number, "strength"), id);
        return false;
    });
}

}  // extern "C"

}  // namespace hangtime::c
