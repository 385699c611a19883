#pragma once

#include <string>

namespace hangtime::test {

/// Drags a file onto a window of that X server, as a file manager does. False if it is not taken.
bool drop_file(const std::string& display, unsigned long window, const std::string& uri);

}  // namespace hangtime::test
