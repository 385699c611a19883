#include <limits>
#include <string>

#include <gtest/gtest.h>

#include <hangtime/stage/packet.hpp>

namespace hangtime {
namespace {

std::string packet_text(const RollbackPacket& packet) {
    const PacketBytes bytes = encode_packet(packet);
    EXPECT_EQ(bytes.dropped(), 0);
    return {bytes.begin(), bytes.end()};
}

TEST(Packet, ItsBytesAreThoseThatTheManualLists) {
    using namespace std::string_literals;
    RollbackPacket packet{.from = 1,
                          .tick = 258,
                          .advantage = -2,
                          .acknowledged = 3,
                          .confirmed_tick = 4,
                          .confirmed_hash = 0x0807060504030201,
                          .first_tick = 5,
                          .count = 3};
    packet.inputs[0] = {Button::custom8, Button::jump, Button::left, -64, 7};
    packet.inputs[1] = packet.inputs[2] = {Button::custom8, Button::jump, Button::left, 5, 7};
    // 258 is sent as 516, and the differences -255, -254 and -253 as 509, 507 and 505.
    const std::string bytes =
        "HR\1\1\0\x84\4\3\xFD\3\xFB\3\xF9\3\1\2\3\4\5\6\7\10"
        "\3\x1F\0\x80\x10\0\1\0\xC0\7\x28\5\0"s;
    EXPECT_EQ(packet_text(packet), bytes);
    const RollbackPacket read = decode_packet(bytes).value();
    EXPECT_EQ(read.advantage, -2);
    EXPECT_EQ(read.confirmed_hash, packet.confirmed_hash);
    EXPECT_EQ(read.inputs, packet.inputs);
}

TEST(Packet, TheFullestFitsAndAnyOtherLengthOrVersionIsRefused) {
    RollbackPacket packet{.tick = std::numeric_limits<Ticks>::min(),
                          .advantage = std::numeric_limits<Ticks>::max(),
                          .fields = {.tick = 9, .first = 64, .count = 64},
                          .count = 64};
    for (std::size_t i = 0; i < packet.inputs.size(); i += 2)
        packet.inputs[i] = {Button::jump, Button::jump, Button::jump, 1, 1};
    packet.fields.fingerprints.back() = 0xBEEF;
    std::string bytes = packet_text(packet);
    EXPECT_EQ(bytes.size(), max_packet_bytes);
    EXPECT_EQ(decode_packet(bytes).value().fields.fingerprints, packet.fields.fingerprints);
    for (std::size_t length = 0; length < bytes.size(); ++length)
        EXPECT_FALSE(decode_packet(bytes.substr(0, length))) << length;
    EXPECT_FALSE(decode_packet(bytes + '\0'));
    bytes[2] = 2;
    EXPECT_FALSE(decode_packet(bytes));
}

TEST(Packet, AThirdOfASecondOfRunningTakesUnderThirtyBytes) {
    RollbackPacket packet{.tick = 36000,
                          .advantage = 10,
                          .acknowledged = 35990,
                          .confirmed_tick = 35990,
                          .first_tick = 35981,
                          .count = 20};
    packet.inputs.fill(Input::from({Button::right}, Button::right));
    EXPECT_LT(packet_text(packet).size(), 30);
}

}  // namespace
}  // namespace hangtime
