#pragma once

#include <cstddef>
#include <string>

#include <hangtime/stage/recording.hpp>

#include "io/replay/bytes.hpp"

/// The sections that have something for every tick, and so settle the size of a file.
namespace hangtime::replay {

std::string write_inputs(const Recording& recording);
/// The recording must have its players.
void read_inputs(Reader& in, std::size_t ticks, Recording& recording);

/// Keeps as much of each hash as fits in `room` bytes, and at least one byte.
std::string write_hashes(Recording recording, std::size_t room);
void read_hashes(Reader& in, std::size_t ticks, Recording& recording);

}  // namespace hangtime::replay
