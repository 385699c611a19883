// Animations: easing curves, and timelines in the form of 5.5 (a list for each property) and of
// 5.0 (one list for all).
#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include <hangtime/base/math.hpp>

#include "io/dragonbones/context.hpp"

namespace hangtime::dragonbones {
namespace {

/// Cubic segments that match the cosine's height and slope at their ends, and so stay within
/// 0.00004 of it.
std::vector<Vec2> cosine_curve() {
    constexpr int segments = 8;
    std::vector<Vec2> curve;
    for (int i = 0; i <= segments; ++i) {
        const double x = static_cast<double>(i) / segments;
        const Vec2 unit = rotated({1, 0}, math::pi * x);
        const Vec2 joint{x, (1 - unit.x) / 2};
        const Vec2 handle = Vec2{1, math::pi * unit.y / 2} / (3 * segments);
        if (i > 0) curve.push_back(joint - handle);
        if (i > 0 && i < segments) curve.push_back(joint);
        if (i < segments) curve.push_back(joint + handle);
    }
    return curve;
}

/// The format mixes a straight line with one of three shapes. With evenly spaced control points,
/// mixing their heights does the same.
std::vector<Vec2> easing_curve(double easing) {
    std::vector<Vec2> curve;
    if (easing < 0) curve = {{1.0 / 3, 0}, {2.0 / 3, 1.0 / 3}};
    if (easing > 0) curve = {{1.0 / 3, 2.0 / 3}, {2.0 / 3, 1}};
    if (easing > 1) curve = cosine_curve();
    const double strength = easing > 1 ? easing - 1 : std::abs(easing);
    for (Vec2& point : curve) point.y = point.x + (point.y - point.x) * strength;
    return curve;
}

/// A key with only `hold` and `curve` set, from a frame's `curve` or `tweenEasing`.
Keyframe read_tween(Context& context, Node frame) {
    const Node numbers = frame["curve"];
    if (numbers.size() == 0) {
        const Node easing = frame["tweenEasing"];
        return {.hold = !easing, .curve = easing_curve(easing.number())};
    }
    const std::size_t ends = numbers.size() % 6 == 2 && numbers.size() > 2 ? 2 : 0;
    if (ends == 0 && numbers.size() % 6 != 4)
        context.fail("'curve' must hold 4 numbers, and 6 more for each further segment");
    Keyframe key;
    for (std::size_t i = ends; i + ends < numbers.size(); i += 2)
        key.curve.push_back({numbers.item(i).number(), numbers.item(i + 1).number()});
    return key;
}

/// `Keyframe::extra_turns` between two angles in clockwise degrees. A `clockwise` of 1 or -1 gives
/// the direction, and each step beyond that is one more whole turn.
int extra_turns(double from, double to, int clockwise) {
    double turn = to - from;
    if (clockwise == 0) {
        if (std::abs(turn) > 180) turn = std::remainder(turn, 360);
    } else {
        const double direction = clockwise > 0 ? 1 : -1;
        if (turn * direction < 0) turn -= direction * 360 * std::floor(direction * turn / 360);
        turn += 360 * (clockwise - direction);
    }
    const double extra = to_angle(turn) - shortest_turn(to_angle(from), to_angle(to));
    return static_cast<int>(std::round(extra / (2 * math::pi)));
}

constexpr double min_time_scale = 0.001;

class ClipReader {
public:
    ClipReader(Context& context, const Armature& armature, Node animation)
        : context_{context}, armature_{armature}, animation_{animation} {}

