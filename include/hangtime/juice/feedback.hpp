#pragma once

#include <cstdint>

#include <hangtime/input/latch.hpp>
#include <hangtime/juice/flash.hpp>
#include <hangtime/juice/impact.hpp>
#include <hangtime/juice/kick.hpp>
#include <hangtime/juice/shake.hpp>
#include <hangtime/juice/squash.hpp>
#include <hangtime/time/fixed_step.hpp>

namespace hangtime {

class ParamTable;

/// The player's own settings, which belong in an options menu and not in the tuning file. They
/// change what is seen and when ticks happen, never what happens in a tick.
struct Accessibility {
    double shake = 1;       ///< Scales shake and kicks.
    double flash = 1;       ///< Scales the strength of flashes.
    double hit_stop = 1;    ///< Scales the length of hit stops and of slow motion.
    double rumble = 1;      ///< Scales the gamepad's motors.
    double game_speed = 1;  ///< 0.5 is half speed. Give it to `FixedStep::set_game_speed`.

    friend constexpr bool operator==(const Accessibility&, const Accessibility&) = default;
};

HANGTIME_API void describe(ParamTable& table, Accessibility& settings);

/// What all impacts share: the designer's numbers, and the player's scales on top.
struct HANGTIME_API FeedbackParams {
    HitStopParams hit_stop{};
    FlashParams flash{};
    ShakeParams shake{};
    KickParams kick{};
    Accessibility player{};

    /// From a `Tuning`, or any struct with members of these names.
    template <class Tuned>
    static FeedbackParams from(const Tuned& tuning, const Accessibility& settings = {}) {
        return {tuning.hit_stop, tuning.flash, tuning.shake, tuning.kick, settings};
    }

    /// `flash`, scaled by the player's setting. Draw flashes with this.
    FlashParams shown_flash() const;
};

/// One occurrence of an impact.
struct ImpactHit {
    Vec2 direction{};          ///< Of the kick. Its length does not matter.
    double strength = 1;       ///< Scales every part, from 0 to 10.
    Flash* flash = nullptr;    ///< Of the body that is hit, if it has one.
    Squash* squash = nullptr;  ///< Likewise.
};

/// Plays impacts, and holds the shake and the kick that they cause.
///
///     const auto params = FeedbackParams::from(tuning, settings);
///     if (hit) rumble(feedback.play(tuning.impact.heavy_hit, {.direction = aim}, clock, params));
///     feedback.advance(clock, params);  // once a frame, after the ticks
///     draw(shaken(camera.view(), feedback.offset(), feedback.angle(), tuning.camera));
class HANGTIME_API Feedback {
public:
    Rumble play(const ImpactParams& impact, const ImpactHit& hit, FixedStep& clock,
                const FeedbackParams& params = {});
    /// Runs through a hit stop but not through a pause.
    void advance(const FixedStep& clock, const FeedbackParams& params = {});

    /// Shake and kick together, in tiles, as of the last `advance`.
    Vec2 offset() const { return offset_; }
    /// In degrees, counter-clockwise.
    double angle() const { return angle_; }

    friend HANGTIME_API std::uint64_t state_hash(const Feedback& feedback);

private:
    Shake shake_;
    Kick kick_;
    Vec2 offset_{};
    double angle_ = 0;
};

}  // namespace hangtime
