#pragma once

// What leads where in a cutout. A survey is a pure function of its cutout and its request, so it
// can be stored. Its places count from the room's bottom left.

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/progress/cutout.hpp"
#include "analysis/progress/needs.hpp"

namespace hangtime::detail::progress {

/// What play has won for good.
struct Gains {
    std::vector<FlagId> flags{};  ///< In order.
    Moves moves{};

    static Gains of(const AdventureState& state);
    bool includes(const Gains& other) const;
    Gains with(const Gains& other) const;
    Gains without(const Gains& other) const;
    std::size_t size() const;

    friend bool operator==(const Gains&, const Gains&) = default;
};

struct Midair {
    Character hero{};  ///< Its own position is not used.
    Buttons held{};
    Ticks tick = 0;
};

/// Where the hero is: at rest, just placed, or in flight.
struct Spot {
    Vec2 position{};
    bool flipped = false;
    std::optional<Midair> flight{};

    /// Equal for spots that count as one: a tile of ground, or a like flight nearby.
    std::uint64_t key() const;
};

/// Whether it stands upright on ground that will stay.
bool has_firm_footing(const Character& hero, const Rules& rules);

/// How closely a survey looks. Each finds all that those before it do.
enum class Look : std::uint8_t {
    none,
    plain,    ///< A sketch, with running and jumping and the moves that the terrain offers.
    full,     ///< With every move.
    refined,  ///< As a search does before it says that there is no route.
};

struct SurveyRequest {
    Gains gains{};
    Gains denied{};
    std::vector<Vec2> crates{};  ///< Where they rest. Empty leaves them as the room has them.
    std::vector<Spot> starts{};
    /// In order, the keys of the tiles at which a branch ends, as they are known.
    std::vector<std::uint64_t> known{};
    Look look = Look::full;
    /// For a place that is new to the chart: a coarser map, which may end once it joins the known.
    bool sketch = false;
    /// For a sketch: whether it is whole, and gets all the fine work that comes before a
    /// `no_route`.
    bool refines = false;

    /// Those that it does without.
    Moves unused_moves() const;
};

/// A way out of a survey.
struct Outlet {
    enum class Kind : std::uint8_t {
        spot,  ///< A known tile, another room, a gain or a crate that has moved.
        portal,
        goal,
        death,
    };

    Kind kind = Kind::spot;
    Spot spot{};
    std::uint32_t portal = 0;
    Gains gains{};               ///< On top of the request's.
    std::vector<Vec2> crates{};  ///< Empty unless one has moved.
};

/// Firm ground that a hop passes while a timer runs, so that it is no ledge.
struct Stopover {
    Vec2 position{};
    std::vector<FlagId> timers{};  ///< Those that run there.
};

struct Survey {
    /// From a ledge to a ledge or an outlet.
    struct Hop {
        std::uint32_t from = 0;
        std::uint32_t to = 0;
        bool to_outlet = false;
        Vec2 take_off{};
        Vec2 landing{};
        std::vector<Stopover> stopovers{};  ///< In order, and some tiles apart.
    };

    /// Each is tiles of firm ground that lead to one another. The first are the starts, one each.
    std::vector<std::vector<Spot>> ledges{};
    std::vector<Outlet> outlets{};
    /// As in a `PlayMap`, all that the starts lead to is here, but not every hop among it.
    std::vector<Hop> hops{};
    TakenPickups taken{};
    SearchLimit stopped_by = SearchLimit::none;
    std::size_t states = 0;
    std::size_t ticks = 0;
};

/// The tile that the hero comes to from the request's start by landing and then walking left,
/// unless that way leads to known ground. Most ways into a room have the same one, so a survey from
/// there outlasts an edit to the room before.
std::optional<Spot> find_anchor(Work& work, const Cutout& cutout, const SurveyRequest& request);

Task<Survey> make_survey(Work& work, const Cutout& cutout, const SurveyRequest& request);

}  // namespace hangtime::detail::progress
