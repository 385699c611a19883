// Two peers race to a goal, over a link that takes 5 ticks and loses every third packet.

#include <array>
#include <cstdio>
#include <map>
#include <memory>

#include <hangtime/input/latch.hpp>
#include <hangtime/stage/rollback.hpp>

int main() {
    using namespace hangtime;
    const auto level = Level::from_rows({"P..........G", "############"}).value();
    const auto stage = Stage::from(std::make_shared<Level>(level), Tuning{}, 60).value();
    std::array peers{start_rollback(stage, stage.start(2), {.local_player = 0}).value(),
                     start_rollback(stage, stage.start(2), {.local_player = 1}).value()};
    std::array<InputLatch, 2> latches;
    std::array<std::map<int, RollbackPacket>, 2> inboxes;  // by the frame in which they arrive

    for (int frame = 0; frame < 120; ++frame) {
        if (frame == 0) latches[0].feed({Button::right});
        if (frame == 10) latches[1].feed({{Button::right, Button::jump}});
        for (std::size_t me = 0; me < 2; ++me) {
            Rollback<StageState>& peer = peers[me];
            const std::size_t other = 1 - me;
            if (const auto mail = inboxes[me].extract(frame)) peer.receive(mail.mapped());
            peer.advance(latches[me].take());
            if (frame % 3 != 0) inboxes[other][frame + 5] = peer.packet_for(other);

            for (const EventRecord& event : peer.events().fresh) {
                if (event.type == Event::jump) std::printf("peer %zu hears a jump\n", me);
            }
            for (const EventRecord& event : peer.events().confirmed) {
                if (event.type == Event::goal)
                    std::printf("peer %zu: player %d is home\n", me, event.actor);
            }
        }
    }
    std::puts(peers[0].desync() || peers[1].desync() ? "the hashes differ" : "the hashes agree");
}