    std::optional<BoneClip> read() && {
        const Skeleton& skeleton = armature_.skeleton;
        timing_.name = animation_.required("name").name();
        const std::string place = armature_.place("animation", timing_.name);
        context_.enter(place);
        context_.count_parts(skeleton.bones.size() + skeleton.slots.size());
        // A `scale` of 2 makes the clip last twice as long.
        const double scale = animation_["scale"].number(1);
        if (scale < min_time_scale) context_.warn_unsupported("a 'scale' of time below 0.001");
        frame_rate_ = armature_.frame_rate / (scale < min_time_scale ? 1 : scale);
        timing_.seconds = not_negative(animation_["duration"], 0) / frame_rate_;
        timing_.repeats = not_negative(animation_["playTimes"], 1);
        context_.warn_unknown_keys(
            animation_, {"duration", "playTimes", "fadeInTime", "scale", "frame", "bone", "slot"});
        add_events(timed(animation_["frame"]));
        for (const Node timeline : animation_["bone"]) {
            if (const auto bone = timeline_target(timeline, armature_.bones, place))
                add_bone(timeline, *bone);
        }
        for (const Node timeline : animation_["slot"]) {
            if (const auto slot = timeline_target(timeline, armature_.slots, place))
                add_slot(timeline, *slot);
        }
        context_.enter(place);
        const std::optional<BoneIndex> root = root_bone();
        if (context_.failed()) return std::nullopt;
        Result<BoneClip> clip = BoneClip::from(skeleton, std::move(timing_), std::move(bones_),
                                               std::move(slots_), root);
        if (clip) return std::move(*clip);
        context_.fail(clip.error().message);
        return std::nullopt;
    }

private:
    struct Frame {
        Node node;
        double time = 0;
    };
    using Frames = std::vector<Frame>;
    /// Whether a frame's numbers are its own members, as in 5.5, or those of its `transform`.
    enum class Form : std::uint8_t { separate, joined };

    double not_negative(Node node, double fallback) {
        const double value = node.number(fallback);
        if (value < 0) context_.fail(quote(node.key()) + " must not be below 0");
        return value;
    }

    void check_time_scale(Node node) {
        if (node["scale"].number(1) != 1 || node["offset"].number() != 0)
            context_.warn_unsupported("a timeline's own 'scale' and 'offset'");
    }

    std::optional<std::size_t> timeline_target(Node timeline, const IndexByName& indices,
                                               const std::string& place) {
        const std::string_view name = timeline.required("name").name();
        const std::string called = std::string{timeline.key()} + " " + quote(name);
        context_.enter(place + ", " + called);
        check_time_scale(timeline);
        if (const auto found = indices.find(name); found != indices.end()) return found->second;
        context_.warn("there is no " + called + ", so its keys are left out");
        return std::nullopt;
    }

    Frames timed(Node list) {
        Frames frames;
        double start = 0;
        context_.count_parts(list.size());
        for (const Node frame : list) {
            frames.push_back({frame, start / frame_rate_});
            start += not_negative(frame["duration"], 1);
        }
        return frames;
    }

    void add_bone(Node timeline, BoneIndex bone) {
        context_.warn_unknown_keys(
            timeline, {"frame", "translateFrame", "rotateFrame", "scaleFrame", "scale", "offset"});
        const Frames joined = timed(timeline["frame"]);
        add_events(joined);
        add_keys(joined, bone, Form::joined,
                 {Channel::x, Channel::y, Channel::rotation, Channel::skew, Channel::scale_x,
                  Channel::scale_y});
        add_keys(timed(timeline["translateFrame"]), bone, Form::separate, {Channel::x, Channel::y});
        add_keys(timed(timeline["rotateFrame"]), bone, Form::separate,
                 {Channel::rotation, Channel::skew});
        add_keys(timed(timeline["scaleFrame"]), bone, Form::separate,
                 {Channel::scale_x, Channel::scale_y});
    }

    void add_keys(Frames frames, BoneIndex bone, Form form,
                  std::initializer_list<Channel> channels) {
        if (frames.empty()) return;
        // In a clip that repeats, a last key that comes before the end leads back to the first.
        if (timing_.repeats != 1 && frames.back().time < timing_.seconds &&
            !read_tween(context_, frames.back().node).hold)
            frames.push_back({frames[0].node, timing_.seconds});
        for (const Channel channel : channels)
            bones_.push_back({bone, channel, keys(frames, form, channel)});
    }

    std::vector<Keyframe> keys(const Frames& frames, Form form, Channel channel) {
        const bool joined = form == Form::joined;
        std::vector<Keyframe> result;
        double degrees = 0;
        int clockwise = 0;
        for (const auto& [frame, time] : frames) {
            Keyframe key = read_tween(context_, frame);
            if (!context_.count_parts(1 + key.curve.size() / 3)) break;
            const Node numbers = joined ? frame["transform"] : frame;
            key.time = time;
            key.value = value_of(numbers, form, channel);
            if (channel == Channel::rotation) {
                const double before = std::exchange(degrees, angles_of(numbers).rotation);
                if (!result.empty())
                    result.back().extra_turns = extra_turns(before, degrees, clockwise);
                clockwise = frame["clockwise"].integer(frame["tweenRotate"].integer());
            }
            result.push_back(std::move(key));
        }
        return result;
    }

