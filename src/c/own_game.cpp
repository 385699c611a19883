// A game of the host's own, as a `GameInterface`. Its state is one block: an `AdventureState` or
// the characters, and then the host's data.
#include <hangtime/base/text.hpp>

#include "c/objects.hpp"

namespace hangtime::c {

/// What a host's game is under any tuning.
struct GameDefinition {
    ht_game_def given;  ///< Of its pointers, only `user` and the callbacks still hold.
    std::string name;
    Fields fields;
    std::string start_data;
    std::size_t players;
    std::size_t data_offset;
    WorldObject world;
    StateObject* lent;  ///< Whatever plays the game keeps this alive.
};

class HostGame final : public GameInterface {
public:
    HostGame(std::shared_ptr<const GameDefinition> definition, Rules rules,
             std::optional<AnyGame> stock)
        : definition_{std::move(definition)}, rules_{std::move(rules)}, stock_{std::move(stock)} {
        const ht_game_def& given = definition_->given;
        if (stock_) {
            facts_ = stock_->facts();
            facts_.own_goal = facts_.own_goal || given.won != nullptr;
        } else {
            facts_.rules = &rules_;
            facts_.trivially_copyable = true;
            const Box bounds = box_of(&given.bounds, "game.bounds");
            if (bounds.min != bounds.max) facts_.bounds = bounds;
            const Vec2 goal = vec2_of(given.goal, any_place, "game.goal");
            if (goal != Vec2{}) facts_.goal = goal;
        }
        facts_.name = definition_->name;
        facts_.version = std::max(given.version, 1);
        facts_.state_bytes = definition_->data_offset + definition_->fields.bytes();
    }

    GameFacts facts() const override { return facts_; }

    StateTable describe_state() const override {
        const Block sample = blank();
        StateTable table{sample.get(), facts_.state_bytes, &facts_.rules->tuning().moves};
        if (stock_) table.add("adventure", *static_cast<AdventureState*>(sample.get()));
        int number = 0;
        for (Character& character : characters(sample.get()))
            table.add("players[" + std::to_string(number++) + ']', character);
        definition_->fields.describe(table, "data.", data(sample.get()));
        return table;
    }

    Result<std::shared_ptr<const GameInterface>> retuned(const Tuning& tuning,
                                                         int tick_rate) const override {
        Result<Rules> rules = Rules::from(tuning, tick_rate);
        if (!rules) return rules.error();
        std::optional<AnyGame> stock;
        if (stock_) {
            Result<AnyGame> made = stock_->retuned(tuning, tick_rate);
            if (!made) return made.error();
            stock = std::move(made).value();
        }
        return {
            std::make_shared<HostGame>(definition_, std::move(rules).value(), std::move(stock))};
    }

    void* new_state(const void* from) const override {
        Block state = blank();
        if (from != nullptr) {
            copy_state(state.get(), from);
            return state.release();
        }
        definition_->start_data.copy(data(state.get()), definition_->fields.bytes());
        if (stock_)
            *static_cast<AdventureState*>(state.get()) =
                facts_.adventure->start(definition_->players);
        for (Character& character : characters(state.get())) {
            character = Character{to_vec2(definition_->given.spawn)};
            settle(character, rules_, world(state.get()));
        }
        return state.release();
    }
    void copy_state(void* to, const void* from) const override {
        const std::size_t start = stock_ ? definition_->data_offset : 0;
        if (stock_) (*stock_)->copy_state(to, from);
        std::memmove(static_cast<char*>(to) + start, static_cast<const char*>(from) + start,
                     facts_.state_bytes - start);
    }
    void delete_state(void* state) const override {
        if (stock_) std::destroy_at(static_cast<AdventureState*>(state));
        ::operator delete(state);
    }

    Events step(void* state, std::span<const Input> inputs) const override {
        Events events;
        // A check gives only the first player's.
        std::array<Input, HT_MAX_PLAYERS> all{};
        const std::size_t count = players(state);
        std::copy_n(inputs.begin(), std::min(inputs.size(), count), all.begin());
        const ht_game_def& given = definition_->given;
        if (given.step == nullptr) {
            step_base(state, {all.data(), count}, events);
            return events;
        }
        std::array<ht_input, HT_MAX_PLAYERS> shown{};
        std::transform(all.begin(), all.end(), shown.begin(), [](Input one) { return to_c(one); });
        bool stepped = false;
        const Loan loan{*this, state, events, &events};
        const Callback callback{Callback::Type::step, &stepped};
        callback.check(given.step(given.user, loan.handle(), data(state), shown.data(),
                                  static_cast<std::int32_t>(count)));
        require(stepped, "an ht_step_fn must call ht_state_step_base", HT_CALLBACK_FAILED);
        return events;
    }

