#pragma once

#include <string>

namespace hangtime::test {

/// The text of docs/parameters.md, from the parameter tables as they are now.
std::string parameter_reference();

}  // namespace hangtime::test
