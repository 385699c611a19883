#include <algorithm>
#include <type_traits>

#include <hangtime/io/packet.hpp>

namespace hangtime {
namespace {

/// Its last byte is the version.
constexpr std::string_view packet_mark = "HR\x01";

/// Calls `number` with each that is sent, in order. It may change them.
template <class Visit>
void each_packet_number(RollbackPacket& packet, const Visit& number) {
    const auto buttons = [&](Buttons& set) {
        auto bits = static_cast<std::uint16_t>(set.bits());
        number(bits);
        set = Buttons::from_bits(bits);
    };
    number(packet.from);
    number(packet.to);
    for (Ticks* ticks : {&packet.tick, &packet.advantage, &packet.acknowledged,
                         &packet.confirmed_tick, &packet.first_tick})
        number(*ticks);
    number(packet.confirmed_hash);
    number(packet.count);
    for (std::size_t i = 0; i < std::min<std::size_t>(packet.count, packet.inputs.size()); ++i) {
        Input& input = packet.inputs[i];
        for (Buttons* set : {&input.held, &input.pressed, &input.released}) buttons(*set);
        number(input.stick_x);
        number(input.stick_y);
    }
    FieldPage& page = packet.fields;
    number(page.count);
    if (page.count == 0) return;
    number(page.tick);
    number(page.first);
    for (std::size_t i = 0; i < std::min<std::size_t>(page.count, FieldPage::max_fields); ++i)
        number(page.fingerprints[i]);
}

}  // namespace

PacketBytes encode_packet(const RollbackPacket& packet) {
    PacketBytes bytes;
    for (const char byte : packet_mark) bytes.push(byte);
    RollbackPacket copy = packet;
    each_packet_number(copy, [&](auto value) {
        const auto bits = std::uint64_t{static_cast<std::make_unsigned_t<decltype(value)>>(value)};
        for (std::size_t i = 0; i < sizeof value; ++i) bytes.push(static_cast<char>(bits >> 8 * i));
    });
    return bytes;
}

std::optional<RollbackPacket> decode_packet(std::string_view bytes) {
    if (!bytes.starts_with(packet_mark)) return std::nullopt;
    std::size_t at = packet_mark.size();
    RollbackPacket packet;
    each_packet_number(packet, [&](auto& value) {
        std::uint64_t bits = 0;
        for (std::size_t i = 0; i < sizeof value; ++i, ++at) {
            if (at < bytes.size())
                bits |= std::uint64_t{static_cast<unsigned char>(bytes[at])} << 8 * i;
        }
        value = static_cast<std::remove_reference_t<decltype(value)>>(bits);
    });
    if (at != bytes.size() || packet.count > RollbackPacket::max_inputs ||
        packet.fields.count > FieldPage::max_fields)
        return std::nullopt;
    return packet;
}

}  // namespace hangtime
