// An input is stored as how it differs from the same player's last, which is mostly zeros. Each of
// its eight bytes goes in a plane of its own, where like sits with like and packs well.
#include "io/replay/tick_sections.hpp"

#include <algorithm>

namespace hangtime::replay {
namespace {

constexpr std::size_t planes = 8;

std::uint64_t difference(const Input& now, const Input& last) {
    const auto differing = [](Buttons a, Buttons b) { return std::uint64_t{a.bits() ^ b.bits()}; };
    const auto moved = [](int to, int from) {
        return static_cast<std::uint64_t>(to - from) & 0xFF;
    };
    return differing(now.held, last.held) | differing(now.pressed, now.held - last.held) << 16 |
           differing(now.released, last.held - now.held) << 32 |
           moved(now.stick_x, last.stick_x) << 48 | moved(now.stick_y, last.stick_y) << 56;
}

Input following(const Input& last, std::uint64_t change) {
    const auto flipped = [&](Buttons buttons, int shift) {
        return Buttons::from_bits(buttons.bits() ^ static_cast<std::uint16_t>(change >> shift));
    };
    const auto moved = [&](int from, int shift) {
        return static_cast<std::int8_t>(from + static_cast<std::uint8_t>(change >> shift));
    };
    const Buttons held = flipped(last.held, 0);
    return {held, flipped(held - last.held, 16), flipped(last.held - held, 32),
            moved(last.stick_x, 48), moved(last.stick_y, 56)};
}

}  // namespace

std::string write_inputs(const Recording& recording) {
    const std::vector<Input>& inputs = recording.inputs;
    const std::size_t players = recording.start.players.size();
    std::string bytes(inputs.size() * planes, '\0');
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        const std::uint64_t change =
            difference(inputs[i], i < players ? Input{} : inputs[i - players]);
        for (std::size_t plane = 0; plane < planes; ++plane)
            bytes[plane * inputs.size() + i] = static_cast<char>(change >> 8 * plane);
    }
    return bytes;
}

void read_inputs(Reader& in, std::size_t ticks, Recording& recording) {
    std::vector<Input>& inputs = recording.inputs;
    const std::size_t players = recording.start.players.size();
    const std::string_view bytes = in.take(ticks * players * planes);
    inputs.resize(bytes.size() / planes);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        std::uint64_t change = 0;
        for (std::size_t plane = 0; plane < planes; ++plane) {
            const auto byte = static_cast<std::uint8_t>(bytes[plane * inputs.size() + i]);
            change |= std::uint64_t{byte} << 8 * plane;
        }
        inputs[i] = following(i < players ? Input{} : inputs[i - players], change);
    }
}

std::string write_hashes(Recording recording, std::size_t room) {
    const std::size_t each = room / std::max<std::size_t>(recording.hashes.size(), 1);
    recording.hash_bytes =
        std::min(recording.hash_bytes, static_cast<int>(std::clamp<std::size_t>(each, 1, 4)));
    Writer out;
    out.whole(recording.hash_bytes);
    for (std::size_t i = 0; i < recording.hashes.size(); ++i)
        out.fixed(recording.hashes[i], recording.bytes_of_hash(i));
    return std::move(out.bytes);
}

void read_hashes(Reader& in, std::size_t ticks, Recording& recording) {
    in.whole(recording.hash_bytes);
    if (!in.require(recording.hash_bytes >= 1 && recording.hash_bytes <= 8)) return;
    recording.hashes.resize(ticks);
    for (std::size_t i = 0; i < ticks && in.ok(); ++i)
        recording.hashes[i] = in.fixed(recording.bytes_of_hash(i));
}

}  // namespace hangtime::replay
