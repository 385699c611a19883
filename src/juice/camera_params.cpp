#include <hangtime/juice/camera.hpp>

namespace hangtime {
namespace {

constexpr Range legal_rate{0, 10'000};
constexpr Range legal_tiles{0, 1000};
constexpr Range legal_zoom{0.001, 1000};

void describe_following(ParamTable& table, CameraParams& camera) {
    table.add("follow_rate", camera.follow_rate,
              {Unit::per_second, legal_rate, {1, 20}, "How quickly the camera catches up."});
    table.add("vertical_follow", camera.vertical_follow,
              {Unit::factor, {0, 100}, {0, 3}, "The rate up and down, against the rate sideways."});
    table.add("dead_zone_width", camera.dead_zone_width,
              {Unit::tiles, legal_tiles, {0, 8}, "Steps within this width leave the view still."});
    table.add(
        "dead_zone_height", camera.dead_zone_height,
        {Unit::tiles, legal_tiles, {0, 10}, "Jumps within half of this leave the view still."});
    table.add("recenter_on_landing", camera.recenter_on_landing,
              "On the ground, come level with the target in spite of the dead zone.");
    table.add("leash", camera.leash,
              {Unit::none, {0, 1}, {0, 1}, "The share of the view that the target never leaves."});
    table.add(
        "look_ahead_time", camera.look_ahead_time,
        {Unit::seconds, {0, 10}, {0, 1}, "Look at where the target will be after this long."});
    table.add("look_ahead_limit", camera.look_ahead_limit,
              {Unit::tiles, legal_tiles, {0, 8}, "The farthest that the view looks ahead."});
    table.add("look_ahead_rate", camera.look_ahead_rate,
              {Unit::per_second, legal_rate, {0.5, 10}, "How quickly it swings round on a turn."});
}

void describe_framing(ParamTable& table, CameraParams& camera) {
    table.add("zoom_rate", camera.zoom_rate,
              {Unit::per_second, legal_rate, {0.5, 20}, "How quickly the zoom changes."});
    table.add("min_zoom", camera.min_zoom,
              {Unit::factor, legal_zoom, {0.2, 1}, "How far out it zooms for several targets."});
    table.add("max_zoom", camera.max_zoom,
              {Unit::factor, legal_zoom, {1, 3}, "How far in it zooms when they are close."});
    table.add("frame_margin", camera.frame_margin,
              {Unit::tiles, legal_tiles, {0, 6}, "The space kept around several targets."});
    table.require([&camera]() -> Result<> {
        if (camera.min_zoom <= camera.max_zoom) return {};
        return Problem{.message = "must not be above max_zoom; lower it, or raise max_zoom",
                       .key = "min_zoom"};
    });
}

}  // namespace

void describe(ParamTable& table, CameraParams& camera) {
    describe_following(table, camera);
    table.add("room_time", camera.room_time,
              {Unit::seconds, {0, 10}, {0, 2}, "How long the move to the next room takes."});
    table.add("room_ease", camera.room_ease, {ease_names().begin(), ease_names().end()},
              "The curve of the move to the next room.");
    describe_framing(table, camera);
    table.add("confine_shake", camera.confine_shake,
              "Keep shake and kicks from showing what is outside the room.");
}

}  // namespace hangtime
