// The shipped shader, run by Mesa with no display, against skinning on the processor.
#include <cmath>
#include <cstdlib>
#include <cstring>

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <gmock/gmock.h>

#include <hangtime/anim/ik.hpp>
#include <hangtime/base/math.hpp>
#include <hangtime/io/dragonbones.hpp>

#include "crowd/crowd_renderer.hpp"
#include "support/process.hpp"

namespace hangtime::test {
namespace {

constexpr double tolerance = 1e-4;  ///< Tiles.
constexpr Vec2 view_tiles{1000, 500};

/// What the shader gives for one vertex.
struct Shaded {
    std::array<float, 2> position;
    std::array<float, 2> uv;
    std::array<float, 4> color;
    std::array<float, 4> clip;

    Vec2 place() const { return {position[0], position[1]}; }
    bool in_view() const { return std::abs(clip[0]) <= clip[3] && std::abs(clip[1]) <= clip[3]; }
};

struct PosedActor {
    Pose pose;
    Affine place;
    Color tint{1, 1, 1};
};

Transform random_transform(Random& random) {
    const auto scale = [&] { return random.real(0.6, 1.4) * (random.real() < 0.3 ? -1 : 1); };
    return {{random.real(-1, 1), random.real(-1, 1)},
            random.real(-4, 4),
            {scale(), scale()},
            random.real(-0.4, 0.4)};
}

/// Five slots of two meshes each. A vertex has up to four bones, a place of its own in each, and
/// weights that need not add up to 1.
Skeleton random_skeleton(Random& random) {
    constexpr int bones = 9;
    Skeleton skeleton;
    skeleton.bones.emplace_back();
    for (BoneIndex i = 1; i < bones; ++i)
        skeleton.bones.push_back({"", i / 2, {}, 1, i % 4 != 0, i % 3 != 0});
    skeleton.slots.resize(5);
    for (Slot& slot : skeleton.slots) {
        slot.attachments.resize(2, {.kind = Attachment::Kind::mesh});
        for (Attachment& attachment : slot.attachments) {
            for (std::uint32_t count = 1; count <= GpuVertex::max_bones; ++count) {
                attachment.mesh.influence_counts.push_back(count);
                for (std::uint32_t i = 0; i < count; ++i) {
                    attachment.mesh.influences.push_back(
                        {static_cast<std::uint32_t>(random.integer(0, bones - 1)),
                         random.real(0.1, 0.7), random_transform(random).position});
                }
            }
        }
    }
    return skeleton;
}

/// Each bone is turned, skewed, unevenly scaled and perhaps mirrored, and so is each actor.
std::vector<PosedActor> random_actors(const Skeleton& skeleton, Random& random, int count,
                                      Vec2 center) {
    std::vector<PosedActor> actors;
    for (int i = 0; i < count; ++i) {
        Pose pose{skeleton};
        for (Transform& bone : pose.local) bone = random_transform(random);
        for (int& shown : pose.shown) shown = random.integer(-1, 2);
        place_bones(skeleton, pose);
        Affine place = Affine::from(random_transform(random));
        place.origin = center + Vec2{random.real(-450, 450), random.real(-200, 200)};
        actors.push_back({pose, place});
    }
    return actors;
}

class SkinShader : public testing::Test {
protected:
    void SetUp() override {
        display_ = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
        const std::array<EGLint, 3> version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
        EGLContext context = nullptr;
        if (eglInitialize(display_, nullptr, nullptr) == EGL_TRUE)
            context = eglCreateContext(display_, nullptr, nullptr, version.data());
        if (context != nullptr && eglMakeCurrent(display_, nullptr, nullptr, context) == EGL_TRUE)
            return;
        ASSERT_EQ(std::getenv("HANGTIME_NEEDS_MESA"), nullptr) << "Mesa gave no context";
        GTEST_SKIP() << "Mesa gave no context";
    }
    void TearDown() override {
        eglMakeCurrent(display_, nullptr, nullptr, nullptr);
        eglTerminate(display_);
    }

