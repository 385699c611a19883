#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include <hangtime/stage/rollback.hpp>

/// A `RollbackPacket` as bytes that are the same on every platform. Neither call allocates.
namespace hangtime {

inline constexpr std::size_t max_packet_bytes = 753;
using PacketBytes = FixedList<char, max_packet_bytes>;

HANGTIME_API PacketBytes encode_packet(const RollbackPacket& packet);
/// Empty for bytes that are no packet, are cut off or are from a newer version.
HANGTIME_API std::optional<RollbackPacket> decode_packet(std::string_view bytes);

}  // namespace hangtime
