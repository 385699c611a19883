// The tools that take any game: replays, rollback and level checks.
#include <limits>

#include <hangtime/analysis/progress_check.hpp>
#include <hangtime/config/paths.hpp>
#include <hangtime/io/replay_file.hpp>
#include <hangtime/io/script_file.hpp>
#include <hangtime/stage/packet.hpp>

#include "c/objects.hpp"

namespace hangtime::c {

/// Something that plays a game, and cannot go on once a tick has failed half way.
struct Tool : Object {
    explicit Tool(std::shared_ptr<GameObject> of) : game{std::move(of)} {}

    template <class Work>
    auto run(const Work& work) {
        check_usable();
        const Busy using_it{busy};
        failed = true;
        const auto result = work();
        failed = false;
        return result;
    }
    void check_usable() const {
        Busy::refuse_if(busy);
        require(!failed, "it failed in an earlier call, and cannot go on", HT_NOT_ALLOWED);
    }

    std::shared_ptr<GameObject> game;
    bool busy = false;
    bool failed = false;
};

struct RecorderObject : Object {
    using Handle = ht_recorder;
    static constexpr Kind kind = Kind::recorder;

    explicit RecorderObject(std::shared_ptr<StateObject> of)
        : state{std::move(of)}, recorder{state->game.any(), state->read()} {}

    std::shared_ptr<StateObject> state;
    Recorder recorder;
};

struct PlaybackObject : Tool {
    using Handle = ht_playback;
    static constexpr Kind kind = Kind::playback;

    PlaybackObject(std::shared_ptr<GameObject> of, Recording recording)
        : Tool{std::move(of)}, playback{unwrap(Playback::from(std::move(recording), game->any()))} {
        show();
    }

    const Warnings* warnings() const override { return &playback.warnings(); }
    void show() { state.show(playback.game(), playback.any_state(), playback.events()); }

    Playback playback;
    Lent<StateObject> state{*game};
};

struct RollbackObject : Tool {
    using Handle = ht_rollback;
    static constexpr Kind kind = Kind::rollback;

    RollbackObject(const StateObject& start, const RollbackOptions& with)
        : Tool{start.owner},
          tuned{game->any()},
          options{with},
          peer{unwrap(start_rollback(tuned, start.own, with, step_in_world()))} {
        state.show(tuned, peer.state().get(), none);
    }

    /// Events are reported late, when play may have left their room. So their positions are moved
    /// into the world as they happen.
    Rollback<AnyState>::Step step_in_world() const {
        return [this](AnyState& now, std::span<const Input> inputs) {
            Events events = tuned->step(now.get(), inputs);
            const Vec2 origin = game->origin_of(tuned->room(now.get()));
            for (EventRecord& event : events) event.position += origin;
            return events;
        };
    }

    AnyGame tuned;
    RollbackOptions options;
    Rollback<AnyState> peer;
    Events none;  ///< A peer's events come in three lists.
    Lent<StateObject> state{*game};
};

struct CheckObject : Tool {
    using Handle = ht_check;
    static constexpr Kind kind = Kind::check;

    CheckObject(std::shared_ptr<GameObject> of, const ProgressOptions& options)
        : Tool{std::move(of)}, search{unwrap(ProgressSearch::from(game->any(), options))} {}

