#pragma once

#include <optional>
#include <ostream>
#include <sstream>
#include <vector>

#include <hangtime/world/queries.hpp>

#include "conformance/back_end.hpp"
#include "conformance/scene.hpp"
#include "support/runner.hpp"

namespace hangtime::test {

/// Gravity 50 both ways, launch speed 20, fall cap 30, a run at 8 that starts and stops at once,
/// windows of 6 ticks at 60 Hz, and no nudges.
Tuning plain_tuning();

/// One character in one scene. All that goes in or comes out is in the scene's coordinates. Every
/// tick fails the test if the body is not finite, or is in a solid without being crushed or stuck.
class Trip {
public:
    Trip(const Variant& variant, const Scene& scene, const Tuning& tuning, int tick_rate);
    Trip(const Trip&) = delete;

    /// Starts a fresh character, and forgets the last one. Platforms go on from where they are.
    Trip& start(Vec2 feet, Vec2 velocity = {}, Layers mask = all_layers);
    Trip& hold(Ticks ticks, const Controls& controls = {});
    /// Fails the test if the event does not come in ten seconds.
    Trip& until(Event event, const Controls& controls = {});
    /// One tick of the mover alone, with no gravity, in a scene that stands still.
    MoveResult request(Vec2 displacement);

    /// In the level's coordinates.
    const Body& body() const { return state_.hero().body; }
    Vec2 position() const { return frame_.to_scene(body().position); }
    Vec2 velocity() const { return frame_.flip(body().total_velocity()); }
    Vec2 ground_normal() const { return frame_.flip(body().ground.normal); }
    double wall() const { return frame_.flip({1.0 * body().wall, 0}).x; }
    bool grounded() const { return body().grounded; }
    int count(Event event) const { return count_of(events, event); }
    /// Fails the test if there is none.
    EventRecord first(Event event) const;
    /// The box around `path`.
    Box range() const { return Shape{path}.bounds(); }

    std::optional<Hit> ray_cast(Vec2 from, Vec2 motion, const QueryFilter& filter = {}) const;
    std::optional<Hit> box_cast(const Box& box, Vec2 motion, const QueryFilter& filter = {}) const;
    bool overlaps(const Box& box, const QueryFilter& filter = {}) const;

    std::vector<Vec2> path;  ///< The feet at the start, and after each tick.
    std::vector<EventRecord> events;
    int ticks_in_air = 0;
    int ticks_at_wall = 0;

private:
    void record();
    std::optional<Hit> to_scene(std::optional<Hit> hit) const;

    Frame frame_;
    Stage stage_;
    std::unique_ptr<BackEnd> back_end_;
    StageState state_;
    Buttons held_;
    bool faulted_ = false;
};

/// Each test runs on every back end, as drawn and mirrored.
class Conformance : public testing::TestWithParam<Variant> {
protected:
    Trip enter(const Scene& scene, int tick_rate = 60) const {
        return {GetParam(), scene, tuning, tick_rate};
    }

    Tuning tuning = plain_tuning();
};

inline void PrintTo(const Variant& variant, std::ostream* out) {
    *out << variant.name;
}

/// For SCOPED_TRACE: the values, with spaces between them.
template <class... Values>
std::string with(const Values&... values) {
    std::ostringstream text;
    ((text << values << ' '), ...);
    return text.str();
}

/// Tiles by which a position may be off. It leaves room for a back end that stores floats.
inline constexpr double hair = 0.001;

}  // namespace hangtime::test
