#pragma once

#include <gmock/gmock.h>

#include <hangtime/stage/rollback.hpp>

namespace hangtime::test {

/// Expects the packet that version 1.1 stored, alone and in an update.
inline void expect_the_packet(const RollbackPacket& packet) {
    EXPECT_THAT(
        (std::array<Ticks, 7>{packet.from, packet.to, packet.tick, packet.advantage,
                              packet.acknowledged, packet.confirmed_tick, packet.first_tick}),
        testing::ElementsAre(1, 0, 300, -2, 297, 295, 298));
    EXPECT_EQ(packet.confirmed_hash, 0x0123456789abcdefU);
    const Input run{.held = {Button::right}};
    const Input jump{{Button::jump}, {Button::jump}, {Button::right}, -32, 64};
    EXPECT_THAT(std::vector(packet.inputs.begin(), packet.inputs.begin() + packet.count),
                testing::ElementsAre(run, run, jump));
    const FieldPage& page = packet.fields;
    EXPECT_EQ(page.tick, 290);
    EXPECT_EQ(page.first, 64U);
    EXPECT_THAT(std::vector(page.fingerprints.begin(), page.fingerprints.begin() + page.count),
                testing::ElementsAre(0xbeef, 7));
}

}  // namespace hangtime::test
