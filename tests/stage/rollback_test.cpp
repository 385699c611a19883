#include <limits>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include <hangtime/base/hash.hpp>
#include <hangtime/base/math.hpp>
#include <hangtime/stage/rollback.hpp>

#include "support/allocations.hpp"
#include "support/play.hpp"

namespace hangtime::test {
namespace {

TEST(SnapshotRing, KeepsTheLatestTicksAndForgetsAFutureThatIsRewritten) {
    SnapshotRing<int> ring{4};
    EXPECT_EQ(ring.find(0), nullptr);
    const std::size_t allocations = allocation_count();
    for (Ticks tick = 0; tick <= 9; ++tick) ring.save(tick, 10 * tick);
    EXPECT_EQ(allocation_count(), allocations);
    EXPECT_EQ(ring.find(5), nullptr);
    for (Ticks tick = 6; tick <= 9; ++tick) EXPECT_EQ(*ring.find(tick), 10 * tick);
    ring.save(7, -1);
    EXPECT_EQ(*ring.find(6), 60);
    EXPECT_EQ(*ring.find(7), -1);
    EXPECT_EQ(ring.find(8), nullptr);
    ring.save(9, 1);
    EXPECT_EQ(ring.oldest(), 9);
    EXPECT_EQ(ring.size(), 1U);
}

/// A game of its own: a bell rings 3 ticks after player 1 presses jump, 2 more if they hold down
/// as it is due, and never if they hold up.
struct Belfry {
    Ticks tick = 0;
    Ticks due = 0;
    int presses = 0;
    int held = 0;
};

std::uint64_t state_hash(const Belfry& belfry) {
    return Hasher{}.add(belfry.tick, belfry.due, belfry.presses, belfry.held).value();
}

Events ring_bell(Belfry& belfry, std::span<const Input> inputs) {
    const Input& ringer = inputs[1];
    ++belfry.tick;
    belfry.held += ringer.held.has(Button::jump);
    if (ringer.pressed.has(Button::jump)) {
        belfry.due = belfry.tick + 3;
        ++belfry.presses;
    }
    Events events;
    if (belfry.tick == belfry.due + 2 * ringer.down() && belfry.presses > 0 && !ringer.up())
        events.push({.type = Event::custom1, .tick = belfry.tick});
    return events;
}

class BellRollback : public testing::Test {
protected:
    static Rollback<Belfry> make(RollbackOptions params, Belfry start = {}) {
        return Rollback<Belfry>::from(start, ring_bell, params).value();
    }
    void ring(int ticks, const Controls& controls = {}) {
        for (; ticks > 0; --ticks) {
            ASSERT_TRUE(ringer.advance(Input::from(controls, held)));
            held = controls.held;
        }
    }
    void listen(int ticks) {
        for (; ticks > 0; --ticks) {
            listener.advance({});
            for (const EventRecord& event : listener.events().fresh) heard.push_back(event.tick);
            for (const EventRecord& event : listener.events().cancelled) gone.push_back(event.tick);
            for (const EventRecord& event : listener.events().confirmed) sure.push_back(event.tick);
        }
    }
    void deliver() { ASSERT_TRUE(listener.receive(ringer.packet_for(0))); }

