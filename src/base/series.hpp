#pragma once

#include <array>
#include <cstddef>

namespace hangtime::math {

/// 1/first!, 1/(first + stride)!, and so on.
template <std::size_t Count>
constexpr std::array<double, Count> inverse_factorials(int first, int stride) {
    std::array<double, Count> terms{};
    double factorial = 1;
    int reached = 0;
    for (double& term : terms) {
        while (reached < first) factorial *= ++reached;
        term = 1 / factorial;
        first += stride;
    }
    return terms;
}

}  // namespace hangtime::math