    ProgressSearch search;
    bool finished = false;
};

namespace {

static_assert(max_packet_bytes <= HT_MAX_PACKET_BYTES);

template <class T>
T& usable(const typename T::Handle* handle) {
    T& tool = get<T>(handle);
    tool.check_usable();
    return tool;
}

const Recording& recording_of(ht_recorder* recorder) {
    return get<RecorderObject>(recorder).recorder.recording();
}

const char* text_or_empty(const std::optional<std::string>& text) {
    return text ? text->c_str() : "";
}

template <class List>
std::int32_t size_of(const List& list) {
    return static_cast<std::int32_t>(list.size());
}

}  // namespace

extern "C" {

// Replays.

HT_API ht_recorder* ht_recorder_create(ht_state* state) {
    return guarded(__func__, [&] {
        return publish(std::make_shared<RecorderObject>(share<StateObject>(state)));
    });
}

HT_API std::int32_t ht_recorder_step(ht_recorder* recorder, const ht_input* inputs,
                                     std::int32_t count) {
    return guarded(__func__, [&] {
        auto& object = get<RecorderObject>(recorder);
        StateObject& state = *object.state;
        const Inputs taken{inputs, count, state.game.players};
        const Busy busy{state.window.busy};
        return tick_into(state.own_events, [&] {
            return object.recorder.step(state.game.any(), state.window.state, taken);
        });
    });
}

HT_API std::int32_t ht_recorder_save(ht_recorder* recorder, const char* path) {
    return guarded(__func__, [&] {
        const Recording& recording = recording_of(recorder);
        unwrap(save_replay(to_path(text_of(path, "path")), recording));
    });
}

HT_API std::int32_t ht_recorder_encode(ht_recorder* recorder, char* bytes, std::int32_t capacity) {
    return guarded(__func__, [&] {
        const std::string encoded = unwrap(encode_replay(recording_of(recorder)));
        return give_bytes(bytes, capacity, encoded.data(), encoded.size());
    });
}

HT_API ht_playback* ht_playback_load(ht_game* game, const char* path) {
    return guarded(__func__, [&] {
        const std::shared_ptr<GameObject> object = share<GameObject>(game);
        return publish(std::make_shared<PlaybackObject>(
            object, unwrap(load_replay(to_path(text_of(path, "path"))))));
    });
}

HT_API ht_playback* ht_playback_decode(ht_game* game, const char* bytes, std::int32_t length) {
    return guarded(__func__, [&] {
        const std::shared_ptr<GameObject> object = share<GameObject>(game);
        return publish(std::make_shared<PlaybackObject>(
            object, unwrap(decode_replay(bytes_of(bytes, length)))));
    });
}

HT_API std::int32_t ht_playback_step(ht_playback* playback) {
    return guarded(__func__, [&] {
        auto& object = get<PlaybackObject>(playback);
        return object.run([&] {
            if (object.playback.done()) return false;
            // The step may replace the game that the window shows, and then fail.
            object.state.window = {};
            unwrap(object.playback.step());
            object.show();
            return true;
        });
    });
}

HT_API std::int32_t ht_playback_status(ht_playback* playback, ht_playback_info* info) {
    return guarded(__func__, [&] {
        const Playback& played = get<PlaybackObject>(playback).playback;
        give(info,
             {0, played.tick(), played.recording().last_tick(),
              played.first_difference().value_or(-1), text_or_empty(played.differing_field())},
             "info");
    });
}

HT_API ht_state* ht_playback_state(ht_playback* playback) {
    return guarded(__func__, [&] { return get<PlaybackObject>(playback).state.handle(); });
}

// Rollback.

HT_API ht_rollback* ht_rollback_create(ht_state* start, const ht_rollback_options* options) {
    return guarded(__func__, [&] {
        const std::shared_ptr<StateObject> state = share<StateObject>(start);
        const ht_rollback_options given = take_options(options);
        const std::size_t players = state->game.players;
        RollbackOptions wanted{.players = players,
                               .local_player = index_in(given.local_player, players, "player"),
                               .input_delay = given.input_delay};
        if (given.window != 0) wanted.window = given.window;
        return publish(std::make_shared<RollbackObject>(*state, wanted));
    });
}

HT_API std::int32_t ht_rollback_advance(ht_rollback* rollback, const ht_input* input) {
    return guarded(__func__, [&] {
        auto& object = get<RollbackObject>(rollback);
        const Input local = input != nullptr ? input_of(*input) : Input{};
        return object.run([&] {
            if (input != nullptr) return object.peer.advance(local);
            object.peer.catch_up();
            return false;
        });
    });
}

HT_API std::int32_t ht_rollback_packet(ht_rollback* rollback, std::int32_t player, char* bytes,
                                       std::int32_t capacity) {
    return guarded(__func__, [&] {
        const auto& object = usable<RollbackObject>(rollback);
        const std::size_t to = index_in(player, object.options.players, "player");
        require(to != object.options.local_player, "that is the local player");
        const PacketBytes packet = encode_packet(object.peer.packet_for(to));
        return give_bytes(bytes, capacity, packet.begin(), packet.size());
    });
}

HT_API std::int32_t ht_rollback_receive(ht_rollback* rollback, const char* bytes,
                                        std::int32_t length) {
    return guarded(__func__, [&] {
        auto& object = usable<RollbackObject>(rollback);
        const std::optional<RollbackPacket> packet = decode_packet(bytes_of(bytes, length));
        return packet && object.peer.receive(*packet);
    });
}

HT_API std::int32_t ht_rollback_status(ht_rollback* rollback, ht_rollback_info* info) {
    return guarded(__func__, [&] {
        const Rollback<AnyState>& peer = usable<RollbackObject>(rollback).peer;
        const RollbackEvents& events = peer.events();
        give(info,
             {0, peer.tick(), peer.confirmed_tick(), peer.lead(), peer.desync().value_or(-1),
              size_of(events.fresh), size_of(events.cancelled), size_of(events.confirmed),
              peer.confirmed_hash(), text_or_empty(peer.differing_field())},
             "info");
    });
}

HT_API std::int32_t ht_rollback_event(ht_rollback* rollback, std::int32_t list, std::int32_t index,
                                      ht_event* event) {
    return guarded(__func__, [&] {
        const auto& object = usable<RollbackObject>(rollback);
        const RollbackEvents& all = object.peer.events();
        const std::array lists{&all.fresh, &all.cancelled, &all.confirmed};
        const std::vector<EventRecord>& events = *lists[index_in(list, lists.size(), "list")];
        give(event, to_c(events[index_in(index, events.size(), "event")], {}), "event");
    });
}

HT_API ht_state* ht_rollback_state(ht_rollback* rollback) {
    return guarded(__func__, [&] { return get<RollbackObject>(rollback).state.handle(); });
}

// Level checks.

HT_API ht_check* ht_check_create(ht_game* game, const ht_check_options* options) {
    return guarded(__func__, [&] {
        const std::shared_ptr<GameObject> object = share<GameObject>(game);
        const ht_check_options given = take_options(options);
        ProgressOptions wanted{.soft_locks = given.soft_locks != 0};
        wanted.search.buttons = buttons_of(given.buttons);
        if (given.max_states != 0)
            wanted.search.max_states = count_of(given.max_states, "max_states");
        if (given.needs != nullptr) wanted.needs.emplace_back(given.needs);
        return publish(std::make_shared<CheckObject>(object, wanted));
    });
}

HT_API std::int32_t ht_check_advance(ht_check* check, std::int32_t ticks) {
    return guarded(__func__, [&] {
        auto& object = get<CheckObject>(check);
        const std::size_t slice =
            ticks != 0 ? count_of(ticks, "ticks") : std::numeric_limits<std::size_t>::max();
        return object.finished =
                   object.run([&] { return object.finished || object.search.advance(slice); });
    });
}

HT_API std::int32_t ht_check_status(ht_check* check, ht_check_info* info) {
    return guarded(__func__, [&] {
        const ProgressCheck& found = usable<CheckObject>(check).search.result();
        const SearchResult& route = found.search;
        const RouteVerdict without =
            found.needs.empty() ? RouteVerdict::undecided : found.needs[0].without;
        give(info,
             {0, static_cast<std::int32_t>(route.verdict), static_cast<std::int32_t>(without),
              static_cast<std::int32_t>(std::min<std::size_t>(route.states, INT32_MAX)),
              size_of(found.soft_locks), found.soft_locks_known,
              to_c(route.near_miss ? route.near_miss->nearest : Vec2{})},
             "info");
    });
}

HT_API std::int32_t ht_check_witness(ht_check* check, std::int32_t which, char* text,
                                     std::int32_t capacity) {
    return guarded(__func__, [&] {
        const ProgressCheck& found = usable<CheckObject>(check).search.result();
        const Script* script = &found.search.witness;
        if (which == HT_WITNESS_SKIP) {
            require(!found.needs.empty() && found.needs[0].without == RouteVerdict::beatable,
                    "no route was found that skips it");
            script = &found.needs[0].witness;
        } else if (which == HT_WITNESS_ROUTE) {
            require(found.search.verdict == RouteVerdict::beatable, "no route was found");
        } else {
            script =
                &found.soft_locks[index_in(which, found.soft_locks.size(), "soft lock")].witness;
        }
        return give_text(text, capacity, format_script(*script));
    });
}

}  // extern "C"

}  // namespace hangtime::c
