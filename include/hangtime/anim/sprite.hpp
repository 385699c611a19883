#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/anim/clip.hpp>
#include <hangtime/anim/machine.hpp>
#include <hangtime/base/geometry.hpp>
#include <hangtime/base/result.hpp>

/// Sprite sheets and their playback. A sheet is editable data, in pixels with y down.
namespace hangtime {

struct SpriteRect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    friend constexpr bool operator==(const SpriteRect&, const SpriteRect&) = default;
};

struct SpriteFrame {
    SpriteRect source{};  ///< In the image.
    double seconds = 0.1;
    Vec2 canvas{};  ///< The size before trimming. Left at zero, that of `source`.
    Vec2 offset{};  ///< Of the trimmed picture's top left corner, on the canvas.
    std::vector<std::string> events{};  ///< Reported each time that a clip reaches this frame.
};

/// A ping-pong does not show its ends twice: 0 1 2 1, 0 1 2 1.
enum class SpriteDirection : std::uint8_t { forward, reverse, ping_pong, ping_pong_reverse };

/// A run of frames that plays as a clip.
struct SpriteTag {
    std::string name{};
    std::size_t from = 0;
    std::size_t to = 0;  ///< Included.
    SpriteDirection direction = SpriteDirection::forward;
    int repeats = 0;  ///< Passes to play, or 0 for ever. Each way of a ping-pong is one.
};

/// A named rectangle that changes from frame to frame: a hit box, a hand.
struct SpriteSlice {
    /// It holds until the next key.
    struct Key {
        std::size_t frame = 0;
        SpriteRect bounds{};                 ///< On the canvas. With no area, the slice is off.
        std::optional<Vec2> pivot{};         ///< From the top left of `bounds`.
        std::optional<SpriteRect> center{};  ///< Of a nine-patch, from the top left of `bounds`.
    };

    std::string name{};
    std::vector<Key> keys{};
    std::string data{};  ///< The artist's user data.
};

struct HANGTIME_API SpriteSheet {
    std::string image{};  ///< The picture's path, as the file gives it.
    std::vector<SpriteFrame> frames{};
    std::vector<SpriteTag> tags{};  ///< With none, all frames play as one clip named "all".
    std::vector<SpriteSlice> slices{};

    /// Makes the tags of that name play for ever. False if there is none.
    bool loop(std::string_view tag);
};

/// Where a sprite stands in the world.
struct SpritePlacement {
    Vec2 feet{};  ///< In tiles.
    double pixels_per_tile = 16;
    bool mirrored = false;  ///< About `feet`.
    /// The point of the canvas that is at `feet`. Left empty, the middle of its bottom edge.
    std::optional<Vec2> origin{};
};

/// A sheet prepared for playback. It is immutable, so any number of actors can share it, each with
/// a `Playhead` or an `AnimState`. Playing does not allocate.
class HANGTIME_API Sprite {
public:
    /// The most frames and events in all, counting one cycle of each clip.
    static constexpr std::size_t max_steps = 250'000;

    static Result<Sprite> from(SpriteSheet sheet);

    const SpriteSheet& sheet() const { return sheet_; }
    /// One for each tag, in order: for a `Playhead`, or for `AnimMachine::from`.
    const std::vector<ClipTiming>& clips() const { return clips_; }
    /// Of several that share a name, the first.
    std::optional<std::size_t> find_clip(std::string_view name) const;
    std::optional<std::size_t> find_slice(std::string_view name) const;
    /// The frames of one cycle, in the order shown.
    std::span<const std::size_t> cycle(std::size_t clip) const { return cycles_[clip].frames; }

    /// The frame to show: an index into `sheet().frames`.
    std::size_t frame_at(std::size_t clip, const Playhead& playhead) const;
    /// Pictures do not blend, so this is the frame of the current state's heaviest clip, which
    /// also gives the events. None if there are no shares.
    std::optional<std::size_t> frame_at(const ClipShares& shares) const;

    /// Where to draw the frame's `source`, in tiles; flipped, if the placement is mirrored.
    Box picture_box(std::size_t frame, const SpritePlacement& placement) const;
    /// A slice as a hit box, in tiles. There is none before its first key, or while it is off.
    std::optional<Box> slice_box(std::size_t slice, std::size_t frame,
                                 const SpritePlacement& placement) const;
    std::optional<Vec2> slice_pivot(std::size_t slice, std::size_t frame,
                                    const SpritePlacement& placement) const;

private:
    struct Cycle {
        std::vector<std::size_t> frames{};
        std::vector<double> starts{};  ///< Seconds.
    };

    Sprite() = default;
    void add_clip(const SpriteTag& tag, std::vector<std::size_t> frames, std::size_t turn);
    std::size_t frame_at_phase(std::size_t clip, double phase) const;

    SpriteSheet sheet_;
    std::vector<ClipTiming> clips_;
    std::vector<Cycle> cycles_;
};

/// What to multiply a step's seconds by, so that feet drawn for one speed do not slide at another.
constexpr double stride_rate(double run_speed, double drawn_speed) {
    return drawn_speed > 0 ? (run_speed < 0 ? -run_speed : run_speed) / drawn_speed : 1;
}

}  // namespace hangtime
