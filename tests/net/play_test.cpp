// Changes, restarts and the last tick, over a simulated line with no clock.
#include "net/play.hpp"

#include <array>
#include <limits>
#include <map>
#include <random>
#include <vector>

#include <gmock/gmock.h>

#include "net/arena.hpp"
#include "net/terms.hpp"

namespace hangtime::net {
namespace {

/// Messages take 7 to 11 frames. An offer is never lost, but may be a second late.
struct SimulatedMatch {
    explicit SimulatedMatch(double share_lost, std::uint32_t seed = 1)
        : lost{share_lost}, dice{seed} {}

    void run_frame() {
        ++frame;
        for (std::size_t me = 0; me < 2; ++me) {
            Play& play = me == Play::host ? host : joiner;
            for (auto& inbox = inboxes[me]; !inbox.empty() && inbox.begin()->first <= frame;) {
                const Message message =
                    decode_message(inbox.extract(inbox.begin()).mapped()).value();
                if (const auto* update = std::get_if<Update>(&message))
                    play.receive(*update);
                else
                    play.receive(std::get<Offer>(message)).value();
            }
            play.advance(idle ? Input{} : players[me].next());
            for (const ConfirmedTick& tick : play.newly_confirmed()) confirmed[me].push_back(tick);
            const int arrival = frame + 7 + static_cast<int>(dice() % 5);
            if (!lost(dice)) inboxes[1 - me].emplace(arrival, encode_message(play.update()));
        }
        if (const std::optional<Offer> offer = host.take_offer())
            inboxes[Play::joiner].emplace(frame + (lost(dice) ? 60 : 7), encode_message(*offer));
    }
    void run(int frames) {
        for (int i = 0; i < frames; ++i) run_frame();
    }
    void run_to_end() {
        while (frame < 20000 && !(host.finished() && joiner.finished())) run_frame();
        EXPECT_TRUE(host.finished() && joiner.finished());
        EXPECT_EQ(confirmed[0], confirmed[1]);
        EXPECT_FALSE(host.rollback().desync() || joiner.rollback().desync());
    }

