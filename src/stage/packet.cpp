// A rollback packet as bytes. docs/formats.md has the layout.
#include <algorithm>
#include <array>
#include <cstdint>

#include <hangtime/stage/packet.hpp>

namespace hangtime {
namespace {

/// Its last byte is the version.
constexpr std::string_view packet_mark = "HR\x01";

/// An input as it is sent: held, pressed, released, stick x, stick y.
using InputParts = std::array<std::uint16_t, 5>;
constexpr std::array<std::size_t, 5> input_part_bytes{2, 2, 2, 1, 1};
/// A run's first byte has a bit for each part that changes, and above those its length minus 1.
constexpr std::size_t run_length_shift = 5;
constexpr std::size_t max_input_run = 8;

InputParts parts_of(const Input& input) {
    return {static_cast<std::uint16_t>(input.held.bits()),
            static_cast<std::uint16_t>(input.pressed.bits()),
            static_cast<std::uint16_t>(input.released.bits()),
            static_cast<std::uint8_t>(input.stick_x), static_cast<std::uint8_t>(input.stick_y)};
}

Input input_of(const InputParts& parts) {
    return {Buttons::from_bits(parts[0]), Buttons::from_bits(parts[1]),
            Buttons::from_bits(parts[2]), static_cast<std::int8_t>(parts[3]),
            static_cast<std::int8_t>(parts[4])};
}

struct PacketWriter {
    PacketBytes bytes;

    void fixed(std::uint64_t value, std::size_t size) {
        for (std::size_t i = 0; i < size; ++i) bytes.push(static_cast<char>(value >> 8 * i));
    }
    /// The difference, which may wrap, with its sign in the lowest bit and seven bits to a byte.
    void ticks(Ticks value, Ticks from = 0) {
        const auto step = static_cast<std::uint32_t>(value) - static_cast<std::uint32_t>(from);
        std::uint32_t bits = step << 1 ^ (0 - (step >> 31));
        for (; bits > 0x7F; bits >>= 7) fixed(bits | 0x80, 1);
        fixed(bits, 1);
    }
    void inputs(std::span<const Input> all) {
        InputParts before{};
        for (std::size_t at = 0, run = 0; at < all.size(); at += run) {
            const std::size_t longest = std::min(max_input_run, all.size() - at);
            for (run = 1; run < longest && all[at + run] == all[at];) ++run;
            const InputParts parts = parts_of(all[at]);
            std::size_t head = (run - 1) << run_length_shift;
            for (std::size_t i = 0; i < parts.size(); ++i)
                head |= std::size_t{parts[i] != before[i]} << i;
            fixed(head, 1);
            for (std::size_t i = 0; i < parts.size(); ++i) {
                if (parts[i] != before[i]) fixed(parts[i], input_part_bytes[i]);
            }
            before = parts;
        }
    }
};

/// Past the end it reads zeros.
struct PacketReader {
    std::string_view rest;

    std::uint64_t fixed(std::size_t size) {
        std::uint64_t value = 0;
        for (std::size_t i = 0; i < size && !rest.empty(); ++i, rest.remove_prefix(1))
            value |= std::uint64_t{static_cast<unsigned char>(rest.front())} << 8 * i;
        return value;
    }
    std::uint8_t byte() { return static_cast<std::uint8_t>(fixed(1)); }
    Ticks ticks(Ticks from = 0) {
        std::uint32_t bits = 0;
        for (std::uint32_t shift = 0, next = 0x80; next > 0x7F && shift < 32; shift += 7) {
            next = byte();
            bits |= (next & 0x7F) << shift;
        }
        return static_cast<Ticks>(static_cast<std::uint32_t>(from) +
                                  (bits >> 1 ^ (0 - (bits & 1))));
    }
    void inputs(std::span<Input> all) {
        InputParts parts{};
        while (!all.empty()) {
            const std::size_t head = byte();
            for (std::size_t i = 0; i < parts.size(); ++i) {
                if ((head >> i & 1) != 0)
                    parts[i] = static_cast<std::uint16_t>(fixed(input_part_bytes[i]));
            }
            const std::size_t run = std::min((head >> run_length_shift) + 1, all.size());
            std::fill_n(all.begin(), run, input_of(parts));
            all = all.subspan(run);
        }
    }
};

}  // namespace

PacketBytes encode_packet(const RollbackPacket& packet) {
    PacketWriter out;
    for (const char byte : packet_mark) out.bytes.push(byte);
    out.fixed(packet.from, 1);
    out.fixed(packet.to, 1);
    out.ticks(packet.tick);
    out.ticks(packet.advantage);
    for (const Ticks tick : {packet.acknowledged, packet.confirmed_tick, packet.first_tick})
        out.ticks(tick, packet.tick);
    out.fixed(packet.confirmed_hash, 8);
    const std::size_t inputs = std::min<std::size_t>(packet.count, RollbackPacket::max_inputs);
    out.fixed(inputs, 1);
    out.inputs({packet.inputs.data(), inputs});

    const FieldPage& page = packet.fields;
    const std::size_t fields = std::min<std::size_t>(page.count, FieldPage::max_fields);
    out.fixed(fields, 1);
    if (fields == 0) return out.bytes;
    out.ticks(page.tick, packet.tick);
    out.fixed(page.first, 4);
    for (std::size_t i = 0; i < fields; ++i) out.fixed(page.fingerprints[i], 2);
    return out.bytes;
}

std::optional<RollbackPacket> decode_packet(std::string_view bytes) {
    if (!bytes.starts_with(packet_mark)) return std::nullopt;
    PacketReader in{bytes.substr(packet_mark.size())};
    RollbackPacket packet;
    packet.from = in.byte();
    packet.to = in.byte();
    packet.tick = in.ticks();
    packet.advantage = in.ticks();
    for (Ticks* tick : {&packet.acknowledged, &packet.confirmed_tick, &packet.first_tick})
        *tick = in.ticks(packet.tick);
    packet.confirmed_hash = in.fixed(8);
    packet.count = in.byte();
    if (packet.count > RollbackPacket::max_inputs) return std::nullopt;
    in.inputs({packet.inputs.data(), packet.count});

    FieldPage& page = packet.fields;
    page.count = in.byte();
    if (page.count > FieldPage::max_fields) return std::nullopt;
    if (page.count > 0) {
        page.tick = in.ticks(packet.tick);
        page.first = static_cast<std::uint32_t>(in.fixed(4));
    }
    for (std::size_t i = 0; i < page.count; ++i)
        page.fingerprints[i] = static_cast<std::uint16_t>(in.fixed(2));

    // A packet has one spelling, so this refuses all that is cut off, padded or overlong.
    const PacketBytes again = encode_packet(packet);
    if (std::string_view{again.begin(), again.size()} != bytes) return std::nullopt;
    return packet;
}

}  // namespace hangtime
