#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <hangtime/config/file.hpp>
#include <hangtime/io/save_file.hpp>
#include <hangtime/things/adventure.hpp>

#include "io/reading.hpp"
#include "support/process.hpp"

namespace hangtime::test {
namespace {

struct KeepBat {
    double x = 0;
    int health = 3;
};

void describe(StateTable& table, KeepBat& bat) {
    table.add("x", bat.x);
    table.add("health", bat.health, {.legal = Range{0, 9}});
}

struct KeepState {
    std::int64_t coins = 0;
    double speed = 0;
    bool has_key = false;
    std::vector<KeepBat> bats{};
};

void describe(StateTable& table, KeepState& state) {
    table.add("coins", state.coins);
    table.add("speed", state.speed);
    table.add("has_key", state.has_key);
    table.add("bats", state.bats);
}

/// A later build's: `has_key` and a bat's `x` are gone, the rest is reordered and retyped.
struct LaterBat {
    int wings = 2;
    float health = 0;
};

void describe(StateTable& table, LaterBat& bat) {
    table.add("wings", bat.wings);
    table.add("health", bat.health);
}

struct LaterState {
    FixedList<LaterBat, 4> bats{};
    int lives = 0;
    int speed = 7;
    double coins = 0;
};

void describe(StateTable& table, LaterState& state) {
    table.add("bats", state.bats);
    table.add("lives", state.lives);
    table.add("speed", state.speed);
    table.add("coins", state.coins);
}

template <class Saved>
struct Keep {
    using State = Saved;
    std::string name = "Keep";
    int version = 2;
    std::string cannot_restore{};
    State first{};
    Character someone{};
    Rules rules = Rules::from({}, 60).value();