    Adventure stock = test::arena();
    AnyGame game{stock};
    AdventureState first = stock.start(2);
    AnyState start = game.copy_of(&first);
    Play host{game, start, {.local_player = 0, .window = 24, .input_delay = 2}};
    Play joiner{game, start, {.local_player = 1, .window = 24, .input_delay = 0}};
    std::array<test::RestlessPlayer, 2> players{test::RestlessPlayer{1}, test::RestlessPlayer{2}};
    bool idle = false;
    std::array<std::multimap<int, std::string>, 2> inboxes;
    std::array<std::vector<ConfirmedTick>, 2> confirmed;
    std::bernoulli_distribution lost;
    std::mt19937 dice;
    int frame = 0;
};

void expect_plays_back(const Recording& recording, const AnyGame& game, std::uint64_t last_hash) {
    Playback playback = Playback::from(recording, game).value();
    while (!playback.done()) playback.step().value();
    EXPECT_FALSE(playback.first_difference());
    EXPECT_EQ(game.table().hash(playback.any_state()), last_hash);
}

std::uint32_t index_of_key(std::string_view key) {
    Tuning tuning;
    const ParamTable table = params_of(tuning);
    return static_cast<std::uint32_t>(table.find(key) - table.params().data());
}

TEST(Play, ADraggedSliderActsOnTheSameTicksForBothUnderAnyLoss) {
    for (const double loss : {0.0, 0.1, 0.5, 0.9}) {
        SCOPED_TRACE(loss);
        SimulatedMatch match{loss};
        for (int frame = 1; frame <= 200; ++frame) {
            match.host.retune(test::dragged(frame)).value();
            match.run_frame();
        }
        match.host.finish(500);
        match.run_to_end();
        const Recording& recording = match.joiner.recording();
        EXPECT_EQ(recording.tuning, match.host.recording().tuning);
        EXPECT_GE(recording.tuning.size(), values_of({}).size() + 2);
        EXPECT_EQ(recording.tuning.back().value, test::dragged(200).jump.height);
        expect_plays_back(recording, match.game, match.confirmed[0].back().hash);
        if (loss > 0.1) continue;
        EXPECT_EQ(match.host.stats().stalls + match.joiner.stats().stalls, 0);
    }
}

TEST(Play, AChangeCorrectsTicksWhoseInputsWerePredictedRightly) {
    SimulatedMatch match{0};
    match.idle = true;
    match.host.restart();
    match.host.finish(60);
    match.run_to_end();
    EXPECT_EQ(match.joiner.stats().rollbacks, 1);
    EXPECT_EQ(match.host.stats().rollbacks, 0);
    EXPECT_EQ(match.joiner.rollback().confirmed_hash(), match.host.rollback().confirmed_hash());
}

TEST(Play, ARestartEndsBothRecordingsOnOneTickAndBeginsNewOnes) {
    SimulatedMatch match{0.3};
    match.run(100);
    match.host.restart();
    match.joiner.finish(300);
    match.run_to_end();
    for (const Play* play : {&match.host, &match.joiner}) {
        EXPECT_EQ(play->restarts(), 1);
        const Recording& before = play->previous_recording().value();
        EXPECT_EQ(before.hashes, match.host.previous_recording()->hashes);
        EXPECT_EQ(before.ticks() + play->recording().ticks(), 300);
        EXPECT_EQ(play->recording().start, before.start);
        expect_plays_back(before, match.game, match.confirmed[0].at(before.hashes.size() - 1).hash);
        expect_plays_back(play->recording(), match.game, match.confirmed[0].back().hash);
    }
}

TEST(Play, BothConfirmOneLastTickWhoeverFinishesAndWhenever) {
    for (int seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        SimulatedMatch match{0.5, static_cast<std::uint32_t>(seed)};
        match.run(5 * seed);
        (seed % 2 == 0 ? match.host : match.joiner).finish(0);
        match.run(seed);
        (seed % 3 == 0 ? match.host : match.joiner).finish(0);
        match.run_to_end();
        EXPECT_LE(match.host.confirmed_tick(), 5 * seed + 2);
    }
}

TEST(Play, AnOfferThatIsIllegalOrOutOfTurnIsRefused) {
    SimulatedMatch match{0};
    const std::uint32_t height = index_of_key("jump.height");
    for (const double value : {-1.0, 1e300, std::numeric_limits<double>::quiet_NaN()})
        EXPECT_EQ(match.joiner.receive(Offer{1, false, {{height, value}}}).error().key,
                  "jump.height");
    EXPECT_FALSE(match.joiner.receive(Offer{1, false, {{4000, 1}}}));
    EXPECT_FALSE(match.joiner.receive(Offer{2, true}));
    EXPECT_FALSE(match.host.receive(Offer{1, true}));
    EXPECT_TRUE(match.joiner.receive(Offer{1, true}));
    EXPECT_TRUE(match.joiner.receive(Offer{2, true}));
    EXPECT_FALSE(match.joiner.receive(Offer{3, true})) << "a host could fill the memory";
}

TEST(Play, AnUpdateCannotChangeWhatIsConfirmed) {
    SimulatedMatch match{0};
    match.run(50);
    match.joiner.receive(Offer{1, true}).value();
    const Ticks confirmed = match.joiner.confirmed_tick();
    const auto takes = [&](std::uint32_t serial, Ticks change_tick, Ticks last_tick) {
        return match.joiner.receive(
            Update{serial, change_tick, last_tick, match.host.update().packet});
    };
    EXPECT_FALSE(takes(1, confirmed, 0));
    EXPECT_FALSE(takes(1, 100000, 0));
    EXPECT_FALSE(takes(2, 60, 0));
    EXPECT_FALSE(takes(0, 0, confirmed - 1));
    EXPECT_TRUE(takes(1, 60, 0));
}

TEST(Messages, AnyThatIsCutOffOrPaddedIsRefused) {
    for (const Message& message :
         {Message{Knock{~0ULL, "otter"}}, Message{Answer{~0ULL, Verdict::full}},
          Message{Hello{.terms = {{"course", "hills"}}, .tuning = {0.1, 3}}},
          Message{Offer{7, true, {{300, -0.25}}}}, Message{Update{7, 300, 400}}}) {
        const std::string bytes = encode_message(message);
        EXPECT_EQ(encode_message(decode_message(bytes).value()), bytes);
        EXPECT_FALSE(decode_message(bytes + '\0'));
        for (std::size_t size = 0; size < bytes.size(); ++size)
            EXPECT_FALSE(decode_message(bytes.substr(0, size))) << bytes[0] << size;
    }
    EXPECT_FALSE(decode_message(encode_message(Knock{0, std::string(65, 'a')})));
    EXPECT_FALSE(decode_message(encode_message(Hello{.tuning = ParamValues(4097)})));
}

TEST(Messages, TheirBytesAreThoseThatTheManualLists) {
    EXPECT_EQ(encode_message(Knock{300, "ab"}), "HTK\xAC\2\2ab");
    EXPECT_EQ(encode_message(Answer{300, Verdict::wrong_code}), "HTA\xAC\2\1");
    // 2 is 0x4000'0000'0000'0000, and 1 is 0x3FF0'0000'0000'0000.
    EXPECT_EQ(encode_message(Hello{1, {{"k", "v"}}, {2}}), "h\1\1\1k\1v\1\x40");
    EXPECT_EQ(encode_message(Offer{3, true, {{5, 1}}}), "o\3\1\1\5\xBF\xE0\3");
    EXPECT_THAT(encode_message(Update{3, 4, 5}), testing::StartsWith("u\3\4\5HR\1"));
}

}  // namespace
}  // namespace hangtime::net
