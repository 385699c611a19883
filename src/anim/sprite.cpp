// Sprites: expanding a sheet's tags into clips, and placing frames and slices in the world.

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <utility>

#include <hangtime/anim/sprite.hpp>
#include <hangtime/base/text.hpp>

namespace hangtime {
namespace {

constexpr double max_sprite_frame_seconds = 3600;

bool is_ping_pong(const SpriteTag& tag) {
    return tag.from < tag.to && (tag.direction == SpriteDirection::ping_pong ||
                                 tag.direction == SpriteDirection::ping_pong_reverse);
}

bool starts_backwards(const SpriteTag& tag) {
    return tag.direction == SpriteDirection::reverse ||
           tag.direction == SpriteDirection::ping_pong_reverse;
}

/// Lists the frames that tags show. As in Aseprite, a tag with repeats that lies inside another
/// plays there in full. One that loops is only a clip of its own, as all were before Aseprite 1.3.
class TagExpander {
public:
    explicit TagExpander(const SpriteSheet& sheet) : sheet_{sheet} {
        for (const SpriteTag& tag : sheet.tags) {
            if (tag.repeats == 0) continue;
            by_first_.try_emplace({tag.from, tag.to - tag.from}, &tag);
            by_last_.try_emplace({tag.to, tag.to - tag.from}, &tag);
        }
    }

    struct Cycle {
        std::vector<std::size_t> frames;
        std::size_t turn;  ///< The step at which the first pass ends.
    };
    Cycle cycle(const SpriteTag& tag) {
        std::vector<std::size_t> frames;
        add_pass(tag, starts_backwards(tag), false, frames);
        const std::size_t turn = frames.size() - 1;
        if (is_ping_pong(tag) && !overflowed()) {
            add_pass(tag, !starts_backwards(tag), true, frames);
            if (frames.back() == frames.front()) {
                steps_ -= steps_of(frames.back());
                frames.pop_back();
            }
        }
        return {std::move(frames), turn};
    }

    /// Whether the cycles so far are past the limit, and so incomplete.
    bool overflowed() const { return steps_ > Sprite::max_steps; }

private:
    std::size_t steps_of(std::size_t frame) const { return 1 + sheet_.frames[frame].events.size(); }

    /// The widest tag that starts at `frame`, going this way, and ends less than `span` frames on.
    const SpriteTag* tag_from(std::size_t frame, bool backwards, std::size_t span) const {
        const auto& tags = backwards ? by_last_ : by_first_;
        auto after = tags.lower_bound({frame, span});
        return after != tags.begin() && (--after)->first.first == frame ? after->second : nullptr;
    }

    /// Frames at a turn are counted until they are dropped, hence the room above the limit.
    bool has_room() const { return steps_ <= 3 * Sprite::max_steps; }

    /// `turning` leaves out the first frame, which the pass before has just shown.
    void add_pass(const SpriteTag& tag, bool backwards, bool turning,
                  std::vector<std::size_t>& frames) {
        const std::size_t start = frames.size();
        const std::size_t last = tag.to - tag.from;
        for (std::size_t along = 0; along <= last && has_room(); ++along) {
            const std::size_t frame = backwards ? tag.to - along : tag.from + along;
            const SpriteTag* inner = tag_from(frame, backwards, std::min(last - along + 1, last));
            if (inner == nullptr) {
                frames.push_back(frame);
                steps_ += steps_of(frame);
            } else {
                add_inner(*inner, backwards, frames);
                along += inner->to - inner->from;
            }
        }
        if (!turning || frames.size() == start || frames[start] != frames[start - 1]) return;
        steps_ -= steps_of(frames[start]);
        frames.erase(frames.begin() + static_cast<std::ptrdiff_t>(start));
    }

    void add_inner(const SpriteTag& tag, bool backwards, std::vector<std::size_t>& frames) {
        backwards = backwards != starts_backwards(tag);
        for (int pass = 0; pass < tag.repeats && has_room(); ++pass) {
            add_pass(tag, backwards, is_ping_pong(tag) && pass > 0, frames);
            if (is_ping_pong(tag)) backwards = !backwards;
        }
    }

