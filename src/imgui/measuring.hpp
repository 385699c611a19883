#pragma once

// What the measuring panels and handles share.

#include <cmath>
#include <string>

#include <hangtime/base/text.hpp>
#include <hangtime/character/tuning.hpp>
#include <hangtime/config/tuning_session.hpp>

namespace hangtime::detail {

/// To hundredths, or to 1 / `parts`, with no trailing zeros.
inline std::string rounded_text(double value, double parts = 100) {
    return format_number(std::round(value * parts) / parts + 0.0);
}

/// Rounded down, so that a reach of 5.999 tiles does not promise 6.
inline std::string reach_text(double tiles) {
    return rounded_text(std::floor(tiles * 100 + 1e-6) / 100);
}

inline TuningSession::Slot idle_slot(const TuningSession& session) {
    using Slot = TuningSession::Slot;
    return session.slot() == Slot::a ? Slot::b : Slot::a;
}

inline const char* slot_letter(TuningSession::Slot slot) {
    return slot == TuningSession::Slot::a ? "A" : "B";
}

/// A copy of the tuning that the session's table points at, with other values.
inline Tuning tuning_with(const TuningSession& session, const Tuning& tuning,
                          const ParamValues& values) {
    const ParamValues present = session.table().values();
    session.table().restore(values);
    Tuning copy = tuning;
    session.table().restore(present);
    return copy;
}

}  // namespace hangtime::detail
