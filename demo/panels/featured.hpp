#pragma once

#include <string>
#include <vector>

#include <hangtime/base/params.hpp>

#include "rooms/course.hpp"

namespace demo {

/// The keys of the `count` sliders that matter most in a place. First come those that its signs
/// name, as "Try Jump coyote time" names `jump.coyote_time`.
std::vector<std::string> featured_keys(const Course& course, const hangtime::ParamTable& table,
                                       std::size_t count);

}  // namespace demo