    double value_of(Node numbers, Form form, Channel channel) const {
        const bool joined = form == Form::joined;
        switch (channel) {
            case Channel::x: return context_.point(numbers["x"].number(), 0).x;
            case Channel::y: return context_.point(0, numbers["y"].number()).y;
            case Channel::scale_x: return numbers[joined ? "scX" : "x"].number(1);
            case Channel::scale_y: return numbers[joined ? "scY" : "y"].number(1);
            case Channel::rotation: return to_angle(angles_of(numbers).rotation);
            case Channel::skew: break;
        }
        return to_angle(angles_of(numbers).skew);
    }

    void add_slot(Node timeline, std::size_t slot) {
        context_.warn_unknown_keys(timeline,
                                   {"frame", "displayFrame", "colorFrame", "scale", "offset"});
        for (const std::string_view list : {"frame", "displayFrame"}) {
            const Frames frames = timed(timeline[list]);
            add_events(frames);
            SlotTrack track{slot};
            for (const auto& [frame, time] : frames) {
                const int shown = frame["value"].integer(frame["displayIndex"].integer());
                track.keys.push_back({time, static_cast<double>(shown)});
            }
            if (!track.keys.empty()) slots_.push_back(std::move(track));
        }
        // Editors write colour keys for every slot, so only those that change something count.
        for (const std::string_view list : {"frame", "colorFrame"}) {
            for (const Node frame : timeline[list]) {
                const Node color =
                    list == "colorFrame" && frame["value"] ? frame["value"] : frame["color"];
                const auto offset = [&](const char* key) { return color[key].number() != 0; };
                if (tint_of(color) != armature_.skeleton.slots[slot].tint || offset("rO") ||
                    offset("gO") || offset("bO") || offset("aO"))
                    context_.warn_unsupported("colour timelines");
            }
        }
    }

    void add_events(const Frames& frames) {
        for (const auto& [frame, time] : frames) {
            for (const std::string_view key : {"event", "sound", "events", "action", "actions"}) {
                const Node given = frame[key];
                if (!given.is_list()) {
                    add_event(given, time);
                    continue;
                }
                for (const Node one : given) add_event(one, time);
            }
        }
    }

    /// `event` is a name, or an object that has one.
    void add_event(Node event, double time) {
        if (!event || !context_.count_parts(1)) return;
        const std::string type = event.is_object() ? event["type"].to_text() : "";
        if (type.empty() ? event.key().starts_with("action") : type == "0" || type == "play") {
            context_.warn_unsupported("actions that play another animation");
            return;
        }
        context_.warn_unknown_keys(event, {"type", "bone", "slot"});
        const std::string_view name =
            event.is_object() ? event.required("name").name() : event.name();
        if (time > timing_.seconds) {
            context_.warn("the event " + quote(name) + " comes after the end, and is left out");
        } else if (!name.empty()) {
            timing_.events.push_back({time, std::string{name}});
        }
    }

    std::optional<BoneIndex> root_bone() {
        for (const auto& [clip, name] : context_.options().root_motion) {
            if (clip != timing_.name) continue;
            const std::optional<BoneIndex> bone = armature_.skeleton.find_bone(name);
            if (!bone)
                context_.fail("there is no bone " + quote(name) + " to take root motion from");
            return bone;
        }
        return armature_.skeleton.find_bone("root_motion");
    }

    Context& context_;
    const Armature& armature_;
    Node animation_;
    double frame_rate_ = 1;
    ClipTiming timing_;
    std::vector<BoneTrack> bones_;
    std::vector<SlotTrack> slots_;
};

}  // namespace

std::vector<BoneClip> read_clips(Context& context, Node animations, const Armature& armature) {
    std::vector<BoneClip> clips;
    std::set<std::string> names;
    const std::string place = "armature " + quote(armature.skeleton.name);
    context.enter(place);
    for (const Node animation : context.limited(animations)) {
        context.enter(place + ", animation number " + std::to_string(clips.size() + 1));
        std::optional<BoneClip> clip = ClipReader{context, armature, animation}.read();
        if (!clip) break;
        if (!names.insert(clip->timing.name).second)
            context.warn("an earlier animation is also named " + quote(clip->timing.name));
        clips.push_back(std::move(*clip));
    }
    return clips;
}

}  // namespace hangtime::dragonbones
