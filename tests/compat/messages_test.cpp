// What version 1.1 sent to another machine is still understood, whole.
#include "net/messages.hpp"

#include "compat/frozen.hpp"
#include "compat/packet_1_1.hpp"

namespace hangtime::test {
namespace {

template <class Kind>
Kind frozen_message(const std::string& name) {
    return std::get<Kind>(net::decode_message(bytes_1_1("network/" + name)).value());
}

TEST(StoredByOneOne, AKnockAndItsAnswerKeepTheirNonce) {
    const auto knock = frozen_message<net::Knock>("knock");
    EXPECT_EQ(knock.nonce, 0xfedcba9876543210U);
    EXPECT_EQ(knock.code, "paper-fox");
    const auto answer = frozen_message<net::Answer>("answer");
    EXPECT_EQ(answer.nonce, knock.nonce);
    EXPECT_EQ(answer.verdict, net::Verdict::full);
}

TEST(StoredByOneOne, AHelloKeepsItsTermsAndTuning) {
    const auto hello = frozen_message<net::Hello>("hello");
    EXPECT_EQ(hello.protocol, 1U);
    EXPECT_THAT(hello.terms, testing::ElementsAre(net::Term{"game", "hangtime version 1"},
                                                  net::Term{"tick rate", "60"}));
    EXPECT_THAT(hello.tuning, testing::ElementsAre(3.5, 0.1, -8));
}

TEST(StoredByOneOne, AnOfferKeepsItsSettings) {
    using testing::FieldsAre;
    EXPECT_THAT(
        frozen_message<net::Offer>("offer"),
        FieldsAre(2U, true, testing::ElementsAre(FieldsAre(7U, 4.5), FieldsAre(200U, 0.25))));
}

TEST(StoredByOneOne, AnUpdateKeepsItsTicksAndItsPacket) {
    const auto update = frozen_message<net::Update>("update");
    EXPECT_EQ(update.serial, 2U);
    EXPECT_EQ(update.change_tick, 310);
    EXPECT_EQ(update.last_tick, 600);
    expect_the_packet(update.packet);
}

}  // namespace
}  // namespace hangtime::test
