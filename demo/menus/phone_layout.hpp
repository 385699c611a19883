#pragma once

#include "menus/menus.hpp"

namespace demo {

/// The page laid out afresh for a screen of that size, in points, with items that a finger can hit.
/// The items keep their order. What does not fit hangs below the screen, by its `overflow`.
MenuPage fit_to_phone(MenuPage page, Screen screen, hangtime::Vec2 size);
/// The page moved up by that much.
MenuPage scrolled(MenuPage page, double by);

}  // namespace demo