    State start() const { return first; }
    Events step(State& /*state*/, std::span<const Input> /*inputs*/) const { return {}; }
    const Character& hero(const State& /*state*/, int /*player*/) const { return someone; }
    std::string refusal() const { return cannot_restore; }
    Result<> validate(const State& state) const {
        if (state.coins == 13) return Problem{"13 is unlucky"};
        return {};
    }
};

/// Its checksum is from Python's zlib.
std::string stored_save() {
    return read_text_file(HANGTIME_SOURCE_DIR "/tests/io/keep.save", 1024).value();
}

/// The stored save with one change, and a checksum to match.
std::string resealed(const std::string& old_text, const std::string& new_text) {
    std::string text = stored_save();
    text.erase(text.find("checksum")).replace(text.find(old_text), old_text.size(), new_text);
    return text + save_checksum_line(text);
}

/// The problem with loading the text, which must leave the state alone.
std::string refusal_of_save(const std::string& text, const Keep<KeepState>& game = {}) {
    KeepState state{.coins = 99};
    const Result<> loaded = parse_state(text, game, state, "slot.save");
    EXPECT_FALSE(loaded.ok()) << text;
    EXPECT_EQ(first_difference(game, state, {.coins = 99}), std::nullopt);
    return to_string(loaded.error());
}

TEST(SaveFile, HasTheDocumentedFormatAndReadsAsEditorsSaveIt) {
    const Keep<KeepState> game;
    const KeepState expected{12, 0.1, true, {{-3.5, 3}, {8, 1}}};
    const std::string text = stored_save();
    EXPECT_EQ(format_state(game, expected).value(), text);

    std::string crlf;
    for (const char letter : text) crlf += letter == '\n' ? " \r\n" : std::string{letter};
    for (const std::string& saved : {text, crlf, "\xEF\xBB\xBF" + crlf, "\n" + text + "\n\n"}) {
        KeepState state{.bats = {{}, {}, {}}};
        parse_state(saved, game, state).value();
        EXPECT_EQ(first_difference(game, state, expected), std::nullopt);
    }
}

TEST(SaveFile, KeepsEveryBitOfItsNumbers) {
    using Real = std::numeric_limits<double>;
    using Whole = std::numeric_limits<std::int64_t>;
    const Keep<KeepState> game;
    for (const std::int64_t coins : {Whole::min(), Whole::max()}) {
        for (const double speed :
             {-0.0, 1 / 3.0, Real::denorm_min(), Real::max(), 1.0 / 81e3, -Real::infinity()}) {
            KeepState state;
            parse_state(format_state(game, {coins, speed}).value(), game, state).value();
            EXPECT_EQ(state.coins, coins);
            EXPECT_EQ(state.speed, speed);
            EXPECT_EQ(std::signbit(state.speed), std::signbit(speed));
        }
    }
}

TEST(SaveFile, AStageSavedInMidJumpPlaysOnTheSame) {
    const auto level = std::make_shared<Level>(Level::from_rows({"P.../#", "######"}).value());
    const Stage stage = Stage::from(level, {}, 60).value();
    const std::vector<Input> inputs =
        to_inputs({{9, {Button::right}}, {60, {{Button::right, Button::jump}}}});
    StageState state = stage.start(2);
    for (std::size_t tick = 0; tick < 20; ++tick) stage.step(state, inputs[tick]);

    const Scratch scratch;
    save_state(scratch / "slot.save", stage, state).value();
    StageState loaded;
    load_state(scratch / "slot.save", stage, loaded).value();
    for (std::size_t tick = 20; tick < inputs.size(); ++tick) {
        stage.step(state, inputs[tick]);
        stage.step(loaded, inputs[tick]);
    }
    EXPECT_EQ(loaded.hero().body.position, state.hero().body.position);
    EXPECT_EQ(first_difference(stage, loaded, state), std::nullopt);
}

TEST(SaveFile, OpensAfterFieldsWereAddedRemovedReorderedAndRetyped) {
    const Keep<LaterState> game{.version = 3, .first = {.lives = 5}};
    LaterState state{.lives = 1};
    parse_state(resealed("0.1", "-2.6"), game, state).value();
    EXPECT_EQ(state.coins, 12);
    EXPECT_EQ(state.speed, -3);
    EXPECT_EQ(state.lives, 5);
    ASSERT_EQ(state.bats.size(), 2U);
    EXPECT_EQ(state.bats[1].health, 1);
    EXPECT_EQ(state.bats[1].wings, 2);
}

struct SwappedState {
    std::vector<int> coins{};
    int bats = 7;
};

void describe(StateTable& table, SwappedState& state) {
    table.add("coins", state.coins);
    table.add("bats", state.bats);
}

struct SwappedKeep : Keep<SwappedState> {
    static Result<> validate(const State& /*state*/) { return {}; }
};

TEST(SaveFile, ANumberThatBecameAListIsANewFieldAndSoIsTheReverse) {
    SwappedState state;
    parse_state(stored_save(), SwappedKeep{}, state).value();
    EXPECT_TRUE(state.coins.empty());
    EXPECT_EQ(state.bats, 7);
}

TEST(SaveFile, EveryCutAndEveryChangedLetterIsRefused) {
    const Keep<KeepState> game;
    const std::string text = stored_save();
    for (std::size_t at = 0; at + 1 < text.size(); ++at) {
        std::string changed = text;
        changed[at] ^= 1;
        EXPECT_THAT(refusal_of_save(changed, game), testing::StartsWith("slot.save"));
        EXPECT_THAT(refusal_of_save(text.substr(0, at), game),
                    testing::HasSubstr(at < 13 ? "not a saved game" : "cut off"));
    }
}

TEST(SaveFile, ARefusalSaysWhatIsWrongAndWhere) {
    for (const auto& [old_text, new_text, problem] : std::vector<std::array<std::string, 3>>{
             {"save 1", "save 2", "version 2 of the save format"},
             {"version 2", "version 3", "newer version of the game: 3, and this is 2"},
             {"Keep", "Tower", "a save of 'Tower', not of 'Keep'"},
             {"health = 1", "health = 10", "slot.save:11: bats[1].health: 10 is out of range"},
             {"true", "2", "slot.save:6: has_key: 2 is out of range"},
             {"= 12", "= 1e30", "coins: '1e30' is out of range"},
             {"= 12", "= twelve", "coins: 'twelve' is not a number"},
             {"= 12", "= 13", "slot.save: 13 is unlucky"},
             {"0.1", "nan", "speed: nan is out of range"},
             {"speed", "coins", "slot.save:5: the save is damaged: it has 'coins' twice"},
             {"bats[] = 2", "bats[] = -1", "bats: '-1' is out of range"},
             {"bats[] = 2", "bats[] = 1000000", "bats: the save lacks this list's items"}}) {
        EXPECT_THAT(refusal_of_save(resealed(old_text, new_text)), testing::HasSubstr(problem));
    }
    EXPECT_THAT(refusal_of_save(stored_save(), {.cannot_restore = "it is in Box2D"}),
                testing::HasSubstr("cannot be loaded: it is in Box2D"));
}

TEST(SaveFile, AStateThatWouldNotLoadLeavesTheOldSave) {
    const Scratch scratch;
    const std::string path = scratch.write("slot.save", stored_save());
    const Keep<KeepState> game;
    EXPECT_EQ(save_state(path, game, {.bats = {{0, 10}}}).error().key, "bats[0].health");
    EXPECT_FALSE(save_state(path, game, {.coins = 13}).ok());
    EXPECT_FALSE(save_state(path, Keep<KeepState>{.cannot_restore = "Box2D"}, {}).ok());
    EXPECT_EQ(scratch.read("slot.save"), stored_save());
}

TEST(SavedAdventure, LoadsExactlyOrIsFittedToAnEditedLevel) {
    const auto level = std::make_shared<Level>(Level::from_rows({"P...", "...."}).value());
    const Stage bare = Stage::from(level, {}, 60).value();
    Things things;
    things.keys = {{{{0, 1}, {1, 2}}, things.flag("gold")}};
    things.crumbles = {{{{0, 0}, {1, 1}}}};
    things.movers = {{Shape::box({{2, 0}, {3, 1}}), {{0, 4}, 1}, things.flag("gold")}};
    const Adventure game = Adventure::from(bare, things).value();
    AdventureState played = game.start();
    for (int tick = 0; tick < 10; ++tick) game.step(played, Input{});
    const std::string text = format_state(game, played).value();

    AdventureState loaded = game.start();
    ASSERT_TRUE(parse_state(text, game, loaded));
    EXPECT_EQ(first_difference(game, loaded, played), std::nullopt);

    things.crumbles.clear();
    things.movers.clear();
    things.keys.insert(things.keys.begin(), {{{3, 1}, {4, 2}}, things.flag("iron")});
    const Adventure edited = Adventure::from(bare, things).value();
    ASSERT_TRUE(parse_state(text, edited, loaded));
    EXPECT_TRUE(Adventure::flag(loaded, "gold"));
    EXPECT_FALSE(edited.key_taken(loaded, 0));
    EXPECT_TRUE(edited.key_taken(loaded, 1));
}

}  // namespace
}  // namespace hangtime::test
