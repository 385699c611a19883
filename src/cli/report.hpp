#pragma once

#include <string>

#include "check.hpp"
#include "diff.hpp"

/// The pages that `--report` writes. They load nothing and have no scripts.
namespace hangtime::cli {

std::string check_report(const CheckRun& run);
std::string diff_report(const DiffRun& run);

}  // namespace hangtime::cli
