// Both ends of a match in one process, over loopback.
#include <chrono>
#include <functional>
#include <random>
#include <set>
#include <thread>

#include <enet/enet.h>
#include <gmock/gmock.h>

#include <hangtime/base/text.hpp>
#include <hangtime/net/match.hpp>

#include "net/arena.hpp"
#include "net/link.hpp"
#include "net/terms.hpp"
#include "relay/socket.hpp"

namespace hangtime::net {
namespace {

using test::arena;
using testing::HasSubstr;
using testing::StartsWith;

const MatchOptions patient{.code = "otter", .timeout = Seconds{60}, .join_timeout = Seconds{60}};

Address loopback(std::uint16_t port = 0) {
    return {"127.0.0.1", port};
}

Match host_of(const Adventure& game = arena(), const MatchOptions& options = patient) {
    return Match::host(game, game.start(2), loopback(), options).value();
}

Match joiner_of(std::uint16_t port, const Adventure& game = arena(),
                const MatchOptions& options = patient) {
    return Match::join(game, game.start(2), loopback(port), options).value();
}

/// Advances each of them until the condition holds. False if it does not within a minute.
bool play_until(std::initializer_list<Match*> matches, const std::function<bool()>& condition) {
    test::RestlessPlayer player{1};
    for (const Time limit = Clock::now() + Seconds{60}; Clock::now() < limit;) {
        if (condition()) return true;
        for (Match* match : matches) match->advance(player.next());
        std::this_thread::sleep_for(std::chrono::milliseconds{2});
    }
    return false;
}

void play_to(Ticks tick, Match& host, Match& joiner) {
    ASSERT_TRUE(play_until({&host, &joiner}, [&] {
        return std::min(host.confirmed_tick(), joiner.confirmed_tick()) >= tick;
    }));
}

/// That of the first.
Outcome play_out(std::initializer_list<Match*> matches) {
    const Match& first = **matches.begin();
    EXPECT_TRUE(play_until(matches, [&] { return first.phase() == Phase::over; }));
    return first.outcome().value();
}

void expect_same_finish(Match& host, Match& joiner) {
    joiner.finish();
    EXPECT_EQ(play_out({&host, &joiner}).ending, Ending::finished);
    EXPECT_EQ(play_out({&joiner}).ending, Ending::finished);
    EXPECT_EQ(host.tick(), joiner.tick());
    EXPECT_EQ(host.recording().hashes, joiner.recording().hashes);
    EXPECT_FALSE(host.game().table().first_difference(host.state().get(), joiner.state().get()));
}

/// What both sides say.
std::string refusal(Match host, const std::function<Match(std::uint16_t)>& join) {
    Match joiner = join(host.port());
    const Outcome outcome = play_out({&host, &joiner});
    EXPECT_EQ(outcome.ending, Ending::mismatch);
    EXPECT_EQ(play_out({&joiner}).message, outcome.message);
    EXPECT_EQ(host.tick(), 0);
    return outcome.message;
}

std::string refusal(const Adventure& game, const MatchOptions& options = patient) {
    return refusal(host_of(), [&](std::uint16_t port) { return joiner_of(port, game, options); });
}

/// How a host ends whose joiner has the code, and sends these.
Outcome outcome_of_hearing(const std::vector<Message>& messages) {
    Match host = host_of();
    const auto link = Link::call(loopback(host.port()), "otter").value();
    EXPECT_TRUE(play_until({&host}, [&] {
        return link->service(Clock::now()), link->status().state == Link::State::connected;
    }));
    for (const Message& message : messages)
        link->send(encode_message(message), Link::Delivery::reliable);
    EXPECT_TRUE(play_until(
        {&host}, [&] { return link->service(Clock::now()), host.outcome().has_value(); }));
    return host.outcome().value();
}

Hello arena_hello() {
    const AdventureState start = arena().start(2);
    const AnyGame game{arena()};
    return hello_for(game, game.copy_of(&start), {}).value();
}

TEST(Match, AJoinerMayStartFirstAndTypeTheCodeLoosely) {
    std::optional<test::LoopbackSocket> absent{std::in_place};
    const std::uint16_t port = absent->port();
    MatchOptions typed = patient;
    typed.code = " Ot-t ER";
    Match joiner = joiner_of(port, arena(), typed);
    ASSERT_TRUE(play_until({&joiner}, [&] { return absent->receive().has_value(); }));
    const Adventure game = arena();
    absent.reset();
    Match host = Match::host(game, game.start(2), loopback(port), patient).value();
    play_to(30, host, joiner);
    expect_same_finish(host, joiner);
}

TEST(Match, AJoinerGivesUpAndSaysWhereItTried) {
    const test::LoopbackSocket silent;
    Match joiner = joiner_of(silent.port(), arena(), {.code = "a", .join_timeout = Seconds{0.1}});
    const Outcome outcome = play_out({&joiner});
    EXPECT_EQ(outcome.ending, Ending::no_answer);
    EXPECT_THAT(outcome.message, HasSubstr("127.0.0.1:" + std::to_string(silent.port())));
}

TEST(Match, AMismatchIsNamedOnBothSides) {
    Tuning tuning;
    tuning.jump.height = 7.25;
    EXPECT_EQ(refusal(arena(tuning)), "the tuning differs: the host has jump.height = " +
                                          format_number(Tuning{}.jump.height) +
                                          ", and the joiner has jump.height = 7.25");
    Level level = test::arena_level();
    level.tiles.set(9, 1, Tile::solid);
    EXPECT_THAT(refusal(arena({}, level)), StartsWith("the level differs"));
    level = test::arena_level();
    level.properties.push_back({"wind", "3"});
    EXPECT_THAT(refusal(arena({}, level)), StartsWith("the level differs"));
    EXPECT_EQ(refusal(arena({}, test::arena_level(), 120)),
              "the tick rate differs: the host has 60, and the joiner has 120");
    MatchOptions options = patient;
    options.terms = {{"course", "hills"}};
    EXPECT_EQ(refusal(arena(), options),
              "the course differs: the host has none, and the joiner has hills");
    EXPECT_THAT(refusal(host_of(),
                        [](std::uint16_t port) {
                            AdventureState start = arena().start(2);
                            start.hero().body.position.x += 1;
                            return Match::join(arena(), start, loopback(port), patient).value();
                        }),
                StartsWith("the starting state differs"));
}

TEST(Match, AnotherBuildIsNamedInTextThatIsSafeToPrint) {
    EXPECT_EQ(outcome_of_hearing({Hello{.protocol = 9}}).message,
              "the build differs: the host has network protocol 1, and the joiner has network "
              "protocol 9");
    Hello hello = arena_hello();
    hello.terms[0].value = "\x1B[2J\n\xFF" + std::string(190, 'x');
    const std::string message = outcome_of_hearing({hello}).message;
    EXPECT_THAT(message, StartsWith("the build differs: the host has Hangtime "));
    EXPECT_EQ(message, printable(message, 200));
}

TEST(Match, OnlyTheHostChangesTheTuningAndOnlyToALegalOne) {
    EXPECT_EQ(outcome_of_hearing({arena_hello(), Offer{1, true}}).ending, Ending::bad_peer);

    Match host = host_of();
    Match joiner = joiner_of(host.port());
    Tuning tuning;
    EXPECT_FALSE(joiner.retune(tuning));
    EXPECT_FALSE(joiner.restart());
    tuning.jump.height = -1;
    EXPECT_EQ(host.retune(tuning).error().key, "jump.height");
    ASSERT_TRUE(apply_preset(tuning, "precise"));
    ASSERT_TRUE(host.retune(tuning) && host.restart());
    ASSERT_TRUE(play_until({&host, &joiner}, [&] { return joiner.restarts() == 1; }));
    EXPECT_EQ(values_of(joiner.game().rules().tuning()), values_of(tuning));
    expect_same_finish(host, joiner);
}

TEST(Match, LeavingOrClosingTheGameTellsTheOtherPlayer) {
    Match host = host_of();
    Match joiner = joiner_of(host.port());
    play_to(5, host, joiner);
    joiner.leave();
    EXPECT_EQ(play_out({&host, &joiner}).message, "the other player left");
    EXPECT_EQ(play_out({&joiner}).ending, Ending::left);

    host = host_of();
    joiner = joiner_of(host.port());
    play_to(5, host, joiner);
    host = host_of();
    EXPECT_EQ(play_out({&joiner}).ending, Ending::peer_left);
}

TEST(Match, OnlyThePlayerWhoIsAheadSlowsDown) {
    Match host = host_of();
    Match joiner = joiner_of(host.port());
    play_to(5, host, joiner);
    while (host.advance({})) joiner.poll();
    EXPECT_GT(host.stats().stalls, 0);
    ASSERT_TRUE(
        play_until({&host, &joiner}, [&] { return host.pace() < 0.95 && joiner.pace() == 1; }));
}

TEST(Match, ABadLineRaisesBothPingsAndChangesNoResult) {
    Match host = host_of();
    Match joiner = joiner_of(host.port());
    joiner.set_bad_line({Seconds{0.04}, 0.3});
    play_to(60, host, joiner);
    for (const Match* match : {&host, &joiner}) {
        EXPECT_GE(match->stats().ping.count(), 2 * 0.04);
        EXPECT_GT(match->stats().rollbacks, 0);
    }
    expect_same_finish(host, joiner);
}

TEST(Match, KeepsToItsShareOfTheLineHoweverFastItTicks) {
    Match host = host_of();
    Match joiner = joiner_of(host.port());
    play_to(5, host, joiner);
    const Time start = Clock::now();
    const std::int64_t before = host.stats().bytes_sent;
    play_to(300, host, joiner);
    const Seconds time = Clock::now() - start;
    EXPECT_LT(static_cast<double>(host.stats().bytes_sent - before), 7000 * time.count() + 1500);
}

/// It has no stage, and counts no ticks.
struct Purse {
    struct State {
        Character hero;
        int coins = 0;

