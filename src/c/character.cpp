// Characters, alone or as the players of a state.
#include <hangtime/character/combat.hpp>

#include "c/objects.hpp"

namespace hangtime::c {
namespace {

constexpr Range any_height{0, 1e4};  ///< Tiles.

template <class Use>
std::int32_t reading(const char* function, ht_character* character, const Use& use) {
    return guarded(function, [&] { return use(get<CharacterObject>(character).read()); });
}

template <class Use>
std::int32_t changing(const char* function, ht_character* character, const Use& use) {
    return guarded(function, [&] { return use(get<CharacterObject>(character).write()); });
}

ht_pose pose_of(const Hero& hero, double alpha) {
    const Character& character = hero.character;
    const Body& body = character.body;
    const Vec2 position = hero.origin + character.position_at(alpha);
    const std::optional<Box> strike = hit_box(character, hero.rules);
    return {.size = 0,
            .tick = character.tick,
            .facing = character.facing,
            .wall = body.wall,
            .grounded = body.grounded,
            .flipped = body.flipped,
            .invulnerable = character.invulnerable(),
            .alive = hero.player == nullptr || hero.player->alive(),
            .finished = hero.player != nullptr && hero.player->finished,
            .striking = strike.has_value(),
            .ground_id = body.ground.id,
            .position = to_c(position),
            .velocity = to_c(body.velocity),
            .bounds = to_c(Box::standing_at(position, body.size)),
            .hit_box = to_c(strike ? strike->moved(position - body.position) : Box{})};
}

}  // namespace

Hero CharacterObject::read() {
    if (state == nullptr) return {character, tuning->rules, *tuning, &events};
    const void* whole = state->read();
    const GameInterface& play = state->play();
    const auto number = static_cast<std::int32_t>(player);
    index_in(number, play.players(whole), "player");
    const StageState* stage = play.stage_state(whole);
    // Only `write` gives leave to change it.
    return {const_cast<Character&>(play.hero(whole, number)),
            *state->facts().rules,
            *state->game.tuning,
            state->window.new_events,
            static_cast<std::uint8_t>(player),
            state->origin(),
            stage != nullptr ? &stage->players[player] : nullptr};
}

Hero CharacterObject::write() {
    Busy::refuse_if(busy);
    if (state != nullptr) state->write();
    return read();
}

extern "C" {

HT_API const char* ht_event_name(std::int32_t type) {
    return guarded(__func__, [&] {
        return event_name(static_cast<Event>(within(type, {0, HT_EVENT_ROOM}, "type"))).data();
    });
}

HT_API ht_character* ht_character_create(ht_tuning* tuning, double x, double y) {
    return guarded(__func__, [&] {
        const auto object = std::make_shared<CharacterObject>();
        object->tuning = share<TuningObject>(tuning);
        object->character = Character{vec2_of(x, y, any_place)};
        const BodyParams& body = object->tuning->values.body;
        object->character.body.size = {body.width, body.height};
        object->tuning->has_characters = true;
        return publish(object);
    });
}

HT_API std::int32_t ht_character_step(ht_character* character, ht_world* world,
                                      const ht_input* input) {
    return guarded(__func__, [&] {
        auto& object = get<CharacterObject>(character);
        const WholeWorld whole{get<WorldObject>(world)};
        require(object.state == nullptr, "a player steps with its state", HT_NOT_ALLOWED);
        const Input taken = input_of(present(input, "input"));
        const Busy busy{object.busy};
        return tick_into(object.events, [&] {
            return step(object.character, object.tuning->rules, taken, whole.quickest());
        });
    });
}

HT_API std::int32_t ht_character_event(ht_character* character, std::int32_t index,
                                       ht_event* event) {
    return guarded(__func__, [&] {
        auto& object = get<CharacterObject>(character);
        require(object.state == nullptr, "a player's events are its state's", HT_NOT_ALLOWED);
        const Events& events = object.events;
        give(event, to_c(events[index_in(index, events.size(), "event")], {}), "event");
    });
}

HT_API std::int32_t ht_character_pose(ht_character* character, double alpha, ht_pose* pose) {
    return reading(__func__, character, [&](const Hero& hero) {
        give(pose, pose_of(hero, within(alpha, any_fraction, "alpha")), "pose");
    });
}

HT_API std::int32_t ht_character_doing(ht_character* character, const char* move) {
    return reading(__func__, character, [&](const Hero& hero) {
        return (hero.character.active & hero.tuning.moves_named(move)).any();
    });
}

HT_API std::int32_t ht_character_lock(ht_character* character, const char* move,
                                      std::int32_t locked) {
    return changing(__func__, character, [&](const Hero& hero) {
        const Moves named = hero.tuning.moves_named(move);
        Moves& all = hero.character.locked;
        all = locked != 0 ? all | named : all - named;
    });
}

HT_API std::int32_t ht_character_senses(ht_character* character, ht_world* world, std::int32_t kind,
                                        std::uint32_t* id) {
    return reading(__func__, character, [&](const Hero& hero) {
        const WholeWorld whole{get<WorldObject>(world)};
        within(kind, {HT_SHAPE_LADDER, HT_SHAPE_SENSOR}, "kind");
        Character placed = hero.character;
        placed.body.position += hero.origin;
        const std::optional<Sensor> sensor =
            sensed(whole, placed, sensor_of(static_cast<ht_shape_kind>(kind)));
        if (sensor && id != nullptr) *id = sensor->id;
        return sensor.has_value();
    });
}

HT_API std::int32_t ht_character_teleport(ht_character* character, double x, double y) {
    return changing(__func__, character, [&](const Hero& hero) {
        hero.character.teleport(vec2_of(x, y, any_place) - hero.origin);
    });
}

HT_API std::int32_t ht_character_respawn(ht_character* character, double x, double y) {
    return changing(__func__, character, [&](const Hero& hero) {
        hero.character.respawn(vec2_of(x, y, any_place) - hero.origin);
    });
}

HT_API std::int32_t ht_character_launch(ht_character* character, double x, double y) {
    return changing(__func__, character,
                    [&](const Hero& hero) { hero.character.launch(vec2_of(x, y, any_speed)); });
}

HT_API std::int32_t ht_character_spring(ht_character* character, double height) {
    return changing(__func__, character, [&](const Hero& hero) {
        spring(hero.character, hero.rules, within(height, any_height, "height"));
    });
}

HT_API std::int32_t ht_character_take_hit(ht_character* character, double x, double y) {
    return changing(__func__, character, [&](const Hero& hero) {
        return take_hit(hero.character, hero.rules, vec2_of(x, y, any_place) - hero.origin, 0,
                        *hero.events, hero.index);
    });
}

HT_API std::int32_t ht_character_hit_target(ht_character* character, std::uint32_t target,
                                            const ht_box* box) {
    return changing(__func__, character, [&](const Hero& hero) {
        return hit_target(hero.character, hero.rules, target,
                          box_of(box, "box").moved(-hero.origin), *hero.events, hero.index);
    });
}

HT_API std::int32_t ht_character_copy(ht_character* to, ht_character* from) {
    return changing(__func__, to, [&](const Hero& hero) {
        const Hero source = get<CharacterObject>(from).read();
        require(&source.tuning == &hero.tuning, "the characters are of different tunings");
        require(source.origin == hero.origin, "the characters are in different rooms");
        hero.character = source.character;
    });
}

HT_API std::int32_t ht_character_hash(ht_character* character, std::uint64_t* hash) {
    return reading(__func__, character,
                   [&](const Hero& hero) { present(hash, "hash") = state_hash(hero.character); });
}

HT_API std::int32_t ht_character_move_data(ht_character* character, std::int32_t move, void* data,
                                           std::int32_t capacity) {
    return reading(__func__, character, [&](const Hero& hero) {
        const auto& moves = hero.tuning.own_moves;
        const auto [offset, bytes] = moves[index_in(move, moves.size(), "move")];
        return give_bytes(data, capacity, hero.character.custom_state.data() + offset, bytes);
    });
}

}  // extern "C"

}  // namespace hangtime::c
