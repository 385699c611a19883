// Timelines, in the form of 5.5 (a list for each property) and of 5.0 (one list for all).
#include <algorithm>
#include <optional>
#include <utility>

#include "io/dragonbones/reading.hpp"
#include "io/dragonbones/tween.hpp"

namespace hangtime::dragonbones {
namespace {

constexpr double min_time_scale = 0.001;

class ClipReader {
public:
    ClipReader(Reading& reading, const Armature& armature, Node animation)
        : reading_{reading}, armature_{armature}, animation_{animation} {}

    std::optional<BoneClip> read() && {
        const Skeleton& skeleton = armature_.skeleton;
        timing_.name = animation_.need("name").name();
        const std::string place = armature_.place("animation", timing_.name);
        reading_.enter(place);
        reading_.spend(skeleton.bones.size() + skeleton.slots.size());
        // A `scale` of 2 makes the clip last twice as long.
        const double scale = animation_["scale"].number(1);
        if (scale < min_time_scale) reading_.leave_out("a 'scale' of time below 0.001");
        frame_rate_ = armature_.frame_rate / (scale < min_time_scale ? 1 : scale);
        timing_.seconds = not_negative(animation_["duration"], 0) / frame_rate_;
        timing_.repeats = not_negative(animation_["playTimes"], 1);
        reading_.expect_only(
            animation_, {"duration", "playTimes", "fadeInTime", "scale", "frame", "bone", "slot"});
        add_events(timed(animation_["frame"]));
        for (const Node timeline : animation_["bone"]) {
            if (const auto bone = subject(timeline, armature_.bones, place))
                add_bone(timeline, *bone);
        }
        for (const Node timeline : animation_["slot"]) {
            if (const auto slot = subject(timeline, armature_.slots, place))
                add_slot(timeline, *slot);
        }
        reading_.enter(place);
        const std::optional<BoneIndex> root = root_bone();
        if (reading_.failed()) return std::nullopt;
        Result<BoneClip> clip = BoneClip::from(skeleton, std::move(timing_), std::move(bones_),
                                               std::move(slots_), root);
        if (clip) return std::move(*clip);
        reading_.fail(clip.error().message);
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
        if (value < 0) reading_.fail(in_quotes(node.key()) + " must not be below 0");
        return value;
    }

    void check_time_scale(Node node) {
        if (node["scale"].number(1) != 1 || node["offset"].number() != 0)
            reading_.leave_out("a timeline's own 'scale' and 'offset'");
    }

    std::optional<std::size_t> subject(Node timeline, const Places& places,
                                       const std::string& place) {
        const std::string_view name = timeline.need("name").name();
        const std::string called = std::string{timeline.key()} + " " + in_quotes(name);
        reading_.enter(place + ", " + called);
        check_time_scale(timeline);
        if (const auto found = places.find(name); found != places.end()) return found->second;
        reading_.warn("there is no " + called + ", so its keys are left out");
        return std::nullopt;
    }

    Frames timed(Node list) {
        Frames frames;
        double start = 0;
        reading_.spend(list.size());
        for (const Node frame : list) {
            frames.push_back({frame, start / frame_rate_});
            start += not_negative(frame["duration"], 1);
        }
        return frames;
    }

    void add_bone(Node timeline, BoneIndex bone) {
        reading_.expect_only(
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
            !read_tween(reading_, frames.back().node).hold)
            frames.push_back({frames[0].node, timing_.seconds});
        for (const Channel channel : channels)
            bones_.push_back({bone, channel, keys(frames, form, channel)});
    }

    std::vector<Keyframe> keys(const Frames& frames, Form form, Channel channel) {
        const bool joined = form == Form::joined;
        std::vector<Keyframe> made;
        double degrees = 0;
        int clockwise = 0;
        for (const auto& [frame, time] : frames) {
            Keyframe key = read_tween(reading_, frame);
            if (!reading_.spend(1 + key.curve.size() / 3)) break;
            const Node numbers = joined ? frame["transform"] : frame;
            key.time = time;
            key.value = value_of(numbers, form, channel);
            if (channel == Channel::rotation) {
                const double before = std::exchange(degrees, angles_of(numbers).rotation);
                if (!made.empty())
                    made.back().extra_turns = extra_turns(before, degrees, clockwise);
                clockwise = frame["clockwise"].whole(frame["tweenRotate"].whole());
            }
            made.push_back(std::move(key));
        }
        return made;
    }

    double value_of(Node numbers, Form form, Channel channel) const {
        const bool joined = form == Form::joined;
        switch (channel) {
            case Channel::x: return reading_.point(numbers["x"].number(), 0).x;
            case Channel::y: return reading_.point(0, numbers["y"].number()).y;
            case Channel::scale_x: return numbers[joined ? "scX" : "x"].number(1);
            case Channel::scale_y: return numbers[joined ? "scY" : "y"].number(1);
            case Channel::rotation: return to_angle(angles_of(numbers).rotation);
            case Channel::skew: break;
        }
        return to_angle(angles_of(numbers).skew);
    }

    void add_slot(Node timeline, std::size_t slot) {
        reading_.expect_only(timeline, {"frame", "displayFrame", "colorFrame", "scale", "offset"});
        for (const std::string_view list : {"frame", "displayFrame"}) {
            const Frames frames = timed(timeline[list]);
            add_events(frames);
            SlotTrack track{slot};
            for (const auto& [frame, time] : frames) {
                const int shown = frame["value"].whole(frame["displayIndex"].whole());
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
                    reading_.leave_out("colour timelines");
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

    /// It is a name, or an object that has one.
    void add_event(Node event, double time) {
        if (!event || !reading_.spend(1)) return;
        const std::string type = event.is_object() ? event["type"].to_text() : "";
        if (type.empty() ? event.key().starts_with("action") : type == "0" || type == "play") {
            reading_.leave_out("actions that play another animation");
            return;
        }
        reading_.expect_only(event, {"type", "bone", "slot"});
        const std::string_view name = event.is_object() ? event.need("name").name() : event.name();
        if (time > timing_.seconds) {
            reading_.warn("the event " + in_quotes(name) + " comes after the end, and is left out");
        } else if (!name.empty()) {
            timing_.events.push_back({time, std::string{name}});
        }
    }

    std::optional<BoneIndex> root_bone() {
        for (const auto& [clip, name] : reading_.options().root_motion) {
            if (clip != timing_.name) continue;
            const std::optional<BoneIndex> bone = armature_.skeleton.find_bone(name);
            if (!bone)
                reading_.fail("there is no bone " + in_quotes(name) + " to take root motion from");
            return bone;
        }
        return armature_.skeleton.find_bone("root_motion");
    }

    Reading& reading_;
    const Armature& armature_;
    Node animation_;
    double frame_rate_ = 1;
    ClipTiming timing_;
    std::vector<BoneTrack> bones_;
    std::vector<SlotTrack> slots_;
};

}  // namespace

std::vector<BoneClip> read_clips(Reading& reading, Node animations, const Armature& armature) {
    std::vector<BoneClip> clips;
    std::set<std::string> names;
    const std::string place = "armature " + in_quotes(armature.skeleton.name);
    reading.enter(place);
    for (const Node animation : reading.limited(animations)) {
        reading.enter(place + ", animation number " + std::to_string(clips.size() + 1));
        std::optional<BoneClip> clip = ClipReader{reading, armature, animation}.read();
        if (!clip) break;
        if (!names.insert(clip->timing.name).second)
            reading.warn("an earlier animation is also named " + in_quotes(clip->timing.name));
        clips.push_back(std::move(*clip));
    }
    return clips;
}

}  // namespace hangtime::dragonbones