        friend void describe(StateTable& table, State& state) {
            table.add("hero", state.hero);
            table.add("coins", state.coins);
        }
    };

    Rules rules = Rules::from({}, 60).value();
    int wage = 1;

    static State start() { return {}; }
    static const Character& hero(const State& state, int /*player*/) { return state.hero; }
    Events step(State& state, std::span<const Input> inputs) const {
        if (inputs[1].held.has(Button::jump)) state.coins += wage;
        return {};
    }
};

TEST(Match, OfAGameWhoseCodeDiffersNamesTheFieldOnBothSides) {
    Match host = Match::host(Purse{}, Purse::start(), loopback(), patient).value();
    Match joiner =
        Match::join(Purse{.wage = 2}, Purse::start(), loopback(host.port()), patient).value();
    ASSERT_TRUE(play_until({&host, &joiner},
                           [&] { return host.differing_field() && joiner.differing_field(); }));
    EXPECT_EQ(host.differing_field(), "coins");
    EXPECT_EQ(joiner.differing_field(), "coins");
}

TEST(Match, BadOptionsAreRefusedByName) {
    const Adventure game = arena();
    const auto problem = [&](const MatchOptions& options) {
        return Match::host(game, game.start(2), loopback(), options).error();
    };
    EXPECT_EQ(problem({.code = " - "}).key, "code");
    EXPECT_EQ(problem({.code = std::string(65, 'a')}).key, "code");
    EXPECT_EQ(problem({.terms = std::vector<Term>(17)}).key, "terms");
    EXPECT_THAT(problem({.terms = {{"level", "1"}}}).message, HasSubstr("already a term"));
    EXPECT_EQ(problem({.window = 0}).key, "window");
    EXPECT_EQ(problem({.timeout = Seconds{0}}).key, "timeout");
    EXPECT_THAT(Match::host(game, game.start(1), loopback()).error().message,
                HasSubstr("two players"));
    const test::LoopbackSocket taken;
    EXPECT_EQ(Match::join(game, game.start(2), loopback(taken.port()), {}).error().key, "code");
    EXPECT_THAT(Match::host(game, game.start(2), loopback(taken.port())).error().message,
                HasSubstr("may be in use"));
}

TEST(Address, NeedsANameAndAPort) {
    const Address address = parse_address(" example.org:65535 ").value();
    EXPECT_EQ(address.name, "example.org");
    EXPECT_EQ(address.port, 65535);
    for (const char* bad : {"", "a", "a:", ":1", "a:0", "a:65536", "a:-1", "a:1x", "[::1]:7777"})
        EXPECT_FALSE(parse_address(bad)) << bad;
}

TEST(JoinCode, IsTwelveRandomDigitsByDefault) {
    std::set<std::string> codes{host_of(arena(), {}).code()};
    for (int i = 0; i < 9; ++i) codes.insert(random_code());
    EXPECT_EQ(codes.size(), 10);
    EXPECT_THAT(codes, testing::Each(testing::MatchesRegex("[0-9]{4}-[0-9]{4}-[0-9]{4}")));
    for (const char* guess : {"", "otte", "otterotter", "ottes"})
        EXPECT_FALSE(same_code(guess, "otter"));
}

TEST(JoinCode, AWrongGuessDelaysOnlyItsOwnAddressAndItsOwnPortLonger) {
    GuessLimiter limiter{1};
    const Time now{Seconds{100}};
    limiter.note_wrong(1, 5000, now);
    EXPECT_TRUE(limiter.hears(2, 5000, now));
    EXPECT_FALSE(limiter.hears(1, 5001, now + Seconds{0.49}));
    EXPECT_TRUE(limiter.hears(1, 5001, now + Seconds{0.5}));
    EXPECT_FALSE(limiter.hears(1, 5000, now + Seconds{1.99}));
    EXPECT_TRUE(limiter.hears(1, 5000, now + Seconds{2}));
}

TEST(JoinCode, AWrongOneIsRefusedAndTheHostWaitsOn) {
    Match host = host_of();
    MatchOptions mistaken = patient;
    mistaken.code = "beaver";
    Match stranger = joiner_of(host.port(), arena(), mistaken);
    EXPECT_EQ(play_out({&stranger, &host}).ending, Ending::wrong_code);
    EXPECT_GE(host.stats().wrong_codes, 1);
    Match joiner = joiner_of(host.port());
    play_to(5, host, joiner);
    Match third = joiner_of(host.port());
    EXPECT_EQ(play_out({&third, &host, &joiner}).ending, Ending::full);
    expect_same_finish(host, joiner);
}

TEST(Strangers, LearnOnlyThatAFewGuessesWereWrongAndDisturbNothing) {
    Match host = host_of();
    Match joiner = joiner_of(host.port());
    const test::LoopbackSocket stranger;
    std::mt19937 dice{1};
    const Time start = Clock::now();
    int guesses = 0;
    ASSERT_TRUE(play_until({&host, &joiner}, [&] {
        std::string noise(dice() % 80, '\0');
        for (char& byte : noise) byte = static_cast<char>(dice());
        for (const std::string& bytes :
             {encode_message(Knock{1, std::to_string(++guesses)}), std::string{}, noise,
              "HTK" + noise, std::string(5000, 'x'), encode_message(Update{}),
              encode_message(Answer{})})
            stranger.send(bytes, host.port());
        return joiner.confirmed_tick() > 60;
    }));
    expect_same_finish(host, joiner);

    int answers = 0;
    for (; const auto datagram = stranger.receive(); ++answers)
        EXPECT_EQ(datagram->bytes, encode_message(Answer{1, Verdict::wrong_code}));
    EXPECT_GE(answers, 1);
    EXPECT_LE(answers, 1 + (Time{Clock::now()} - start) / GuessLimiter::port_wait);
}

/// ENet as a match sets it up, but with none of its manners.
struct BareEnet {
    BareEnet() { host->checksum = enet_crc32; }
    BareEnet(const BareEnet&) = delete;
    BareEnet& operator=(const BareEnet&) = delete;
    ~BareEnet() { enet_host_destroy(host); }

