#pragma once

#include <hangtime/base/color.hpp>

/// Sheets of coloured paper. What is far is pale, what is solid is dark, and only what matters to
/// the player is warm.
namespace demo::palette {

using hangtime::Color;

inline constexpr Color sky_high = Color::from_hex(0xa9d8dc);
inline constexpr Color sky_low = Color::from_hex(0xfdf0d2);
inline constexpr Color sun = Color::from_hex(0xffe3a0);
inline constexpr Color paper = Color::from_hex(0xfffaf0);
inline constexpr Color mountains = Color::from_hex(0xbcd3d2);
inline constexpr Color far_hills = Color::from_hex(0x9fc7ba);
inline constexpr Color near_hills = Color::from_hex(0x7db3a4);

inline constexpr Color rock = Color::from_hex(0x333c5a);
inline constexpr Color rock_fleck = Color::from_hex(0x414c6e);
inline constexpr Color ink = Color::from_hex(0x21263c);
inline constexpr Color shadow = ink.with_alpha(0.2);
inline constexpr Color grass = Color::from_hex(0x6fb85f);
inline constexpr Color grass_lit = Color::from_hex(0xcdea8a);
inline constexpr Color wood = Color::from_hex(0x9a6444);
inline constexpr Color straw = Color::from_hex(0xecc98c);
inline constexpr Color steel = Color::from_hex(0x66739c);
inline constexpr Color ice = Color::from_hex(0xb4e6fa);
inline constexpr Color rubber = Color::from_hex(0x9b5fc7);
inline constexpr Color water = Color::from_hex(0x3f8fd6);

inline constexpr Color hero = Color::from_hex(0xf9783a);
inline constexpr Color hero_shade = Color::from_hex(0xd9542b);
inline constexpr Color danger = Color::from_hex(0xd62956);
inline constexpr Color danger_lit = Color::from_hex(0xff7d96);
inline constexpr Color gold = Color::from_hex(0xffc233);
inline constexpr Color gold_shade = Color::from_hex(0xe89b1c);

}  // namespace demo::palette
