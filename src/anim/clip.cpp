// Clips: playheads and their events, keyframes, and sampling a skeleton's tracks.

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <string>
#include <utility>

#include <hangtime/anim/clip.hpp>
#include <hangtime/base/math.hpp>

namespace hangtime {
namespace {

double last_cycle(const ClipTiming& clip) {
    constexpr double endless = 1e15;  // Cycles.
    if (!(clip.seconds > 0)) return 1;
    return clip.repeats > 0 ? clip.repeats : endless;
}

}  // namespace

PlayedEvents::PlayedEvents(const ClipTiming& clip, double from, double to)
    : cycle_{std::max(std::floor(from) - 1, 0.0)}, to_{to} {
    if (clip.events.empty()) return;
    clip_ = &clip;
    while (cycles_at_next() <= from) ++*this;
}

double PlayedEvents::cycles_at_next() const {
    const double fraction = clip_->seconds > 0 ? clip_->events[next_].time / clip_->seconds : 0;
    return cycle_ + std::clamp(fraction, 0.0, 1.0);
}

PlayedEvents& PlayedEvents::operator++() {
    if (++next_ == clip_->events.size()) {
        next_ = 0;
        cycle_ += 1;
    }
    return *this;
}

bool PlayedEvents::operator==(End /*end*/) const {
    return clip_ == nullptr || cycle_ >= last_cycle(*clip_) || cycles_at_next() > to_;
}

PlayedEvents Playhead::advance(const ClipTiming& clip, double seconds) {
    return advance_cycles(clip, clip.seconds > 0 ? seconds / clip.seconds : 1);
}

PlayedEvents Playhead::advance_cycles(const ClipTiming& clip, double by) {
    const double from = started ? cycles + Playhead::cycle_tolerance : -1;
    started = true;
    if (!(clip.seconds > 0)) by = 1;
    if (by > 0)
        cycles = std::max(cycles,
                          std::min(cycles + std::min(by, max_cycles_per_step), last_cycle(clip)));
    return {clip, from, cycles + Playhead::cycle_tolerance};
}

double Playhead::phase(const ClipTiming& clip) const {
    const double last = last_cycle(clip);
    if (finished(clip)) return last - (std::ceil(last) - 1);
    return std::max(cycles - std::floor(cycles + Playhead::cycle_tolerance), 0.0);
}

bool Playhead::finished(const ClipTiming& clip) const {
    return cycles + Playhead::cycle_tolerance >= last_cycle(clip);
}

// Keyframes and bone clips

namespace {

/// The largest magnitude of a clip's length, or of any number in a key.
constexpr double max_key_magnitude = 1e9;
/// Seconds. It keeps rounding from making a held key one step late.
constexpr double key_time_tolerance = 1e-9;

double cubic_at(const std::array<double, 4>& p, double t) {
    const double s = 1 - t;
    return s * s * (s * p[0] + 3 * t * p[1]) + t * t * (3 * s * p[2] + t * p[3]);
}

double cubic_slope(const std::array<double, 4>& p, double t) {
    const double s = 1 - t;
    return 3 * (s * s * (p[1] - p[0]) + 2 * s * t * (p[2] - p[1]) + t * t * (p[3] - p[2]));
}

/// The y of a `Keyframe::curve` at which x is `fraction`.
double eased(std::span<const Vec2> curve, double fraction) {
    constexpr int max_iterations = 40;
    constexpr double x_tolerance = 1e-10;
    std::size_t first = 0;
    while (first + 2 < curve.size() && curve[first + 2].x < fraction) first += 3;
    const Vec2 start = first == 0 ? Vec2{} : curve[first - 1];
    const Vec2 end = first + 2 < curve.size() ? curve[first + 2] : Vec2{1, 1};
    const std::array xs{start.x, curve[first].x, curve[first + 1].x, end.x};

    // Newton's method, with bisection when it would leave the bracket.
    double low = 0;
    double high = 1;
    double t = end.x > start.x ? (fraction - start.x) / (end.x - start.x) : 1;
    for (int i = 0; i < max_iterations; ++i) {
        const double error = cubic_at(xs, t) - fraction;
        if (std::abs(error) < x_tolerance) break;
        (error < 0 ? low : high) = t;
        const double slope = cubic_slope(xs, t);
        const double next = slope > 0 ? t - error / slope : -1;
        t = next > low && next < high ? next : (low + high) / 2;
    }
    return cubic_at({start.y, curve[first].y, curve[first + 1].y, end.y}, t);
}

double value_at(std::span<const Keyframe> keys, double seconds) {
    HANGTIME_ASSERT(!keys.empty());
    const auto next =
        std::upper_bound(keys.begin(), keys.end(), seconds + key_time_tolerance,
                         [](double time, const Keyframe& key) { return time < key.time; });
    if (next == keys.begin()) return next->value;
    const Keyframe& key = next[-1];
    if (next == keys.end() || key.hold) return key.value;
    const double fraction = std::max(seconds - key.time, 0.0) / (next->time - key.time);
    return key.value +
           (next->value - key.value) * (key.curve.empty() ? fraction : eased(key.curve, fraction));
}

Result<> check_keys(std::span<const Keyframe> keys) {
    const auto in_range = [](double number) { return std::abs(number) <= max_key_magnitude; };
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const Keyframe& key = keys[i];
        if (!in_range(key.time) || !in_range(key.value) ||
            !std::all_of(key.curve.begin(), key.curve.end(),
                         [&](Vec2 p) { return in_range(p.x) && in_range(p.y); }))
            return Problem{"a key has a number outside -1e9 to 1e9"};
        if (i > 0 && key.time < keys[i - 1].time)
            return Problem{"its keys are not in order of time"};
        if (!key.curve.empty() && key.curve.size() % 3 != 2)
            return Problem{"a key's curve must have 2, 5, 8 or more points, in steps of three"};
    }
    return {};
}

double& channel_of(Transform& transform, Channel channel) {
    switch (channel) {
        case Channel::x: return transform.position.x;
        case Channel::y: return transform.position.y;
        case Channel::rotation: return transform.rotation;
        case Channel::scale_x: return transform.scale.x;
        case Channel::scale_y: return transform.scale.y;
        case Channel::skew: break;
    }
    return transform.skew;
}

/// Folds the setup pose into the keys, and unwinds angles, so that sampling is only a lerp.
void make_absolute(BoneTrack& track, Transform setup) {
    const Channel channel = track.channel;
    const double base = channel_of(setup, channel);
    const Keyframe* before = nullptr;
    double keyed = 0;
    for (Keyframe& key : track.keys) {
        const bool scales = channel == Channel::scale_x || channel == Channel::scale_y;
        // Taken from the keyed values, so that rounding cannot turn half a turn the other way.
        const double turn = shortest_turn(keyed, key.value);
        keyed = key.value;
        key.value = scales ? key.value * base : key.value + base;
        if (before != nullptr && (channel == Channel::rotation || channel == Channel::skew)) {
            key.value = before->value + turn + 2 * math::pi * before->extra_turns;
        }
        before = &key;
    }
}

bool never_changes(const std::vector<Keyframe>& keys) {
    return std::all_of(keys.begin(), keys.end(),
                       [&](const Keyframe& key) { return key.value == keys[0].value; });
}

}  // namespace