    void step_base(void* state, std::span<const Input> inputs, Events& events) const {
        if (stock_) {
            const Vec2 before = origin(state);
            const Events happened = (*stock_)->step(state, inputs);
            // All of a tick's positions count from the room in which it ends.
            for (EventRecord& event : events) event.position += before - origin(state);
            for (const EventRecord& event : happened) events.push(event);
        }
        const WholeWorld whole = world(state);
        std::uint8_t player = 0;
        for (Character& character : characters(state)) {
            for (EventRecord event :
                 hangtime::step(character, rules_, inputs[player], whole.quickest())) {
                event.actor = player;
                events.push(event);
            }
            ++player;
        }
    }

    const Character& hero(const void* state, int player) const override {
        if (stock_) return (*stock_)->hero(state, player);
        return static_cast<const Character*>(state)[player];
    }
    bool won(const void* state) const override {
        if (const ht_ask_fn question = definition_->given.won) return ask(question, state);
        return stock_ ? (*stock_)->won(state) : is_in(SensorKind::goal, state);
    }
    bool lost(const void* state) const override {
        if (const ht_ask_fn question = definition_->given.lost) return ask(question, state);
        return stock_ ? (*stock_)->lost(state) : is_in(SensorKind::hazard, state);
    }
    std::size_t players(const void* state) const override {
        return stock_ ? (*stock_)->players(state) : definition_->players;
    }
    std::optional<Ticks> tick(const void* state) const override {
        return stock_ ? (*stock_)->tick(state) : hero(state, 0).tick;
    }
    const StageState* stage_state(const void* state) const override {
        return stock_ ? (*stock_)->stage_state(state) : nullptr;
    }
    const AdventureState* adventure_state(const void* state) const override {
        return stock_ ? static_cast<const AdventureState*>(state) : nullptr;
    }
    std::size_t room(const void* state) const override {
        return stock_ ? (*stock_)->room(state) : 0;
    }
    const Stage* stage_at(const void* state) const override {
        return stock_ ? (*stock_)->stage_at(state) : nullptr;
    }
    void with_world(const void* state,
                    const std::function<void(const World&)>& look) const override {
        stock_ ? (*stock_)->with_world(state, look) : look(world(state));
    }
    Result<> validate(const void* state) const override {
        return stock_ ? (*stock_)->validate(state) : Result<>{};
    }

private:
    struct Deleter {
        const HostGame* game;
        void operator()(void* state) const { game->delete_state(state); }
    };
    using Block = std::unique_ptr<void, Deleter>;

    /// Shows a state through the handle that callbacks get, which an outer one may be using too.
    class Loan {
    public:
        Loan(const HostGame& game, void* state, const Events& events, Events* new_events)
            : lent_{*game.definition_->lent},
              outer_{
                  std::exchange(lent_.window, {state, &game, &game.facts_, &events, new_events})} {}
        Loan(const Loan& other) = delete;
        Loan& operator=(const Loan& other) = delete;
        ~Loan() { lent_.window = outer_; }

        ht_state* handle() const { return lent_.game.callback->handle(); }

    private:
        StateObject& lent_;
        StateObject::Window outer_;
    };

    /// With every field at its default.
    Block blank() const {
        void* memory = ::operator new(facts_.state_bytes);
        std::memset(memory, 0, facts_.state_bytes);
        if (stock_) ::new (memory) AdventureState;
        const std::span<Character> all = characters(memory);
        std::uninitialized_value_construct(all.begin(), all.end());
        return {memory, Deleter{this}};
    }

    /// None on the stock game.
    std::span<Character> characters(void* state) const {
        return {static_cast<Character*>(state), stock_ ? 0 : definition_->players};
    }
    char* data(void* state) const { return static_cast<char*>(state) + definition_->data_offset; }
    const char* data(const void* state) const {
        return static_cast<const char*>(state) + definition_->data_offset;
    }
    WholeWorld world(const void* state) const {
        return WholeWorld{definition_->world, data(state)};
    }
    Vec2 origin(const void* state) const { return definition_->lent->game.origin_of(room(state)); }

