#pragma once

#include <cstdint>
#include <span>

#include <hangtime/stage/stage.hpp>

/// The migration of replays in format 1, which number and hash the fields of a state by position.
namespace hangtime::version_1 {

/// Sets the fields by their old numbers, and ignores a number that is none.
Result<> assign(StageState& state, std::span<const FieldValue> values);

/// Over the fields of 1.0, in their order.
std::uint64_t hash(const StageState& state);

}  // namespace hangtime::version_1
