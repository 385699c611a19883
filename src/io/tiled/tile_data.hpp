#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "io/map/map.hpp"
#include "io/tiled/node.hpp"

namespace hangtime::tiled {

/// A global tile id without its four flag bits.
constexpr std::uint32_t without_flags(std::uint32_t gid) {
    return gid & 0x0FFFFFFFU;
}

constexpr map::Flips flips_of(std::uint32_t gid) {
    return {(gid & 0x80000000U) != 0, (gid & 0x40000000U) != 0, (gid & 0x20000000U) != 0};
}

/// Exactly `count` global ids from `data`, a layer's or a chunk's. `format` is the node that has
/// the encoding and compression. No more than `count` are ever decompressed.
std::vector<std::uint32_t> read_gids(const Node& data, const Node& format, std::size_t count);

}  // namespace hangtime::tiled
