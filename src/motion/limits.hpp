#pragma once

#include <hangtime/base/params.hpp>

/// Legal ranges that many parameters share.
namespace hangtime::legal {

inline constexpr Range speed{0, 10'000};
inline constexpr Range acceleration{0, 1'000'000};
inline constexpr Range distance{0, 1000};
inline constexpr Range duration{0, 60};
inline constexpr Range factor{0, 100};
inline constexpr Range share{0, 1};

}  // namespace hangtime::legal
