// The camera and the juice.
#include <hangtime/base/text.hpp>
#include <hangtime/juice/spring.hpp>

#include "c/objects.hpp"

namespace hangtime::c {
namespace {

struct CameraObject : Object {
    using Handle = ht_camera;
    static constexpr Kind kind = Kind::camera;

    FeedbackParams feedback_params() const {
        return FeedbackParams::from(tuning->values, tuning->accessibility);
    }

    void follow(const CameraTarget& target, const CameraScene& scene, const FixedStep& clock) {
        camera.advance(target, scene, clock, tuning->values.camera);
        feedback.advance(clock, feedback_params());
    }

    /// The room of a stock game and its neighbours, so that the view glides between them.
    CameraScene scene_in(const StateObject& state) {
        const AdventureState& stock = state.stock();
        const std::vector<Box>& all = state.game.level->rooms;
        const Box& own = all[stock.room];
        rooms.clear();
        for (const Box& room : state.adventure().stage(stock).level().camera_rooms)
            rooms.push_back(room.moved(own.min));
        if (rooms.empty()) rooms.push_back(own);
        for (const std::uint32_t room : state.adventure().atlas().neighbours(stock.room))
            rooms.push_back(all[room]);
        return {size, own, rooms};
    }

    std::shared_ptr<const TuningObject> tuning;
    Vec2 size;
    std::optional<Box> bounds;
    std::vector<Box> rooms;
    Camera camera;
    Feedback feedback;
};

struct JuiceObject : Object {
    using Handle = ht_juice;
    static constexpr Kind kind = Kind::juice;

    double launch_speed() const { return tuning->rules.jump().launch_speed; }

