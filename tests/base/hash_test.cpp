#include <array>
#include <bitset>
#include <chrono>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include <gtest/gtest.h>

#include <hangtime/base/containers.hpp>
#include <hangtime/base/hash.hpp>
#include <hangtime/input/latch.hpp>
#include <hangtime/juice/camera.hpp>
#include <hangtime/juice/feedback.hpp>
#include <hangtime/juice/tween.hpp>
#include <hangtime/stage/stage.hpp>
#include <hangtime/time/fixed_step.hpp>

namespace hangtime {
namespace {

template <class... Values>
std::uint64_t hash_of(const Values&... values) {
    return Hasher{}.add(values...).value();
}

TEST(Hasher, SeesAnItemMoveFromOneListToTheNext) {
    const FixedList<int, 4> none;
    FixedList<int, 4> one;
    one.push(1);
    EXPECT_NE(hash_of(one, none), hash_of(none, one));
}

// NOLINTBEGIN(modernize-avoid-c-arrays)
struct Board {
    int cells[2][2];
    Vec2 marks[2];
    unsigned turn : 3;
};
struct Large {
    std::uint8_t tiles[100'000];
    int last;
};
// NOLINTEND(modernize-avoid-c-arrays)
struct Wide {
    int a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q;
};

TEST(Hasher, AStructIsItsFieldsInOrderWhateverTheirKind) {
    EXPECT_EQ(hash_of(Board{{{1, 2}, {3, 4}}, {{5, 6}, {7, 8}}, 2}),
              hash_of(1, 2, 3, 4, 5.0, 6.0, 7.0, 8.0, 2));
    EXPECT_EQ(hash_of(Wide{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17}),
              hash_of(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17));
    EXPECT_EQ(hash_of(Large{{}, 7}), hash_of(std::array<int, 100'000>{}, 7));
    static_assert(detail::has_fixed_fields<Large>());
}

TEST(Hasher, TakesTheStandardLibrarysValues) {
    EXPECT_EQ(hash_of(std::optional<int>{}, std::optional{5}), hash_of(false, true, 5));
    EXPECT_EQ(hash_of(std::variant<int, Vec2>{Vec2{2, 3}}), hash_of(1, 2.0, 3.0));
    EXPECT_EQ(hash_of(std::pair{1, 2.0}, std::tuple{3}), hash_of(1, 2.0, 3));
    EXPECT_EQ(hash_of(std::bitset<3>{6}, std::vector{true}), hash_of(0, 1, 1, 1, true));
    EXPECT_EQ(hash_of(std::map<std::string, int>{{"a", 4}}), hash_of(1, 1, 'a', 4));
    EXPECT_EQ(hash_of(std::chrono::seconds{9}, std::monostate{}), hash_of(9));
}

struct Purse {
    int coins = 0;
};
/// This would never return if a plain struct were hashed through it.
std::uint64_t state_hash(const Purse& purse) {
    return hash_of(purse);
}

class Lives {
public:
    explicit Lives(int count) : count_{count} {}
    friend std::uint64_t state_hash(const Lives& lives) { return hash_of(lives.count_); }

private:
    int count_;
};
struct Contender {
    int number;
    Lives lives;
};

struct Boss : Character {
    int health = 3;
};
std::uint64_t state_hash(const Boss& boss) {
    return hash_of(static_cast<const Character&>(boss), boss.health);
}
struct Minion : Character {
    int health = 1;
};
static_assert(!detail::hashing::HasStateHash<Minion> && !detail::hashing::is_open_struct<Minion>(),
              "its base's hash would miss its health");

TEST(Hasher, UsesAClassesOwnHashOnlyWhereItCannotSeeTheFields) {
    EXPECT_EQ(state_hash(Purse{4}), hash_of(4));
    EXPECT_EQ(hash_of(Contender{1, Lives{3}}), hash_of(1, hash_of(3)));
    EXPECT_EQ(hash_of(Boss{}), hash_of(state_hash(Boss{})));
}

struct WholeGame {
    StageState stage;
    Character rival;
    FixedList<Character, 2> enemies;
    std::optional<Character> pet;
    Tween<Vec2> door{{0, 0}, {0, 2}, 1};
    Interpolated<double> tide;
    Flash flash;
    Squash squash;
    Shake shake;
    Feedback feedback;
    Camera camera;
    InputLatch latch;
};

TEST(Hasher, SeesAChangeToAnyOfTheLibrarysStateInAGamesOwn) {
    WholeGame game;
    std::set<std::uint64_t> seen{hash_of(game)};
    const auto changed = [&] { return seen.insert(hash_of(game)).second; };
    EXPECT_FALSE(changed());
    game.stage.players.push({});
    EXPECT_TRUE(changed());
    game.stage.hero().air_jumps_used = 1;
    EXPECT_TRUE(changed());
    game.rival.facing = -1;
    EXPECT_TRUE(changed());
    game.enemies.push(game.rival);
    EXPECT_TRUE(changed());
    game.pet = game.rival;
    EXPECT_TRUE(changed());
    game.door.advance(0.1);
    EXPECT_TRUE(changed());
    game.tide.push(1);
    EXPECT_TRUE(changed());
    game.flash.start(0.2);
    EXPECT_TRUE(changed());
    game.squash.flatten(0.2);
    EXPECT_TRUE(changed());
    game.shake.add(0.2);
    EXPECT_TRUE(changed());
    game.camera.advance({{1, 2}}, {}, 0);
    EXPECT_TRUE(changed());
    game.latch.feed({Button::jump});
    EXPECT_TRUE(changed());
}

}  // namespace
}  // namespace hangtime
