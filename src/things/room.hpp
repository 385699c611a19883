#pragma once

#include <memory>

#include <hangtime/things/things.hpp>

namespace hangtime::detail {

/// All that is constant about one level of an `Adventure`, whatever the tuning.
struct Room {
    std::shared_ptr<const Level> source;
    Things things;
};

}  // namespace hangtime::detail
