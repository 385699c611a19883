#pragma once

// What the measuring panels and handles share.

#include <cmath>
#include <string>

#include <hangtime/base/text.hpp>
#include <hangtime/character/tuning.hpp>
#include <hangtime/config/tuning_session.hpp>

namespace hangtime::detail {

/// Rounded down, so that a reach of 5.999 tiles does not promise 6.
inline std::string reach_text(double tiles) {
    return format_rounded(std::floor(tiles * 100 + 1e-6) / 100);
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
