#include <algorithm>
#include <cmath>
#include <utility>

#include <hangtime/anim/clip.hpp>
#include <hangtime/base/math.hpp>

#include "anim/keyframes.hpp"

namespace hangtime {
namespace {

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

/// Folds the setup pose into the keys, and unwinds angles, so that sampling is a plain lerp.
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
    if (!(timing.seconds >= 0 && timing.seconds <= 1e9))
        return refuse("its length is out of range");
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
        if (const Result<> sound = detail::check_keys(track.keys); !sound)
            return refuse(sound.error().message);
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
        if (const Result<> sound = detail::check_keys(track.keys); !sound)
            return refuse(sound.error().message);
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
        channel_of(pose.local[track.bone], track.channel) = detail::value_at(track.keys, seconds);
    for (const SlotTrack& track : slot_tracks_)
        pose.shown[track.slot] = static_cast<int>(detail::value_at(track.keys, seconds));
}

Vec2 BoneClip::root_at(double cycles) const {
    const double whole = std::floor(cycles);
    Transform root;
    for (const BoneTrack& track : root_tracks_) {
        const auto at = [&](double phase) {
            return detail::value_at(track.keys, phase * timing.seconds);
        };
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
