// What `GpuSkin` and `BonePalette` take and refuse. tests/gpu runs the shader on them.
#include <cstdint>

#include <gmock/gmock.h>

#include <hangtime/anim/gpu_skin.hpp>

namespace hangtime::test {
namespace {

/// Six bones, and a mesh of one vertex.
Skeleton cape_with(std::vector<Influence> influences) {
    const auto count = static_cast<std::uint32_t>(influences.size());
    const Attachment cape{.name = "cape",
                          .kind = Attachment::Kind::mesh,
                          .mesh = {std::move(influences), {count}, {{0.5, 0.25}}, {{0, 0, 0}}},
                          .texture = "cloth"};
    return {.bones = std::vector<Bone>(6), .slots = {{.name = "back", .attachments = {cape}}}};
}

std::string gpu_refusal(const Skeleton& skeleton, const TextureRegions& regions = {}) {
    return GpuSkin::from(skeleton, regions).error().message;
}

TEST(GpuSkin, AVertexOnFiveBonesIsRefusedByName) {
    EXPECT_THAT(gpu_refusal(cape_with({{0, 0.3}, {1, 0.3}, {2, 0.2}, {3, 0.199}, {4, 0.001}})),
                testing::StartsWith("slot 'back', attachment 'cape': vertex 0 follows 5 bones"));
}

TEST(GpuSkin, ABoneWithNoWeightOrNamedTwiceTakesNoMoreRoom) {
    const Skeleton skeleton = cape_with(
        {{0, 0}, {1, 0.25, {4, 0}}, {2, 0.125}, {3, 0.125}, {5, 0.25}, {1, 0.25, {8, 2}}});
    const GpuVertex vertex = GpuSkin::from(skeleton).value().vertices.at(0);
    EXPECT_THAT(vertex.bones, testing::ElementsAre(1, 2, 3, 5));
    EXPECT_THAT(vertex.weights, testing::ElementsAre(0.5, 0.125, 0.125, 0.25));
    EXPECT_EQ(vertex.x[0], 0.25 * 4 + 0.25 * 8);
    EXPECT_EQ(vertex.y[0], 0.25 * 2);
}

TEST(GpuSkin, ABrokenMeshIsRefused) {
    EXPECT_THAT(gpu_refusal(cape_with({{6}})), testing::HasSubstr("bone that does not exist"));
    EXPECT_THAT(gpu_refusal(cape_with({{0, 1, {1e300, 0}}})), testing::HasSubstr("cannot hold"));
    Skeleton skeleton = cape_with({{0}});
    Mesh& mesh = skeleton.slots[0].attachments[0].mesh;
    mesh.triangles[0][2] = 1;
    EXPECT_THAT(gpu_refusal(skeleton), testing::HasSubstr("vertex does not exist"));
    mesh.uvs.resize(2);
    EXPECT_THAT(gpu_refusal(skeleton), testing::HasSubstr("texture coordinates"));
    mesh.influences.clear();
    EXPECT_THAT(gpu_refusal(skeleton), testing::HasSubstr("fewer influences"));
}

TEST(GpuSkin, EachPictureNeedsItsRegionAndAHitBoxIsLeftOut) {
    Skeleton skeleton = cape_with({{0}});
    EXPECT_THAT(gpu_refusal(skeleton, {{"other", {}}}), testing::HasSubstr("named 'cloth'"));
    skeleton.slots[0].attachments.push_back({.kind = Attachment::Kind::hit_box});
    skeleton.slots[0].attachments.push_back({.texture = "cloth"});
    EXPECT_THAT(gpu_refusal(skeleton), testing::HasSubstr("named 'cloth'"));
    EXPECT_THAT(gpu_refusal(skeleton, {{"cloth", {}}}), testing::HasSubstr("needs a size"));

    const GpuSkin made =
        GpuSkin::from(skeleton, {{"cloth", {{{0.5, 0}, {1, 0.5}}, {1, 1}}}}).value();
    EXPECT_THAT(made.indices, testing::ElementsAre(0, 0, 0, 1, 2, 3, 1, 3, 4));
    EXPECT_THAT(made.vertices.at(0).uv, testing::ElementsAre(0.75, 0.125));
    EXPECT_THAT(made.vertices.at(4).source, testing::ElementsAre(0, 2));
}

TEST(BonePalette, HoldsNoMoreThanTheSmallestTextureOfGles3) {
    const Skeleton skeleton = cape_with({{0}});
    constexpr std::size_t most = 2048 * 2048 / (3 + 2 * 6 + 1);
    EXPECT_EQ(BonePalette::from(skeleton, most).value().max_rows(), 2048);
    EXPECT_THAT(BonePalette::from(skeleton, most + 1).error().message,
                testing::HasSubstr("1 to " + std::to_string(most)));
    EXPECT_FALSE(BonePalette::from(skeleton, SIZE_MAX));
}

TEST(BonePalette, TakesNoActorPastItsSizeOrOfAnotherSkeleton) {
    const Skeleton skeleton = cape_with({{0}});
    BonePalette palette = BonePalette::from(skeleton, 1).value();
    EXPECT_FALSE(palette.add(Pose{Skeleton{}}, {}));
    EXPECT_TRUE(palette.texels().empty());
    EXPECT_TRUE(palette.add(Pose{skeleton}, {}));
    EXPECT_FALSE(palette.add(Pose{skeleton}, {}));
    EXPECT_EQ(palette.actors(), 1);
    EXPECT_EQ(palette.texels().size(), 2048U);
    palette.clear({});
    EXPECT_TRUE(palette.add(Pose{skeleton}, {}));
}

}  // namespace
}  // namespace hangtime::test
