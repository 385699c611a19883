#pragma once

#include <hangtime/base/params.hpp>

namespace hangtime {

/// The keys of a `SpringParams`, for a struct that has them as fields of its own.
void describe_spring(ParamTable& table, double& frequency, double& damping);

}  // namespace hangtime