Result<BoneClip> BoneClip::from(const Skeleton& skeleton, ClipTiming timing,
                                std::vector<BoneTrack> tracks, std::vector<SlotTrack> slots,
                                std::optional<BoneIndex> root) {
    const auto refuse = [&](const std::string& why) {
        return Problem{"clip '" + timing.name + "': " + why};
    };
    if (!(timing.seconds >= 0 && timing.seconds <= max_key_magnitude))
        return refuse("its length is outside 0 to 1e9 seconds");
    if (root && *root >= skeleton.bones.size()) return refuse("its root is not in the skeleton");
    BoneClip clip;
    if (const auto parent = root ? skeleton.bones[*root].parent : std::nullopt) {
        clip.root_space_ = Pose{skeleton}.placed[*parent];
        clip.root_space_.origin = {};
    }
    for (const Bone& bone : skeleton.bones) clip.constant_.push_back(bone.setup);
    for (const Slot& slot : skeleton.slots) clip.shown_.push_back(slot.shown);
    for (BoneTrack& track : tracks) {
        if (track.bone >= skeleton.bones.size())
            return refuse("a track's bone is not in the skeleton");
        if (const Result<> valid = check_keys(track.keys); !valid)
            return refuse(valid.error().message);
        if (track.keys.empty()) continue;
        make_absolute(track, skeleton.bones[track.bone].setup);
        channel_of(clip.constant_[track.bone], track.channel) = track.keys[0].value;
        if (never_changes(track.keys)) continue;
        const bool travels = track.bone == root && track.channel <= Channel::y;
        (travels ? clip.root_tracks_ : clip.tracks_).push_back(std::move(track));
    }
    for (SlotTrack& track : slots) {
        if (track.slot >= skeleton.slots.size())
            return refuse("a track's slot is not in the skeleton");
        if (const Result<> valid = check_keys(track.keys); !valid)
            return refuse(valid.error().message);
        if (track.keys.empty()) continue;
        for (Keyframe& key : track.keys) key.hold = true;
        clip.shown_[track.slot] = static_cast<int>(track.keys[0].value);
        if (!never_changes(track.keys)) clip.slot_tracks_.push_back(std::move(track));
    }
    std::stable_sort(timing.events.begin(), timing.events.end(),
                     [](const ClipEvent& a, const ClipEvent& b) { return a.time < b.time; });
    clip.timing = std::move(timing);
    return clip;
}

void BoneClip::sample(double phase, Pose& pose) const {
    const double seconds = phase * timing.seconds;
    pose.local = constant_;
    pose.shown = shown_;
    for (const BoneTrack& track : tracks_)
        channel_of(pose.local[track.bone], track.channel) = value_at(track.keys, seconds);
    for (const SlotTrack& track : slot_tracks_)
        pose.shown[track.slot] = static_cast<int>(value_at(track.keys, seconds));
}

Vec2 BoneClip::root_at(double cycles) const {
    const double whole = std::floor(cycles);
    Transform root;
    for (const BoneTrack& track : root_tracks_) {
        const auto at = [&](double phase) { return value_at(track.keys, phase * timing.seconds); };
        channel_of(root, track.channel) = whole * (at(1) - at(0)) + at(cycles - whole);
    }
    return root.position;
}

Vec2 BoneClip::root_motion(double from, double to) const {
    return root_tracks_.empty() ? Vec2{} : root_space_.apply(root_at(to) - root_at(from));
}

const BoneClip* Rig::find_clip(std::string_view name) const {
    const auto found = std::find_if(clips.begin(), clips.end(),
                                    [&](const BoneClip& clip) { return clip.timing.name == name; });
    return found == clips.end() ? nullptr : &*found;
}

std::vector<ClipTiming> Rig::timings() const {
    std::vector<ClipTiming> all;
    all.reserve(clips.size());
    for (const BoneClip& clip : clips) all.push_back(clip.timing);
    return all;
}

}  // namespace hangtime