    /// Every vertex of every actor, by transform feedback from one instanced call.
    static std::vector<Shaded> shade(const Skeleton& skeleton, std::span<const PosedActor> actors,
                                     Vec2 origin, const TextureRegions& regions = {}) {
        const GpuSkin mesh = GpuSkin::from(skeleton, regions).value();
        BonePalette palette = BonePalette::from(skeleton, actors.size()).value();
        palette.clear(origin);
        for (const PosedActor& actor : actors)
            EXPECT_TRUE(palette.add(actor.pose, actor.place, actor.tint));

        const GLuint program = compile_skin_shaders(HANGTIME_SOURCE_DIR "/src/shaders").value();
        const std::array outputs{"position", "texture_uv", "color", "gl_Position"};
        glTransformFeedbackVaryings(program, outputs.size(), outputs.data(),
                                    GL_INTERLEAVED_ATTRIBS);
        glLinkProgram(program);
        CrowdRenderer{program, mesh, palette}.update(palette, view_tiles);

        std::vector<Shaded> shaded(mesh.vertices.size() * actors.size());
        const std::size_t bytes = shaded.size() * sizeof(Shaded);
        const auto size = static_cast<GLsizeiptr>(bytes);
        bind_any_framebuffer();
        GLuint buffer = 0;
        glGenBuffers(1, &buffer);
        glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
        glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, size, nullptr, GL_STREAM_READ);
        glEnable(GL_RASTERIZER_DISCARD);
        glBeginTransformFeedback(GL_POINTS);
        glDrawArraysInstanced(GL_POINTS, 0, static_cast<GLsizei>(mesh.vertices.size()),
                              palette.actors());
        glEndTransformFeedback();
        const void* data = glMapBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, size, GL_MAP_READ_BIT);
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
        if (data != nullptr) std::memcpy(shaded.data(), data, bytes);
        return shaded;
    }

    /// Compares every mesh's places with `skin`, and what is in view with `shown_attachment`.
    static void expect_match(const Skeleton& skeleton, std::span<const PosedActor> actors,
                             Vec2 origin) {
        const std::vector<Shaded> shaded = shade(skeleton, actors, origin);
        std::vector<Vec2> buffer(shaded.size());
        std::size_t next = 0;
        double worst = 0;
        for (const auto& [pose, place, tint] : actors) {
            for (std::size_t slot = 0; slot < skeleton.slots.size(); ++slot) {
                for (const Attachment& part : skeleton.slots[slot].attachments) {
                    for (const Vec2 expected : skin(part.mesh, pose, place, buffer)) {
                        const Shaded& vertex = shaded.at(next++);
                        const double error = length(origin + vertex.place() - expected);
                        ASSERT_LT(error, tolerance) << "vertex " << next - 1;
                        ASSERT_EQ(vertex.in_view(),
                                  shown_attachment(skeleton, pose, slot) == &part);
                        worst = std::max(worst, error);
                    }
                }
            }
        }
        EXPECT_EQ(next, shaded.size());
        std::printf("%zu vertices, at worst %.1e tiles apart\n", next, worst);
    }

private:
    /// A draw needs one, though nothing is rasterised.
    static void bind_any_framebuffer() {
        GLuint framebuffer = 0;
        GLuint pixel = 0;
        glGenFramebuffers(1, &framebuffer);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glGenRenderbuffers(1, &pixel);
        glBindRenderbuffer(GL_RENDERBUFFER, pixel);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 1, 1);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixel);
    }

    EGLDisplay display_ = nullptr;
};

TEST_F(SkinShader, MatchesTheProcessorWithTurnedScaledAndMirroredBones) {
    Random random{1};
    const Skeleton skeleton = random_skeleton(random);
    // At 23 texels each, actors lie across the ends of the palette's rows.
    expect_match(skeleton, random_actors(skeleton, random, 1000, {}), {});
}

