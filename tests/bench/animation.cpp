#include <string>
#include <vector>

#include <benchmark/benchmark.h>

#include <hangtime/anim/gpu_skin.hpp>
#include <hangtime/anim/machine.hpp>
#include <hangtime/anim/skeleton.hpp>

namespace hangtime::bench {
namespace {

constexpr std::size_t crowd_bones = 24;
constexpr std::size_t crowd_vertices = 200;

/// Six limbs of four bones, and two clips that turn every bone through five keys.
Rig crowd_rig() {
    Rig rig;
    for (BoneIndex i = 0; i < crowd_bones; ++i) {
        Bone bone{std::to_string(i), {}, {{0.2, 0}}, 0.2};
        if (i > 0) bone.parent = i % 4 == 0 ? 0 : i - 1;
        rig.skeleton.bones.push_back(bone);
    }
    for (const double swing : {0.3, 0.8}) {
        std::vector<BoneTrack> tracks;
        for (BoneIndex i = 0; i < crowd_bones; ++i)
            tracks.push_back(
                {i, Channel::rotation, {{0, 0}, {0.25, swing}, {0.5, 0}, {0.75, -swing}, {1, 0}}});
        rig.clips.push_back(
            BoneClip::from(rig.skeleton, {swing < 0.5 ? "walk" : "run", 1}, tracks).value());
    }
    return rig;
}

/// Actors that are each at their own moment of a blend of both clips.
struct AnimatedCrowd {
    struct Actor {
        AnimState state;
        Pose pose;
    };

    explicit AnimatedCrowd(std::int64_t count) {
        for (std::int64_t i = 0; i < count; ++i) {
            Actor& actor = actors.emplace_back(Actor{machine.start(), Pose{rig.skeleton}});
            actor.state.parameters[0] = 0.4;
            machine.advance(actor.state, 0.1 + 0.137 * static_cast<double>(i));
            poser.pose(machine, actor.state, actor.pose);
        }
    }

    benchmark::Counter seconds_per(std::size_t parts) const {
        return {static_cast<double>(parts * actors.size()),
                benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
    }

    Rig rig = crowd_rig();
    AnimNode moving{"move", {{"walk", {0, 0}}, {"run", {1, 0}}}, "speed"};
    AnimMachine machine =
        AnimMachine::from({{"speed"}, {{"body", {moving}}}}, rig.timings()).value();
    Poser poser{rig};
    std::vector<Actor> actors;
};

/// Advancing, sampling, blending and placing.
void animate(benchmark::State& timer, double distance) {
    AnimatedCrowd crowd{timer.range()};
    const SampleRate rate;
    std::uint64_t frame = 0;
    while (timer.KeepRunning()) {
        std::uint64_t number = 0;
        for (auto& [state, pose] : crowd.actors) {
            crowd.machine.advance(state, 1.0 / 60);
            if (rate.due(distance, frame, number++)) crowd.poser.pose(crowd.machine, state, pose);
        }
        ++frame;
    }
    const AnimatedCrowd::Actor& first = crowd.actors[0];
    if (crowd.machine.shares(first.state).size() != 2 || first.pose.local[1].rotation == 0)
        timer.SkipWithError("no blend was posed");
    timer.counters["per_bone"] = crowd.seconds_per(crowd_bones);
}
BENCHMARK_CAPTURE(animate, close, 0)->Arg(1)->Arg(1000);
BENCHMARK_CAPTURE(animate, distant, 100)->Arg(1000);

/// Two bones pull on each vertex, and each actor has its own buffer.
void skin_mesh(benchmark::State& timer) {
    const AnimatedCrowd crowd{timer.range()};
    Mesh mesh;
    for (std::uint32_t i = 0; i < crowd_vertices; ++i) {
        const auto bone = static_cast<std::uint32_t>(i % (crowd_bones - 1));
        mesh.influences.push_back({bone, 0.6, {0.2, 0.001 * i}});
        mesh.influences.push_back({bone + 1, 0.4, {0, 0.001 * i}});
        mesh.influence_counts.push_back(2);
    }
    std::vector<Vec2> points(crowd_vertices * crowd.actors.size());
    const Affine place = placement({10, 5}, -1);
    std::span<Vec2> room;
    while (timer.KeepRunning()) {
        room = points;
        for (const AnimatedCrowd::Actor& actor : crowd.actors)
            room = room.subspan(skin(mesh, actor.pose, place, room).size());
    }
    if (!room.empty()) timer.SkipWithError("some vertices were left out");
    timer.counters["per_vertex"] = crowd.seconds_per(crowd_vertices);
    timer.SetItemsProcessed(timer.iterations() * timer.range());
}
BENCHMARK(skin_mesh)->Arg(1)->Arg(1000);

/// What the processor does in place of `skin_mesh` when a shader skins. It leaves out the upload.
void fill_palette(benchmark::State& timer) {
    const AnimatedCrowd crowd{timer.range()};
    BonePalette palette = BonePalette::from(crowd.rig.skeleton, crowd.actors.size()).value();
    const Affine place = placement({10, 5}, -1);
    bool all_fit = true;
    while (timer.KeepRunning()) {
        palette.clear({8, 4});
        for (const AnimatedCrowd::Actor& actor : crowd.actors)
            all_fit &= palette.add(actor.pose, place);
    }
    if (!all_fit) timer.SkipWithError("some actors were left out");
    timer.SetItemsProcessed(timer.iterations() * timer.range());
}
BENCHMARK(fill_palette)->Arg(1)->Arg(1000);

}  // namespace
}  // namespace hangtime::bench
