#pragma once

#include <cstdint>

#include <hangtime/base/color.hpp>

namespace hangtime {

class ParamTable;

struct FlashParams {
    bool enabled = true;
    double duration = 0.12;  ///< Seconds, for a hit that gives none of its own.
    double strength = 1;     ///< From 0 to 1: how much of the flash's colour is mixed in.
    double hold = 0.5;  ///< Fraction of the duration at full strength; the rest fades linearly.
};

HANGTIME_API void describe(ParamTable& table, FlashParams& params);

/// A sprite's brief change of colour when it is hit. Give it unscaled time to fade through a hit
/// stop, or the game's time to stay lit until the stop ends.
///
///     if (hit) flash.start(params);
///     draw(flash.tint(color, params));
///     flash.advance(seconds);
class HANGTIME_API Flash {
public:
    void start(const FlashParams& params = {}) { start(params.duration); }
    /// Flashes for this long. Hits never add up: it restarts, for the longer of this and what
    /// remains. Zero does nothing.
    void start(double seconds);
    void advance(double seconds);

    bool active() const { return duration_ > 0; }
    /// How much of the flash's colour to mix in, from 0 to 1.
    double amount(const FlashParams& params = {}) const;
    /// `color` mixed toward `flash`, with its own opacity kept.
    Color tint(const Color& color, const FlashParams& params = {},
               const Color& flash = {1, 1, 1}) const;

    friend HANGTIME_API std::uint64_t state_hash(const Flash& flash);

private:
    double duration_ = 0;
    double elapsed_ = 0;
};

}  // namespace hangtime