    Rollback<Belfry> listener = make({.window = 20});
    Rollback<Belfry> ringer = make({.local_player = 1, .window = 20});
    Buttons held;
    std::vector<Ticks> heard, gone, sure;
};

TEST_F(BellRollback, AGuessRepeatsWhatWasHeldButNeverAPress) {
    ring(1, {Button::jump});
    deliver();
    listen(6);
    EXPECT_EQ(listener.state().presses, 1);
    EXPECT_EQ(listener.state().held, 6);
    EXPECT_EQ(listener.confirmed_state().held, 1);
}

TEST_F(BellRollback, AnEventThatACorrectionAddsIsReportedLateAndOnce) {
    listen(8);
    ring(10, {Button::jump});
    deliver();
    listen(8);
    EXPECT_EQ(heard, std::vector{4});
    EXPECT_EQ(sure, std::vector{4});
}

TEST_F(BellRollback, AnEventThatACorrectionMovesPastThePresentIsNotHeardAgain) {
    ring(1, {Button::jump});
    deliver();
    listen(4);
    ring(12, {Button::down});
    deliver();
    listen(10);
    EXPECT_EQ(heard, std::vector{4});
    EXPECT_EQ(sure, std::vector{6});
    EXPECT_TRUE(gone.empty());
}

TEST_F(BellRollback, AnEventThatACorrectionMovesEarlierIsNotHeardAgain) {
    ring(1, {{Button::jump, Button::down}});
    deliver();
    listen(7);
    ring(12);
    deliver();
    listen(10);
    EXPECT_EQ(heard, std::vector{6});
    EXPECT_EQ(sure, std::vector{4});
    EXPECT_TRUE(gone.empty());
}

TEST_F(BellRollback, AnEventThatACorrectionRemovesIsCancelledAndNeverConfirmed) {
    ring(1, {Button::jump});
    deliver();
    listen(5);
    ring(12, {Button::up});
    deliver();
    listen(10);
    EXPECT_EQ(heard, std::vector{4});
    EXPECT_EQ(gone, std::vector{4});
    EXPECT_TRUE(sure.empty());
}

TEST_F(BellRollback, AnEventThatGoesAndComesBackIsHeardOnce) {
    ring(1, {Button::jump});
    deliver();
    listen(5);
    ring(1, {Button::up});
    deliver();
    listen(8);
    ring(12);
    deliver();
    listen(1);
    EXPECT_EQ(heard, std::vector{4});
    EXPECT_EQ(sure, std::vector{4});
    EXPECT_TRUE(gone.empty());
}

TEST_F(BellRollback, ItStallsAtItsWindowAndLosesNoPress) {
    ring(20);
    EXPECT_FALSE(ringer.advance(Input::from({Button::jump})));
    EXPECT_EQ(ringer.tick(), 20);
    listen(2);
    ringer.receive(listener.packet_for(1));
    ring(2);
    EXPECT_EQ(ringer.state().presses, 1);
    EXPECT_EQ(ringer.state().due, 21 + 3);
}

TEST_F(BellRollback, AnInputDelayPutsOffThePressByThatManyTicks) {
    ringer = make({.local_player = 1, .input_delay = 3});
    ring(5, {Button::jump});
    EXPECT_EQ(ringer.state().due, 1 + 3 + 3);
}

TEST_F(BellRollback, OnlyWhatIsUnacknowledgedIsSentAgain) {
    ring(5);
    deliver();
    ring(2);
    EXPECT_EQ(ringer.packet_for(0).count, 7);
    ringer.receive(listener.packet_for(1));
    EXPECT_EQ(ringer.packet_for(0).first_tick, 6);
    EXPECT_EQ(ringer.packet_for(0).count, 2);
}

TEST_F(BellRollback, ThePeerThatIsAheadKnowsByHowMuch) {
    ring(9);
    listen(3);
    deliver();
    ringer.receive(listener.packet_for(1));
    deliver();
    EXPECT_EQ(ringer.lead(), 6);
    EXPECT_EQ(listener.lead(), 0);
}

TEST_F(BellRollback, APacketThatNoPeerCouldHaveSentChangesNothing) {
    ring(3, {Button::jump});
    const RollbackPacket good = ringer.packet_for(0);
    std::vector<RollbackPacket> bad(6, good);
    bad[0].from = 0;
    bad[1].from = 200;
    bad[2].to = 1;
    bad[3].count = 255;
    bad[4].first_tick = 2;
    bad[5].inputs[2].stick_x = 100;
    for (const auto field :
         {&RollbackPacket::tick, &RollbackPacket::advantage, &RollbackPacket::acknowledged,
          &RollbackPacket::confirmed_tick, &RollbackPacket::first_tick}) {
        bad.emplace_back(good).*field = std::numeric_limits<Ticks>::min();
        bad.emplace_back(good).*field = std::numeric_limits<Ticks>::max();
    }
    for (const RollbackPacket& packet : bad) EXPECT_FALSE(listener.receive(packet));
    listen(3);
    EXPECT_EQ(listener.confirmed_tick(), 0);
    EXPECT_EQ(listener.state().presses, 0);
}

TEST_F(BellRollback, BothPeersNoticeStatesThatPartWays) {
    const auto faulty = [](Belfry& belfry, std::span<const Input> inputs) {
        belfry.held += belfry.tick == 29;
        return ring_bell(belfry, inputs);
    };
    ringer = Rollback<Belfry>::from({}, faulty, {.local_player = 1}).value();
    for (int tick = 0; tick < 40; ++tick) {
        ring(1);
        deliver();
        listen(1);
        ringer.receive(listener.packet_for(1));
    }
    EXPECT_EQ(listener.desync(), 30);
    EXPECT_EQ(ringer.desync(), 30);
}

TEST(Rollback, ACrowdedTickConfirmsItsDeathAndCountsWhatDidNotFit) {
    for (const std::uint32_t pickups : {63U, 64U, 100U}) {
        const auto crowded = [&](Belfry& belfry, std::span<const Input>) {
            Events events;
            if (++belfry.tick > 1) return events;
            for (std::uint32_t id = 0; id < pickups; ++id)
                events.push({.type = Event::pickup, .id = id});
            events.push({.type = Event::die});
            return events;
        };
        auto peer = Rollback<Belfry>::from({}, crowded, {.players = 1}).value();
        ASSERT_TRUE(peer.advance({}));
        ASSERT_EQ(peer.events().confirmed.size(), Events::capacity);
        EXPECT_EQ(peer.events().confirmed.back().type, Event::die);
        EXPECT_EQ(peer.events().dropped, pickups + 1 - Events::capacity);
        ASSERT_TRUE(peer.advance({}));
        EXPECT_EQ(peer.events().dropped, 0U);
    }
}

TEST_F(BellRollback, SettingsOutOfRangeAreNamed) {
    EXPECT_EQ(to_string(Rollback<Belfry>::from({}, ring_bell, {.local_player = 2}).error()),
              "local_player: 2 is out of range; use 0 to 1");
    EXPECT_EQ(Rollback<Belfry>::from({}, ring_bell, {.window = 0}).error().key, "window");
}

/// Peers that mash buttons, over links that delay, lose, repeat and reorder packets.
struct NetMatch {
    static constexpr Ticks length = 600;
    using Note = std::tuple<Ticks, Event, int, std::uint32_t>;
    struct Seat {
        Rollback<StageState> peer;
        std::vector<Input> played;
        Controls controls{};
        Input owed{};  ///< With the presses of the stalls before it.
        std::map<Ticks, std::uint64_t> hashes{};
        std::vector<Note> confirmed{};
        std::map<std::pair<Event, int>, int> unconfirmed{};
    };