TEST_F(SkinShader, MatchesItMillionsOfTilesFromTheOrigin) {
    Random random{2};
    const Skeleton skeleton = random_skeleton(random);
    const Vec2 camera{3'000'000.3, -7'000'000.7};
    expect_match(skeleton, random_actors(skeleton, random, 200, camera), camera);
}

TEST_F(SkinShader, MatchesItInEveryClipOfADragonBonesFile) {
    const Rig rig =
        load_dragonbones(HANGTIME_SOURCE_DIR "/assets/art/hero.json", {.pixels_per_tile = 100})
            .value()
            .rigs.front();
    std::vector<PosedActor> actors;
    for (const BoneClip& clip : rig.clips) {
        Pose pose{rig.skeleton};
        clip.sample(0.4, pose);
        place_bones(rig.skeleton, pose);
        apply_constraints(rig.skeleton, pose);
        actors.push_back({pose, placement({40, 9}, -1, {1.5, 0.8})});
    }
    expect_match(rig.skeleton, actors, {32, 8});
}

TEST_F(SkinShader, AnImageTurnsAboutItsPivotAndHasItsRegionAndBothTints) {
    const Attachment flag{.place = {{1, 0}, math::pi / 2}, .pivot = {0.25, 1}, .texture = "flag"};
    const Skeleton skeleton{.bones = {{}, {.parent = 0, .setup = {{0, 3}}}},
                            .slots = {{.bone = 1, .attachments = {flag}, .tint = {1, 0.5, 1}}}};
    const std::vector<PosedActor> actors{
        {Pose{skeleton}, placement({10, 0}, -1), {0.5, 0.5, 1, 0.25}}};
    const std::vector<Shaded> corners =
        shade(skeleton, actors, {}, {{"flag", {{{0.5, 0.25}, {1, 0.5}}, {4, 2}}}});

    // Its top left is (-1, 2) from the pivot. Turned that is (-2, -1), and in the skeleton (-1, 2).
    ASSERT_EQ(corners.size(), 4U);
    EXPECT_LT(length(corners[0].place() - Vec2{11, 2}), tolerance);
    EXPECT_LT(length(corners[2].place() - Vec2{9, 6}), tolerance);
    EXPECT_THAT(corners[0].uv, testing::ElementsAre(0.5, 0.25));
    EXPECT_THAT(corners[2].uv, testing::ElementsAre(1, 0.5));
    EXPECT_THAT(corners[0].color, testing::ElementsAre(0.5, 0.25, 1, 0.25));
    EXPECT_NEAR(corners[0].clip[0], 11 / (view_tiles.x / 2), 1e-6);
    EXPECT_NEAR(corners[0].clip[1], 2 / (view_tiles.y / 2), 1e-6);
}

TEST_F(SkinShader, TheExampleFillsItsWindowWithFoxes) {
    const Scratch scratch;
    Process crowd{
        scratch, {"env", "SDL_VIDEODRIVER=offscreen", HANGTIME_CROWD, "--screenshot", "crowd.bmp"}};
    ASSERT_EQ(crowd.finish(), 0) << crowd.err();
    EXPECT_THAT(crowd.out(), testing::StartsWith("1000 foxes"));

    // The file ends with its pixels, as blue, green, red and opacity. Only fur is this red.
    const std::string file = scratch.read("crowd.bmp");
    constexpr std::size_t pixels = std::size_t{1280} * 720;
    ASSERT_GT(file.size(), 4 * pixels);
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(file[at]); };
    std::size_t fur = 0;
    for (std::size_t at = file.size() - 4 * pixels; at < file.size(); at += 4)
        fur += byte(at + 2) > 2 * byte(at) ? 1U : 0U;
    EXPECT_GT(fur, pixels / 20);
    EXPECT_LT(fur, pixels / 2);
}

}  // namespace
}  // namespace hangtime::test