    bool is_in(SensorKind kind, const void* state) const {
        return sensed(world(state), hero(state, 0), kind).has_value();
    }
    bool ask(ht_ask_fn question, const void* state) const {
        const Events none;
        const Loan loan{*this, const_cast<void*>(state), none, nullptr};
        const Callback callback{Callback::Type::ask};
        return callback.check(question(definition_->given.user, loan.handle(), data(state))) > 0;
    }

    std::shared_ptr<const GameDefinition> definition_;
    Rules rules_;
    std::optional<AnyGame> stock_;
    GameFacts facts_;
};

namespace {

/// The state of the step callback that is running.
StateObject& stepping(ht_state* handle) {
    StateObject& state = live_state(handle);
    Callback::context_of(Callback::Type::step);
    require(&state == state.game.callback.get(), "it is not the state that the callback was given",
            HT_NOT_ALLOWED);
    state.write();
    return state;
}

std::string game_name_of(const char* text) {
    std::string name = text != nullptr ? text : "game";
    require(!name.empty() && name.size() <= 64 && printable(name, 100) == name,
            "game.name is from 1 to 64 bytes of printable text");
    require(name != Adventure::name, "game.name is that of the stock game");
    return name;
}

}  // namespace

extern "C" {

HT_API ht_game* ht_game_define(const ht_game_def* game, ht_tuning* tuning, std::int32_t players) {
    return guarded(__func__, [&] {
        const ht_game_def given = take(game, "game");
        require((given.level == nullptr) != (given.world == nullptr),
                "give the game either a level or a world");
        count_of(given.version, "game.version");
        vec2_of(given.spawn, any_place, "game.spawn");
        const std::shared_ptr<GameObject> object = new_game(given.level, tuning, players);
        Fields fields{given.fields, given.field_count, given.data_size};
        object->data = {
            object->level ? sizeof(AdventureState) : object->players * sizeof(Character),
            fields.bytes()};
        object->callback = std::make_unique<Lent<StateObject>>(*object);
        for (std::size_t player = 0; player < object->players; ++player)
            object->callback->character(player);

        const auto definition = std::make_shared<const GameDefinition>(GameDefinition{
            given, game_name_of(given.name), std::move(fields),
            std::string{given.data != nullptr ? bytes_of(given.data, given.data_size) : ""},
            object->players, object->data->offset,
            object->level ? WorldObject{} : get<WorldObject>(given.world), object->callback.get()});
        std::optional<AnyGame> stock;
        if (object->level) stock = stock_game_of(*object);
        object->tuned.emplace(
            std::make_shared<HostGame>(definition, object->tuning->rules, std::move(stock)));
        return publish_game(object);
    });
}

HT_API std::int32_t ht_state_step_base(ht_state* state, const ht_input* inputs,
                                       std::int32_t count) {
    return guarded(__func__, [&] {
        StateObject& object = stepping(state);
        const auto& game = static_cast<const HostGame&>(object.play());
        const Inputs taken{inputs, count, game.players(object.window.state)};
        bool& stepped = *static_cast<bool*>(Callback::context_of(Callback::Type::step));
        require(!stepped, "this tick has already been taken", HT_NOT_ALLOWED);
        const Busy busy{object.window.busy};
        game.step_base(object.window.state, taken, *object.window.new_events);
        stepped = true;
        return object.window.events->size();
    });
}

HT_API std::int32_t ht_state_emit(ht_state* state, const ht_event* event) {
    return guarded(__func__, [&] {
        const StateObject& object = stepping(state);
        const ht_event given = take(event, "event");
        const GameInterface& play = object.play();
        const void* whole = object.read();
        // Tools take the ids of the stock game's events for indices.
        const double last_type = object.game.level ? HT_EVENT_STRIKE : HT_EVENT_ROOM;
        object.window.new_events->push(
            {.type = static_cast<Event>(within(given.type, {0, last_type}, "event.type")),
             .actor =
                 static_cast<std::uint8_t>(index_in(given.player, play.players(whole), "player")),
             .tick = play.tick(whole).value_or(0),
             .position = vec2_of(given.position, any_place, "event.position") - object.origin(),
             .strength = within(given.strength, any_number, "event.strength"),
             .id = given.id,
             .room = static_cast<std::uint16_t>(play.room(whole))});
    });
}

}  // extern "C"

}  // namespace hangtime::c