    const SpriteSheet& sheet_;
    /// By the frame at one end, and the distance to the other.
    std::map<std::pair<std::size_t, std::size_t>, const SpriteTag*> by_first_;
    std::map<std::pair<std::size_t, std::size_t>, const SpriteTag*> by_last_;
    std::size_t steps_ = 0;
};

Problem too_many_steps() {
    return {"the tags hold more frames and events than the limit of " +
            std::to_string(Sprite::max_steps)};
}

Result<> check_sprite_frames(const SpriteSheet& sheet) {
    if (sheet.frames.empty()) return Problem{"the sheet has no frames"};
    for (std::size_t i = 0; i < sheet.frames.size(); ++i) {
        const double seconds = sheet.frames[i].seconds;
        if (seconds > 0 && seconds <= max_sprite_frame_seconds) continue;
        return Problem{"frame " + std::to_string(i) + " lasts " + format_number(seconds) +
                       " seconds; it must be more than 0 and at most 3600"};
    }
    return {};
}

Result<> check_sprite_tags(const SpriteSheet& sheet) {
    std::size_t steps = 0;
    for (const SpriteTag& tag : sheet.tags) {
        if (tag.from > tag.to || tag.to >= sheet.frames.size()) {
            return Problem{"the tag '" + tag.name + "' goes from frame " +
                           std::to_string(tag.from) + " to " + std::to_string(tag.to) +
                           "; the frames must be in ascending order, within 0 to " +
                           std::to_string(sheet.frames.size() - 1)};
        }
        if (tag.repeats < 0)
            return Problem{"the tag '" + tag.name + "' has a negative repeat count"};
        steps += tag.to - tag.from + 1;  // This also bounds how deeply tags nest.
        if (steps > Sprite::max_steps) return too_many_steps();
    }
    return {};
}

template <class Named>
std::optional<std::size_t> index_by_name(const std::vector<Named>& all, std::string_view name) {
    const auto found =
        std::find_if(all.begin(), all.end(), [&](const Named& one) { return one.name == name; });
    if (found == all.end()) return std::nullopt;
    return static_cast<std::size_t>(found - all.begin());
}

Vec2 corner_of(const SpriteRect& rect) {
    return {static_cast<double>(rect.x), static_cast<double>(rect.y)};
}

Vec2 extent_of(const SpriteRect& rect) {
    return {static_cast<double>(rect.width), static_cast<double>(rect.height)};
}

Vec2 canvas_to_world(Vec2 pixel, const SpriteFrame& frame, const SpritePlacement& placement) {
    const Vec2 origin = placement.origin.value_or(Vec2{frame.canvas.x / 2, frame.canvas.y});
    const Vec2 away = (pixel - origin) / placement.pixels_per_tile;
    return placement.feet + Vec2{placement.mirrored ? -away.x : away.x, -away.y};
}

Box canvas_to_world(Vec2 corner, Vec2 size, const SpriteFrame& frame,
                    const SpritePlacement& placement) {
    return Box::around(canvas_to_world(corner, frame, placement),
                       canvas_to_world(corner + size, frame, placement));
}

/// Null while the slice is off.
const SpriteSlice::Key* slice_key_at(const SpriteSlice& slice, std::size_t frame) {
    const auto next =
        std::partition_point(slice.keys.begin(), slice.keys.end(),
                             [&](const SpriteSlice::Key& one) { return one.frame <= frame; });
    if (next == slice.keys.begin()) return nullptr;
    const SpriteSlice::Key& key = *(next - 1);
    return key.bounds.width > 0 && key.bounds.height > 0 ? &key : nullptr;
}

}  // namespace

bool SpriteSheet::loop(std::string_view tag) {
    for (SpriteTag& each : tags)
        if (each.name == tag) each.repeats = 0;
    return index_by_name(tags, tag).has_value();
}

Result<Sprite> Sprite::from(SpriteSheet sheet) {
    if (const Result<> valid = check_sprite_frames(sheet); !valid) return valid.error();
    if (sheet.tags.empty()) sheet.tags.push_back({"all", 0, sheet.frames.size() - 1});
    if (const Result<> valid = check_sprite_tags(sheet); !valid) return valid.error();

    for (SpriteFrame& frame : sheet.frames)
        if (frame.canvas == Vec2{}) frame.canvas = extent_of(frame.source);
    for (SpriteSlice& slice : sheet.slices)
        std::stable_sort(slice.keys.begin(), slice.keys.end(),
                         [](const auto& a, const auto& b) { return a.frame < b.frame; });

    Sprite sprite;
    sprite.sheet_ = std::move(sheet);
    TagExpander expander{sprite.sheet_};
    for (const SpriteTag& tag : sprite.sheet_.tags) {
        TagExpander::Cycle cycle = expander.cycle(tag);
        if (expander.overflowed()) return too_many_steps();
        sprite.add_clip(tag, std::move(cycle.frames), cycle.turn);
    }
    return sprite;
}

void Sprite::add_clip(const SpriteTag& tag, std::vector<std::size_t> frames, std::size_t turn) {
    Cycle& shown = cycles_.emplace_back(Cycle{std::move(frames)});
    ClipTiming& clip = clips_.emplace_back(ClipTiming{tag.name});
    for (const std::size_t frame : shown.frames) {
        shown.starts.push_back(clip.seconds);
        for (const std::string& event : sheet_.frames[frame].events)
            clip.events.push_back({clip.seconds, event});
        clip.seconds += sheet_.frames[frame].seconds;
    }
    clip.repeats = tag.repeats;
    if (!is_ping_pong(tag) || tag.repeats == 0) return;

    // The last pass ends part of the way through a cycle. Stopping just early holds its last
    // frame, and suppresses the events of the next.
    const std::size_t last = tag.repeats % 2 == 0 ? 0 : turn;
    const double end = shown.starts[last] + sheet_.frames[shown.frames[last]].seconds;
    clip.repeats =
        std::floor(clip.repeats / 2) + end / clip.seconds - 2 * Playhead::cycle_tolerance;
}

std::optional<std::size_t> Sprite::find_clip(std::string_view name) const {
    return index_by_name(clips_, name);
}

std::optional<std::size_t> Sprite::find_slice(std::string_view name) const {
    return index_by_name(sheet_.slices, name);
}

std::size_t Sprite::frame_at_phase(std::size_t clip, double phase) const {
    HANGTIME_ASSERT(clip < cycles_.size());
    const Cycle& shown = cycles_[clip];
    const double time = (phase + Playhead::cycle_tolerance) * clips_[clip].seconds;
    const auto second = shown.starts.begin() + 1;
    return shown.frames[static_cast<std::size_t>(
        std::upper_bound(second, shown.starts.end(), time) - second)];
}

std::size_t Sprite::frame_at(std::size_t clip, const Playhead& playhead) const {
    HANGTIME_ASSERT(clip < clips_.size());
    return frame_at_phase(clip, playhead.phase(clips_[clip]));
}

std::optional<std::size_t> Sprite::frame_at(const ClipShares& shares) const {
    const ClipShare* heaviest = nullptr;
    const auto rank = [](const ClipShare& share) {
        return std::pair{!share.fading_out, share.weight};
    };
    for (const ClipShare& share : shares)
        if (heaviest == nullptr || rank(share) >= rank(*heaviest)) heaviest = &share;
    if (heaviest == nullptr) return std::nullopt;
    return frame_at_phase(heaviest->clip, heaviest->phase);
}

Box Sprite::picture_box(std::size_t frame, const SpritePlacement& placement) const {
    HANGTIME_ASSERT(frame < sheet_.frames.size());
    const SpriteFrame& shown = sheet_.frames[frame];
    return canvas_to_world(shown.offset, extent_of(shown.source), shown, placement);
}

std::optional<Box> Sprite::slice_box(std::size_t slice, std::size_t frame,
                                     const SpritePlacement& placement) const {
    HANGTIME_ASSERT(slice < sheet_.slices.size());
    const SpriteSlice::Key* key = slice_key_at(sheet_.slices[slice], frame);
    if (key == nullptr) return std::nullopt;
    return canvas_to_world(corner_of(key->bounds), extent_of(key->bounds), sheet_.frames[frame],
                           placement);
}

std::optional<Vec2> Sprite::slice_pivot(std::size_t slice, std::size_t frame,
                                        const SpritePlacement& placement) const {
    HANGTIME_ASSERT(slice < sheet_.slices.size());
    const SpriteSlice::Key* key = slice_key_at(sheet_.slices[slice], frame);
    if (key == nullptr || !key->pivot) return std::nullopt;
    return canvas_to_world(corner_of(key->bounds) + *key->pivot, sheet_.frames[frame], placement);
}

}  // namespace hangtime
