// The camera: its parameters, following, rooms and framing, and snapping to pixels.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <utility>

#include <hangtime/base/geometry.hpp>
#include <hangtime/base/hash.hpp>
#include <hangtime/base/math.hpp>
#include <hangtime/juice/camera.hpp>
#include <hangtime/juice/follow.hpp>
#include <hangtime/time/fixed_step.hpp>

#include "juice/tolerances.hpp"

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
        return Problem{.message = "must not be above max_zoom; lower min_zoom, or raise max_zoom",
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

// Following. Lag, look-ahead and zoom never feed back into each other, and bounds apply only to
// their sum. That keeps each of them solvable in closed form.

namespace {

double clamp_magnitude(double value, double limit) {
    return std::max(-limit, std::min(value, limit));
}

double clamped_zoom(double zoom) {
    return std::clamp(zoom, legal_zoom.min, legal_zoom.max);
}

/// Follows on a log scale, so that going from 1 to 2 looks like going from 2 to 4.
double follow_zoom(double zoom, double wanted, double rate, double seconds) {
    if (zoom == wanted || seconds == 0) return zoom;
    return wanted * math::exp(follow(math::log(zoom / wanted), 0, rate, seconds));
}

/// One axis of the view's centre during a room change, `fraction` of the way from `start` to
/// `goal`. A target that keeps moving drags the view along: its greatest distance from the centre
/// shrinks from half the view to the leash, at a rate that never affects a stationary target.
double between_rooms(double start, double goal, double fraction, double target, double half_view,
                     double leash) {
    const double at_goal = std::max(leash, std::abs(goal - target));
    const double reach = math::lerp(half_view, at_goal, std::clamp(fraction, 0.0, 1.0));
    return std::clamp(math::lerp(start, goal, fraction), target - reach, target + reach);
}

/// The lag after the target has moved steadily by `travel` in `seconds`, on an axis that closes at
/// `rate` on the lag beyond `half_zone`, which is half the dead zone.
///
/// Solves lag' = speed - rate × (the lag beyond the dead zone). Mirrored so that the target moves
/// forward, the lag has at most three phases: behind the zone, in it, and past it.
double lag_after(double lag, double travel, double seconds, double rate, double half_zone) {
    constexpr double min_decay = 1e-9;        // Of rate × seconds.
    constexpr double min_steady_lag = 1e-12;  // Tiles.
    if (!(rate * seconds > min_decay)) return lag + travel;
    if (travel < 0) return -lag_after(-lag, -travel, seconds, rate, half_zone);
    if (travel == 0) return follow(lag, std::clamp(lag, -half_zone, half_zone), rate, seconds);

    const double speed = travel / seconds;
    const double steady = speed / rate;
    if (steady < min_steady_lag)
        return follow(lag, std::clamp(lag + travel, -half_zone, half_zone), rate, seconds);
    if (lag < -half_zone) {
        const double to_zone = math::log(1 - (lag + half_zone) / steady) / rate;
        if (to_zone >= seconds) return follow(lag, steady - half_zone, rate, seconds);
        seconds -= to_zone;
        lag = -half_zone;
    }
    if (lag < half_zone) {
        const double to_edge = (half_zone - lag) / speed;
        if (to_edge >= seconds) return lag + speed * seconds;
        seconds -= to_edge;
        lag = half_zone;
    }
    return follow(lag, half_zone + steady, rate, seconds);
}

/// The nearest centre at which a view of this size is inside `bounds`, or else their centre.
Vec2 confined(Vec2 center, Vec2 size, const Box& bounds) {
    const auto axis = [](double at, double extent, double min, double max) {
        const double low = min + extent / 2;
        const double high = max - extent / 2;
        return low < high ? std::clamp(at, low, high) : (min + max) / 2;
    };
    return {axis(center.x, size.x, bounds.min.x, bounds.max.x),
            axis(center.y, size.y, bounds.min.y, bounds.max.y)};
}

/// The fraction of the way from `from` to `to` at which a target leaves `room`, or enters it.
double fraction_at_edge(Vec2 from, Vec2 to, const Box& room) {
    const bool leaving = room.contains(from);
    const Vec2 inside = leaving ? from : to;
    const Vec2 outside = leaving ? to : from;
    const auto axis = [](double in, double out, double min, double max) {
        const double edge = std::clamp(out, min, max);
        return edge == out || in == out ? 1 : std::clamp((edge - in) / (out - in), 0.0, 1.0);
    };
    const double part_inside = std::min(axis(inside.x, outside.x, room.min.x, room.max.x),
                                        axis(inside.y, outside.y, room.min.y, room.max.y));
    return leaving ? part_inside : 1 - part_inside;
}

/// The same for one that ends outside `room`, and may have started there.
double fraction_leaving(Vec2 from, Vec2 to, const Box& room) {
    return room.contains(from) ? fraction_at_edge(from, to, room) : 0;
}

/// Tiles that a target must go back into the room that it has just left.
constexpr double turn_back_margin = 1;
/// A jump is in the other room to stay once it is this share of the view's height into it, or has
/// been there for this many seconds without falling back.
constexpr double max_poke_depth = 0.4;
constexpr double max_poke_time = 0.75;
/// Per second, at which the view returns from a peek.
constexpr double peek_rate = 8;
/// Tiles past its rest that the return aims at, so that it arrives within half a second.
constexpr double peek_aim = 0.1;
/// Tiles inside an edge at which a point is on one side of it only.
constexpr double edge_clearance = 1e-6;

double up_of(const CameraTarget& target) {
    return target.up < 0 ? -1 : 1;
}

/// The point that picks the room. Feet on the line between two rooms belong to the one above them.
Vec2 room_point(const CameraTarget& target) {
    return target.position + Vec2{0, target.grounded ? up_of(target) * edge_clearance : 0};
}

/// All that is under `room`, as one whose head points to `up` sees it.
Box space_under(const Box& room, double up) {
    constexpr double endless = std::numeric_limits<double>::max();
    return up > 0 ? Box{{room.min.x, -endless}, {room.max.x, room.min.y}}
                  : Box{{room.min.x, room.max.y}, {room.max.x, endless}};
}

/// A peek after `seconds` in which the overshoot went steadily from `from` to `to`. It is never
/// less than the overshoot, and lets go of it where that shrinks faster than the peek would decay.
double peek_after(double peek, double from, double to, double seconds) {
    const auto decayed = [](double value, double time) {
        return std::max(0.0, follow(value, -peek_aim, peek_rate, time));
    };
    peek = std::max(decayed(peek, seconds), to);
    if (!(seconds > 0 && to < from)) return peek;
    const double speed = (from - to) / seconds;
    const double release = speed / peek_rate - peek_aim;
    if (release <= to || release >= from) return peek;
    return std::max(peek, decayed(release, (release - to) / speed));
}

}  // namespace

void Camera::shift(Vec2 offset) {
    if (!std::isfinite(offset.x + offset.y)) return;
    for (Vec2* point : {&view_.center, &target_, &room_start_}) *point += offset;
    for (std::optional<Box>* box : {&view_.bounds, &room_, &room_left_})
        if (*box) *box = (*box)->moved(offset);
}

void Camera::advance(const CameraTarget& target, const CameraScene& scene, const FixedStep& clock,
                     const CameraParams& params) {
    if (clock.game_seconds() == 0) advance_room_change(clock.real_seconds(), params);
    advance(target, scene, clock.game_seconds(), params);
}

void Camera::advance(const CameraTarget& target, const CameraScene& scene, double seconds,
                     const CameraParams& params) {
    if (!std::isfinite(target.position.x + target.position.y + target.zoom)) return;
    seconds = sanitized_seconds(seconds);
    if (cut_) {
        *this = {};
        cut_ = false;
        target_ = target.position;
        zoom_ = clamped_zoom(target.zoom);
        enter(room_at(room_point(target), scene.rooms), scene.rooms);
        seconds = 0;
    }
    if (seconds > 0) {
        constexpr double speed_noise = 1e-3;  // Tiles/s.
        const double speed = (target.position.y - target_.y) / seconds;
        if (std::abs(speed - rise_speed_) > speed_noise) pulled_up_ = speed > rise_speed_;
        rise_speed_ = speed;
    }
    // The list may have been reordered, or shifted with other rounding than `shift`'s.
    if (room_ && (room_index_ >= scene.rooms.size() || scene.rooms[room_index_] != *room_))
        enter(room_, scene.rooms);

    if (const std::optional<RoomChange> change = room_change(target, scene, seconds)) {
        CameraTarget crossing = target;
        crossing.position = lerp(target_, target.position, change->fraction);
        follow_target(crossing, scene, seconds * change->fraction, params);
        seconds -= seconds * change->fraction;
        room_left_ = room_;
        enter(change->room, scene.rooms);
        room_start_ = view_.center;
        room_progress_ = 0;
        overshoot_ = peek_ = {};
    }
    if (room_left_ && !room_left_->grown(turn_back_margin).contains(target.position))
        room_left_.reset();
    follow_target(target, scene, seconds, params);
}

/// The current room if it contains the point, or else the first that does.
std::optional<Box> Camera::room_at(Vec2 point, std::span<const Box> rooms) const {
    if (room_ && room_index_ < rooms.size() && room_->contains(point)) return room_;
    const auto found =
        std::find_if(rooms.begin(), rooms.end(), [&](const Box& at) { return at.contains(point); });
    return found == rooms.end() ? std::nullopt : std::optional{*found};
}

/// Makes `room` the current one. If it is not listed, the index is past the end.
void Camera::enter(const std::optional<Box>& room, std::span<const Box> rooms) {
    const auto found = std::find_if(rooms.begin(), rooms.end(), [&](const Box& at) {
        return room && at.grown(edge_clearance).contains(*room) &&
               room->grown(edge_clearance).contains(at);
    });
    room_ = found == rooms.end() ? room : *found;
    room_index_ = static_cast<std::uint32_t>(found - rooms.begin());
}

std::optional<Camera::RoomChange> Camera::room_change(const CameraTarget& target,
                                                      const CameraScene& scene, double seconds) {
    const Vec2 to = room_point(target);
    const std::optional<Box> next = room_at(to, scene.rooms);
    if (next == room_) {
        poked_.reset();
        return {};
    }
    if (room_ && room_index_ >= scene.rooms.size()) return RoomChange{next, 0};

    const Box home = room_ ? *room_ : space_under(next.value_or(Box{}), up_of(target));
    const bool over = to.y > home.max.y && target.up >= 0;
    const bool under = to.y < home.min.y && (target.up < 0 || (target.up == 0 && pulled_up_));
    const bool airborne = !target.grounded && !target.holding;
    if (airborne && (over || under) && (room_ || poked_ || home.contains(target_)))
        return poke(target, scene, seconds, home, next);
    if (std::exchange(poked_, std::nullopt) && (to.y > home.max.y || to.y < home.min.y))
        return RoomChange{next, 1};
    if (!room_)
        return RoomChange{next, fraction_at_edge(target_, target.position, next.value_or(home))};

    // Going straight back takes a margin, but for a fall.
    const bool falling = airborne && (to.y > home.max.y || to.y < home.min.y);
    const bool back = next && !falling && room_left_ && room_left_->contains(to);
    const Box held = home.grown(back ? turn_back_margin : 0);
    if (back && held.contains(to)) return {};
    return RoomChange{next, fraction_leaving(target_, target.position, held)};
}

/// For a target in the air beyond the top of `home`, or the bottom if it is upside down.
std::optional<Camera::RoomChange> Camera::poke(const CameraTarget& target, const CameraScene& scene,
                                               double seconds, const Box& home,
                                               const std::optional<Box>& next) {
    const Vec2 to = target.position;
    const double up = to.y > home.max.y ? 1 : -1;
    const double edge = up > 0 ? home.max.y : home.min.y;
    const double max_depth = max_poke_depth * scene.view_size.y / clamped_zoom(target.zoom);
    const double from_depth = (target_.y - edge) * up;
    const double depth = (to.y - edge) * up;
    const auto fraction_at = [&](double level) {
        return from_depth < level ? (level - from_depth) / (depth - from_depth) : 0;
    };

    const double spent = poked_.value_or(0);
    const double start = fraction_at(0);
    poked_ = spent + (depth < from_depth ? 0 : seconds * (1 - start));
    std::optional<double> stays;
    if (*poked_ > max_poke_time) stays = start + (max_poke_time - spent) / seconds;
    if (depth > max_depth) stays = std::min(stays.value_or(1), fraction_at(max_depth));
    if (stays) {
        poked_.reset();
        return RoomChange{next, *stays};
    }

    // Over the side of its room, it belongs to the one that it would fall back into.
    const Vec2 below{to.x, edge - up * edge_clearance};
    const double margin = room_left_ && room_left_->contains(below) ? turn_back_margin : 0;
    const Box held = home.grown(margin);
    if (held.contains(below)) return {};
    const std::optional<Box> beside = room_at(below, scene.rooms);
    if (!beside) poked_.reset();
    return RoomChange{beside ? beside : next, fraction_leaving({target_.x, below.y}, below, held)};
}

void Camera::follow_target(const CameraTarget& target, const CameraScene& scene, double seconds,
                           const CameraParams& params) {
    const Vec2 moved = target.position - target_;
    target_ = target.position;
    zoom_ = follow_zoom(zoom_, clamped_zoom(target.zoom), params.zoom_rate, seconds);
    const Vec2 size = scene.view_size / zoom_;
    const Vec2 leash = size * (params.leash / 2);

    const bool recenter = target.grounded && params.recenter_on_landing;
    const double lag_x =
        lag_after(lag_.x, moved.x, seconds, params.follow_rate, params.dead_zone_width / 2);
    const double lag_y =
        lag_after(lag_.y, moved.y, seconds, params.follow_rate * params.vertical_follow,
                  recenter ? 0 : params.dead_zone_height / 2);
    lag_ = {clamp_magnitude(lag_x, leash.x), clamp_magnitude(lag_y, leash.y)};
    if (seconds > 0) {
        const double ahead = moved.x * params.look_ahead_time / seconds;
        lead_ = follow(lead_, clamp_magnitude(ahead, params.look_ahead_limit),
                       params.look_ahead_rate, seconds);
    }

    const Vec2 unbounded = target_ - Vec2{clamp_magnitude(lag_.x - lead_, leash.x), lag_.y};
    const std::optional<Box> bounds = room_ ? room_ : scene.bounds;
    Vec2 center = bounds ? confined(unbounded, size, *bounds) : unbounded;
    advance_room_change(seconds, params);
    if (changing_room()) {
        const double fraction = ease(params.room_ease, room_progress_);
        const Vec2 half{std::abs(size.x) / 2, std::abs(size.y) / 2};
        center = {between_rooms(room_start_.x, center.x, fraction, target_.x, half.x, leash.x),
                  between_rooms(room_start_.y, center.y, fraction, target_.y, half.y, leash.y)};
    }
    view_ = {center, size, 0, bounds};
    if (!room_) return;

    const Box unpeeked = view_.box();
    const Vec2 offset = peek(target, unpeeked, seconds);
    if (offset == Vec2{}) return;
    view_.center += offset;
    if (scene.bounds && scene.bounds->contains(*room_))
        view_.center = confined(view_.center, size, scene.bounds->joined(unpeeked));
}

/// How far `view` must move to show the target. The head is always shown. The other sides cross
/// an edge before every change of room, so they count only once the middle is out.
Vec2 Camera::peek(const CameraTarget& target, const Box& view, double seconds) {
    const Vec2 body = target.size == Vec2{} ? Vec2{1, 1} : target.size / 2;
    const Vec2 most = view.size() / 4;
    const Vec2 reach{std::max(0.0, std::min(body.x, most.x)),
                     std::max(0.0, std::min(body.y, most.y))};
    const Vec2 low = view.min - target.position;
    const Vec2 high = target.position - view.max;
    std::array overshoot{low.x, high.x, low.y, high.y};
    std::array margin{reach.x, reach.x, reach.y, reach.y};
    const std::size_t head = target.up < 0 ? 2 : 3;
    overshoot[head] += std::exchange(margin[head], 0);

    std::array<double, 4> out{};
    for (std::size_t side = 0; side < out.size(); ++side) {
        peek_[side] = peek_after(peek_[side], overshoot_[side], overshoot[side], seconds);
        out[side] = peek_[side] + std::min(peek_[side], margin[side]);
    }
    overshoot_ = overshoot;
    return {out[1] - out[0], out[3] - out[2]};
}

void Camera::advance_room_change(double seconds, const CameraParams& params) {
    const bool arrived = seconds + time_tolerance >= (1 - room_progress_) * params.room_time;
    room_progress_ = arrived ? 1 : room_progress_ + seconds / params.room_time;
}

std::uint64_t state_hash(const Camera& camera) {
    const auto& [view, target, lag, lead, zoom, room, room_start, room_progress, cut, room_index,
                 room_left, poked, rise_speed, pulled_up, overshoot, peek] = camera;
    return Hasher{}
        .add(view, target, lag, lead, zoom, room, room_start, room_progress, cut)
        .add(room_index, room_left, poked, rise_speed, pulled_up, overshoot, peek)
        .value();
}

CameraTarget frame(std::span<const Vec2> points, Vec2 view_size, const CameraParams& params) {
    if (points.empty()) return {};
    Box all{points.front(), points.front()};
    for (const Vec2 point : points) all = all.joined({point, point});

    const Vec2 needed = all.grown(params.frame_margin).size();
    double zoom = params.max_zoom;
    if (needed.x * zoom > view_size.x) zoom = view_size.x / needed.x;
    if (needed.y * zoom > view_size.y) zoom = view_size.y / needed.y;
    return {.position = all.center(), .zoom = std::max(zoom, params.min_zoom)};
}

CameraView shaken(CameraView view, Vec2 offset, double angle, const CameraParams& params) {
    const Box unshaken = view.box();
    view.center += offset;
    view.angle += angle;
    if (!params.confine_shake || !view.bounds) return view;

    // Between rooms, or in one that is too small, the unshaken view is itself partly outside.
    const Box limit = view.bounds->joined(unshaken);
    view.center = confined(view.center, view.size, limit);
    // A turn of a radians moves a corner out by at most a × half the other side.
    const Vec2 below = view.box().min - limit.min;
    const Vec2 above = limit.max - view.box().max;
    const double room_to_turn = std::min(std::min(below.x, above.x) / (view.size.y / 2),
                                         std::min(below.y, above.y) / (view.size.x / 2));
    const double max_angle = room_to_turn > 0 ? math::degrees(room_to_turn) : 0;
    view.angle = std::clamp(view.angle, -max_angle, max_angle);
    return view;
}

// Snapping to pixels

namespace {

/// Halves round up on both sides of 0, so that crossing the origin shows no seam.
double whole_pixel(double pixels) {
    return std::floor(pixels + 0.5);
}

/// Pixels. A view that moves no more than this is stationary.
constexpr double scroll_noise = 1e-6;
/// Pixels by which the view's whole corner may be from its true one before it is reset.
constexpr double max_corner_drift = 1.5;

/// `step` if it is in the direction of `motion`, or else 0. Up to `noise` pixels is no motion.
double along(double step, double motion, double noise = scroll_noise) {
    return std::abs(motion) > noise && step * motion > 0 ? step : 0;
}

/// Pixels. A rider's offset jitters by less than this, even in a world that stores floats.
constexpr double offset_noise = 0.01;

}  // namespace

Vec2 PixelView::to_view(Vec2 tiles) const {
    const Vec2 pixels = tiles * pixels_per_tile;
    return Vec2{whole_pixel(pixels.x), whole_pixel(pixels.y)} - corner;
}

Vec2 PixelView::to_view(Vec2 tiles, Vec2 carrier) const {
    // Art often puts a rider at exactly half a pixel, where noise would decide the rounding.
    const Vec2 offset = (tiles - carrier) * pixels_per_tile + Vec2{offset_noise, offset_noise};
    return to_view(carrier) + Vec2{whole_pixel(offset.x), whole_pixel(offset.y)};
}

// The sprite takes its nearest pixel, unless that would be a step against its motion on the
// carrier.
double PixelCamera::Axis::ride(double new_sprite, double carrier) {
    const double new_offset = new_sprite - carrier;
    const double nearest = whole_pixel(new_sprite) - whole_pixel(carrier);
    if (!(std::abs(new_offset - offset) <= offset_noise)) {
        whole_offset += along(nearest - whole_offset, new_offset - offset);
        offset = new_offset;
    }
    // An offset of whole pixels, as of feet on a platform's top, is shown exactly.
    if (!(std::abs(whole_offset - offset) < 1 - offset_noise)) whole_offset = whole_pixel(offset);
    return whole_pixel(carrier) + whole_offset;
}

// The sprite's step through the world is split between the view and its position on screen.
void PixelCamera::Axis::step(double new_corner, double new_sprite, double new_whole_sprite) {
    const double scrolled = new_corner - corner;
    const double in_world = new_whole_sprite - whole_sprite;
    const double nearest = whole_pixel(new_corner) - whole_corner;
    const double on_screen =
        along(in_world - nearest, new_sprite - sprite - scrolled, offset_noise / 10);
    whole_corner += along(in_world - on_screen, scrolled);
    // A carried sprite may be a pixel off its nearest, and the view goes with it.
    const double max_drift =
        max_corner_drift + std::abs(new_whole_sprite - whole_pixel(new_sprite));
    if (!(std::abs(whole_corner - new_corner) < max_drift)) whole_corner = whole_pixel(new_corner);
    corner = new_corner;
    sprite = new_sprite;
    whole_sprite = new_whole_sprite;
}

void PixelCamera::Axis::keep_within(double min, double max) {
    whole_corner = std::clamp(whole_corner, whole_pixel(std::min(min, corner)),
                              whole_pixel(std::max(max, corner)));
}

PixelView PixelCamera::snap(const CameraView& view, Vec2 sprite, double pixels_per_tile,
                            std::optional<Vec2> carrier) {
    const Vec2 corner = view.box().min * pixels_per_tile;
    const Vec2 at = sprite * pixels_per_tile;
    const Vec2 whole_at = carrier ? Vec2{x_.ride(at.x, carrier->x * pixels_per_tile),
                                         y_.ride(at.y, carrier->y * pixels_per_tile)}
                                  : Vec2{whole_pixel(at.x), whole_pixel(at.y)};
    x_.step(corner.x, at.x, whole_at.x);
    y_.step(corner.y, at.y, whole_at.y);
    if (view.bounds) {
        const Vec2 min = view.bounds->min * pixels_per_tile;
        const Vec2 max = (view.bounds->max - view.size) * pixels_per_tile;
        x_.keep_within(min.x, max.x);
        y_.keep_within(min.y, max.y);
    }
    const Vec2 whole{x_.whole_corner, y_.whole_corner};
    return {pixels_per_tile, whole, corner - whole, at - whole_at, whole_at - whole};
}

}  // namespace hangtime