    static ENetAddress at(std::uint16_t port) { return {htonl(INADDR_LOOPBACK), port}; }
    void send(std::string bytes, const ENetAddress& to) const {
        const ENetBuffer buffer{bytes.data(), bytes.size()};
        enet_socket_send(host->socket, &to, &buffer, 1);
    }
    bool is_connected() const {
        ENetEvent event{};
        while (enet_host_service(host, &event, 0) > 0) enet_packet_destroy(event.packet);
        return host->peers->state == ENET_PEER_STATE_CONNECTED;
    }

    ENetAddress own = at(0);
    ENetHost* host = enet_host_create(&own, 1, 1, 0, 0);
};

TEST(Strangers, CannotConnectToAHostWithoutTheCodeNorToAJoinerAtAll) {
    const test::LoopbackSocket silent;
    Match host = host_of();
    Match joiner = joiner_of(silent.port());
    std::optional<test::LoopbackSocket::Datagram> knock;
    ASSERT_TRUE(play_until({&joiner}, [&] { return (knock = silent.receive()).has_value(); }));
    const std::uint64_t nonce = std::get<Knock>(decode_message(knock->bytes).value()).nonce;
    silent.send(encode_message(Answer{nonce + 1, Verdict::wrong_code}), knock->port);

    for (const std::uint16_t port : {host.port(), knock->port}) {
        const BareEnet stranger;
        const ENetAddress to = BareEnet::at(port);
        stranger.send(encode_message(Answer{nonce, Verdict::wrong_code}), to);
        if (port != host.port()) stranger.send(encode_message(Knock{1, "otter"}), to);
        enet_host_connect(stranger.host, &to, 1, 0);
        int rounds = 0;
        play_until({&host, &joiner}, [&] { return stranger.is_connected() || ++rounds == 20; });
        EXPECT_EQ(stranger.host->totalReceivedPackets, 0);
    }
    EXPECT_EQ(joiner.phase(), Phase::waiting);
}

TEST(Match, AJoinerThatNeverConnectsDoesNotKeepThePlace) {
    Match host = host_of();
    const BareEnet quitter;
    const ENetAddress to = BareEnet::at(host.port());
    quitter.send(encode_message(Knock{1, "otter"}), to);
    enet_host_connect(quitter.host, &to, 1, 0);
    enet_host_flush(quitter.host);
    ASSERT_TRUE(play_until({&host}, [&] { return host.stats().bytes_sent > 0; }));
    Match joiner = joiner_of(host.port());
    play_to(5, host, joiner);
}

TEST(Match, APeerThatPilesUpMessagesOutOfOrderIsDropped) {
    Match host = host_of();
    const BareEnet hoarder;
    const ENetAddress to = BareEnet::at(host.port());
    hoarder.send(encode_message(Knock{1, "otter"}), to);
    ENetPeer* peer = enet_host_connect(hoarder.host, &to, 1, 0);
    ASSERT_TRUE(play_until({&host}, [&] { return hoarder.is_connected(); }));
    ++peer->channels->outgoingReliableSequenceNumber;
    ASSERT_TRUE(play_until({&host}, [&] {
        if (hoarder.is_connected())
            enet_peer_send(peer, 0, enet_packet_create("", 0, ENET_PACKET_FLAG_RELIABLE));
        return host.outcome().has_value();
    }));
    EXPECT_EQ(host.outcome()->ending, Ending::bad_peer);
}

}  // namespace
}  // namespace hangtime::net