    NetMatch(std::uint64_t seed, std::size_t players) : dice{seed}, start{stage.start(players)} {
        for (std::size_t me = 0; me < players; ++me) {
            const RollbackOptions params{.local_player = me,
                                         .window = dice.integer(1, seed % 4 == 0 ? 64 : 12),
                                         .input_delay = dice.integer(0, seed % 3 == 0 ? 16 : 2)};
            seats.push_back({start_rollback(stage, start, params).value(),
                             std::vector<Input>(static_cast<std::size_t>(params.input_delay))});
        }
        worst_delay = dice.integer(1, seed % 4 == 0 ? 150 : 15);
    }

    void play(Seat& seat) {
        const Buttons before = seat.controls.held;
        if (dice.chance(0.15))
            seat.controls = {Buttons::from_bits(static_cast<std::uint32_t>(dice.integer(0, 31)))};
        // A quiet end lets every cancellation come due.
        if (seat.peer.tick() > length - 120) seat.controls = {};
        const Input input = Input::from(seat.controls, before);
        const std::size_t before_tick = allocation_count();
        bool went = false;
        if (seat.peer.tick() < length)
            went = seat.peer.advance(input);
        else
            seat.peer.catch_up();
        allocations += allocation_count() - before_tick;
        seat.owed = {input.held, input.pressed | seat.owed.pressed,
                     input.released | seat.owed.released, input.stick_x, input.stick_y};
        if (went) seat.played.push_back(std::exchange(seat.owed, {}));

        seat.hashes[seat.peer.confirmed_tick()] = seat.peer.confirmed_hash();
        const RollbackEvents& events = seat.peer.events();
        for (const EventRecord& e : events.fresh) ++seat.unconfirmed[{e.type, e.actor}];
        for (const EventRecord& e : events.cancelled) --seat.unconfirmed[{e.type, e.actor}];
        for (const EventRecord& e : events.confirmed) {
            --seat.unconfirmed[{e.type, e.actor}];
            seat.confirmed.emplace_back(e.tick, e.type, e.actor, e.id);
        }
        cancelled += events.cancelled.size();
    }

