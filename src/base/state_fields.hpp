#pragma once

#include <hangtime/base/state_table.hpp>

/// The kinds of field in the library's own state. Their ranges keep a tick from overflowing on a
/// value from a file. A search ignores them, as it quantises the hero itself.
namespace hangtime::field {

inline constexpr Range real_range{-1e7, 1e7};
inline constexpr FieldInfo any{InSearch::ignored};
inline constexpr FieldInfo real{InSearch::ignored, 0, real_range};
inline constexpr FieldInfo count{InSearch::ignored, 0, Range{-(1 << 29), 1 << 29}};
inline constexpr FieldInfo side{InSearch::ignored, 0, Range{-1, 1}};

template <class T>
constexpr FieldInfo up_to(T most) {
    return {InSearch::ignored, 0, Range{0, static_cast<double>(most)}};
}

}  // namespace hangtime::field
