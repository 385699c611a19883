#pragma once

// Parts of the move sheet, for those who cannot afford all of it.

#include <span>
#include <string>
#include <vector>

#include <hangtime/analysis/move_sheet.hpp>

namespace hangtime::detail {

/// As `measure`, with only the trials that give these figures.
MoveSheet measure_figures(const Rules& rules, std::span<const std::string> keys);

/// Every key that the sheet could have with these moves, without playing any.
std::vector<std::string> figure_keys(const Rules& rules);

}  // namespace hangtime::detail