    bool frame(int now) {
        while (!wire.empty() && wire.begin()->first <= now) {
            const RollbackPacket& packet = wire.begin()->second;
            EXPECT_TRUE(seats[packet.to].peer.receive(packet));
            wire.erase(wire.begin());
        }
        bool done = true;
        for (std::size_t me = 0; me < seats.size(); ++me) {
            if (dice.chance(0.9)) play(seats[me]);
            for (std::size_t other = 0; other < seats.size(); ++other) {
                for (int copies = other == me ? 0 : dice.integer(0, 2); copies > 0; --copies)
                    wire.emplace(now + dice.integer(worst_delay / 3, worst_delay),
                                 seats[me].peer.packet_for(other));
            }
            done = done && seats[me].peer.confirmed_tick() == length;
        }
        return done;
    }

    void expect_as_a_plain_run() const {
        StageState state = start;
        std::vector<std::uint64_t> hashes{hangtime::state_hash(state)};
        std::vector<Note> notes;
        for (std::size_t tick = 0; tick < length; ++tick) {
            std::vector<Input> inputs;
            for (const Seat& seat : seats) inputs.push_back(seat.played.at(tick));
            for (const EventRecord& e : stage.step(state, inputs))
                notes.emplace_back(e.tick, e.type, e.actor, e.id);
            hashes.push_back(hangtime::state_hash(state));
        }
        for (const Seat& seat : seats) {
            for (const auto& [tick, hash] : seat.hashes)
                ASSERT_EQ(hash, hashes[static_cast<std::size_t>(tick)]) << tick;
            EXPECT_EQ(hangtime::state_hash(seat.peer.state()), hashes.back());
            EXPECT_EQ(seat.confirmed, notes);
            EXPECT_FALSE(seat.peer.desync());
            for (const auto& [kind, count] : seat.unconfirmed) EXPECT_EQ(count, 0);
        }
    }

    Random dice;
    Stage stage = Play{{"#....==....#", "#..........#", "#^..P.../#.#", "############"}}.stage;
    StageState start;
    std::vector<Seat> seats;
    std::multimap<int, RollbackPacket> wire;
    int worst_delay = 0;
    std::size_t allocations = 0;
    std::size_t cancelled = 0;
};

TEST(Rollback, PeersOnABadNetworkAgreeWithAPlainRunAndNeverAllocate) {
    std::size_t cancelled = 0;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        NetMatch match{seed, seed % 10 == 9 ? 4U : 2U};
        for (int now = 0; !match.frame(now); ++now) ASSERT_LT(now, 100'000);
        match.expect_as_a_plain_run();
        EXPECT_EQ(match.allocations, 0U);
        cancelled += match.cancelled;
    }
    EXPECT_GT(cancelled, 0U) << "no guess was ever wrong";
}

}  // namespace
}  // namespace hangtime::test
