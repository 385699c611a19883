#pragma once

#include <cstdint>

#include <hangtime/juice/spring.hpp>

namespace hangtime {

struct KickParams {
    double max_offset = 1;  ///< Tiles, however many kicks add up. 0 turns kicks off.
    double frequency = 5;   ///< Of the spring, as in `SpringParams`.
    double damping = 0.6;
};

HANGTIME_API void describe(ParamTable& table, KickParams& params);

/// A push of the view in one direction, from which it springs back. Shake says how hard a hit
/// was; a kick says which way it went. Add the offset when drawing.
class HANGTIME_API Kick {
public:
    /// In tiles. It takes effect at once.
    void add(Vec2 offset, const KickParams& params = {});
    /// Takes unscaled time.
    void advance(double seconds, const KickParams& params = {});

    Vec2 offset() const { return spring_.value; }

    friend HANGTIME_API std::uint64_t state_hash(const Kick& kick);

private:
    Spring<Vec2> spring_{};
};

}  // namespace hangtime
