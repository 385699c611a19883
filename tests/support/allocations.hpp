#pragma once

#include <cstddef>

namespace hangtime::test {

/// How many times this thread has called `operator new`.
std::size_t allocation_count();

}  // namespace hangtime::test