    std::shared_ptr<const TuningObject> tuning;
    Squash squash;
    Flash flash;
};

Vec2 view_size_of(double width, double height) {
    return {within(width, {1e-3, 1e6}, "width"), within(height, {1e-3, 1e6}, "height")};
}

const ImpactParams& impact_named(const Impacts& impacts, std::string_view name) {
    if (name == "light_hit") return impacts.light_hit;
    if (name == "heavy_hit") return impacts.heavy_hit;
    if (name == "hard_landing") return impacts.hard_landing;
    fail(HT_BAD_DATA, "there is no impact '" + printable(name, 60) +
                          "'; there are light_hit, heavy_hit and hard_landing");
}

template <class Use>
std::int32_t with_camera(const char* function, ht_camera* camera, const Use& use) {
    return guarded(function, [&] { use(get<CameraObject>(camera)); });
}

}  // namespace

extern "C" {

HT_API ht_camera* ht_camera_create(ht_tuning* tuning, double width, double height) {
    return guarded(__func__, [&] {
        const auto camera = std::make_shared<CameraObject>();
        camera->tuning = share<TuningObject>(tuning);
        camera->size = view_size_of(width, height);
        return publish(camera);
    });
}

HT_API std::int32_t ht_camera_set_size(ht_camera* camera, double width, double height) {
    return with_camera(__func__, camera,
                       [&](CameraObject& object) { object.size = view_size_of(width, height); });
}

HT_API std::int32_t ht_camera_set_bounds(ht_camera* camera, const ht_box* bounds) {
    return with_camera(__func__, camera, [&](CameraObject& object) {
        object.bounds = bounds != nullptr ? std::optional{box_of(bounds, "bounds")} : std::nullopt;
    });
}

HT_API std::int32_t ht_camera_follow(ht_camera* camera, ht_clock* clock, ht_character* character) {
    return with_camera(__func__, camera, [&](CameraObject& object) {
        const FixedStep& step = get<ClockObject>(clock).clock;
        auto& followed = get<CharacterObject>(character);
        const Hero hero = followed.read();
        const bool in_rooms = !object.bounds && hero.player != nullptr;
        object.follow(
            hero.character.camera_target(step.alpha(), hero.origin),
            in_rooms ? object.scene_in(*followed.state) : CameraScene{object.size, object.bounds},
            step);
    });
}

HT_API std::int32_t ht_camera_follow_point(ht_camera* camera, ht_clock* clock, double x, double y) {
    return with_camera(__func__, camera, [&](CameraObject& object) {
        const FixedStep& step = get<ClockObject>(clock).clock;
        object.follow({vec2_of(x, y, any_place)}, {object.size, object.bounds}, step);
    });
}

HT_API std::int32_t ht_camera_cut(ht_camera* camera) {
    return with_camera(__func__, camera, [](CameraObject& object) { object.camera.cut(); });
}

HT_API std::int32_t ht_camera_shake(ht_camera* camera, double trauma) {
    return with_camera(__func__, camera, [&](CameraObject& object) {
        FixedStep unaffected;
        object.feedback.play({.trauma = within(trauma, any_fraction, "trauma")}, {}, unaffected,
                             object.feedback_params());
    });
}

HT_API std::int32_t ht_camera_impact(ht_camera* camera, ht_clock* clock, const ht_impact* impact,
                                     ht_rumble* rumble) {
    return with_camera(__func__, camera, [&](CameraObject& object) {
        FixedStep& step = get<ClockObject>(clock).clock;
        const ht_impact given = take(impact, "impact");
        ImpactHit hit{vec2_of(given.direction, any_place, "impact.direction"),
                      given.strength != 0 ? within(given.strength, {0, 10}, "impact.strength") : 1};
        if (given.juice != nullptr) {
            auto& juice = get<JuiceObject>(given.juice);
            hit.flash = &juice.flash;
            hit.squash = &juice.squash;
        }
        const Rumble felt = object.feedback.play(
            impact_named(object.tuning->values.impact, text_of(given.name, "impact.name")), hit,
            step, object.feedback_params());
        if (rumble != nullptr) *rumble = {felt.low, felt.high, felt.seconds};
    });
}

HT_API std::int32_t ht_camera_view(ht_camera* camera, ht_view* view) {
    return with_camera(__func__, camera, [&](const CameraObject& object) {
        CameraView shown = shaken(object.camera.view(), object.feedback.offset(),
                                  object.feedback.angle(), object.tuning->values.camera);
        if (shown.size == Vec2{}) shown.size = object.size;  // It has yet to follow anything.
        give(view,
             {0, object.camera.changing_room(), to_c(shown.center), to_c(shown.box()), shown.angle},
             "view");
    });
}

HT_API ht_juice* ht_juice_create(ht_tuning* tuning) {
    return guarded(__func__, [&] {
        const auto juice = std::make_shared<JuiceObject>();
        juice->tuning = share<TuningObject>(tuning);
        return publish(juice);
    });
}

HT_API std::int32_t ht_juice_land(ht_juice* juice, double speed) {
    return guarded(__func__, [&] {
        auto& object = get<JuiceObject>(juice);
        object.squash.land(within(speed, any_place, "speed"), object.launch_speed(),
                           object.tuning->values.squash);
    });
}

HT_API std::int32_t ht_juice_flash(ht_juice* juice) {
    return guarded(__func__, [&] {
        auto& object = get<JuiceObject>(juice);
        object.flash.start(object.tuning->values.flash);
    });
}

HT_API std::int32_t ht_juice_advance(ht_juice* juice, ht_clock* clock, double vertical_speed,
                                     ht_sprite* sprite) {
    return guarded(__func__, [&] {
        auto& object = get<JuiceObject>(juice);
        const FixedStep& step = get<ClockObject>(clock).clock;
        const Tuning& tuning = object.tuning->values;
        const Vec2 scale = object.squash.scale(within(vertical_speed, any_place, "vertical_speed"),
                                               object.launch_speed(), tuning.squash);
        const FlashParams flash =
            FeedbackParams::from(tuning, object.tuning->accessibility).shown_flash();
        // Shown first, so that a frame with a hit has all of it.
        give(sprite, {0, to_c(scale), object.flash.amount(flash)}, "sprite");
        object.squash.advance(step.game_seconds(), tuning.squash);
        object.flash.advance(step.paused() ? step.game_seconds() : step.real_seconds());
    });
}

HT_API std::int32_t ht_ease(const char* curve, double progress, double* value) {
    return guarded(__func__, [&] {
        present(value, "value") = ease(unwrap(find_ease(text_of(curve, "curve"))),
                                       within(progress, any_number, "progress"));
    });
}

HT_API std::int32_t ht_spring_advance(ht_spring* spring, double target, double seconds) {
    return guarded(__func__, [&] {
        constexpr Range any_value{-1e100, 1e100};
        ht_spring& given = present(spring, "spring");
        Spring<double> moving{within(given.value, any_value, "spring.value"),
                              within(given.velocity, any_value, "spring.velocity")};
        moving.advance(within(target, any_value, "target"), within(seconds, {0, 1e6}, "seconds"),
                       {within(given.frequency, {0, 1e4}, "spring.frequency"),
                        within(given.damping, {0, 1e4}, "spring.damping")});
        given.value = moving.value;
        given.velocity = moving.velocity;
    });
}

}  // extern "C"

}  // namespace hangtime::c
