#pragma once

#include <array>
#include <map>
#include <span>

#include <hangtime/stage/ghost.hpp>
#include <hangtime/time/fixed_step.hpp>

#include "sim/game.hpp"
#include "sim/survey.hpp"
#include "view/camera.hpp"
#include "view/feedback.hpp"
#include "view/hero_figure.hpp"
#include "view/objects.hpp"
#include "view/pair_camera.hpp"
#include "view/props.hpp"
#include "view/things_view.hpp"

namespace demo {

/// How the player wants to see the game.
struct ViewSettings {
    hangtime::Accessibility accessibility{};
    bool pixel_art = false;
    bool show_arc = true;
    bool show_ghost = true;
    bool show_reach = false;
    bool show_tightness = true;   ///< Of the route's jumps, in a free view.
    bool show_art = true;         ///< The level's own, if it has any.
    bool show_collision = false;  ///< Over that art.
    bool show_hit_boxes = false;
    bool show_camera_zones = false;
    bool tool_has_arc = false;            ///< A tool draws an arc, in place of the dotted one.
    std::optional<RoomPoint> look_at{};   ///< What to show instead of the hero.
    std::optional<FreeView> free_view{};  ///< It gives way to `look_at`.
};

/// What there is to show.
struct SceneInput {
    const Game& game;
    const hangtime::Timeline& timeline;
    const hangtime::Ghost* best;  ///< May be null.
    const Survey* survey;         ///< May be null.
    bool survey_outdated;
};

/// The picture of a game. It reads the game and never changes it, though hits hold up its clock.
class Scene {
public:
    /// Both must outlive it.
    Scene(const HeroAnimator& hero, const Flipbook& gem) : hero_{hero}, gem_{gem} {}

    /// Forgets the effects and the camera, for a new run.
    void restart();
    /// Call it after each tick.
    Rumbles react(const TickReport& report, const Game& game, hangtime::FixedStep& clock,
                  const ViewSettings& settings);
    /// Moves the effects and the camera on by a frame, and draws into `screen`. The past is
    /// shown without effects.
    void draw(const SceneInput& subject, hangtime::FixedStep& clock, const Box& screen,
              const ViewSettings& settings);
    /// The level as the last frame showed it, to draw over.
    const std::optional<Canvas>& level_canvas() const { return last_world_; }

private:
    /// A hero's last fall.
    struct Fall {
        HeroRagdoll ragdoll;
        Vec2 origin;           ///< Of the room in which it fell.
        Vec2 living_velocity;  ///< On the last tick that the hero was alive.
    };

    std::vector<Pane> aim(const SceneInput& subject, FrameTime time, const Box& screen,
                          const ViewSettings& settings);
    void draw_pane(const Pane& pane, std::span<const RoomView> rooms, const SceneInput& subject,
                   double tick_seconds, const ViewSettings& settings);
    /// Keeps the effects where they are in the world, if the hero has changed room.
    void follow_room(const Game& game);
    void draw_background(const FrameView& frame, std::span<const RoomView> rooms,
                         bool show_art) const;
    void draw_level(const FrameView& frame, std::span<const RoomView> rooms, double level_seconds,
                    const ViewSettings& settings) const;
    /// The reach overlay, the timeline's paths, the ghost and the particles.
    void draw_traces(const Canvas& world, const SceneInput& subject, double played_seconds,
                     const ViewSettings& settings) const;
    void draw_course(const FrameView& frame) const;
    void draw_actors(const FrameView& frame, const hangtime::FlashParams& flash);
    void draw_hero(const FrameView& frame, std::size_t player, const hangtime::FlashParams& flash);

    HeroFigure hero_;
    const Flipbook& gem_;
    std::array<Fall, max_heroes> falls_;
    PropView prop_;
    std::map<std::size_t, ThingsView> things_;  ///< For each room in view.
    SceneryFade scenery_;
    Vec2 origin_;  ///< Of the room that the effects count from.
    Feedback feedback_;
    GameCamera camera_;
    PairCamera pair_camera_;
    std::optional<Canvas> last_world_;
    double seconds_ = 0;
};

}  // namespace demo
