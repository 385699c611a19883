#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <hangtime/base/vec2.hpp>

/// A sprite as it was drawn. All of it is in pixels, with y down, and yours to edit.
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
    std::vector<std::string> events{};  ///< Given each time that a clip comes to this frame.
};

/// A ping-pong does not show its ends twice: 0 1 2 1, 0 1 2 1.
enum class SpriteDirection : std::uint8_t { forward, reverse, ping_pong, ping_pong_reverse };

/// A run of frames that plays as a clip.
struct SpriteTag {
    std::string name{};
    std::size_t from = 0;
    std::size_t to = 0;  ///< Included.
    SpriteDirection direction = SpriteDirection::forward;
    int repeats = 0;  ///< Passes to play, 0 being for ever. Each way of a ping-pong is one.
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
    std::string data{};  ///< The artist's own text.
};

struct SpriteSheet {
    std::string image{};  ///< The picture's path, as the file gives it.
    std::vector<SpriteFrame> frames{};
    std::vector<SpriteTag> tags{};  ///< With none, all frames play as one clip named "all".
    std::vector<SpriteSlice> slices{};

    /// Makes the tags of that name play for ever. False if there is none.
    bool loop(std::string_view tag);
};

}  // namespace hangtime
