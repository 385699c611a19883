// Other people's skeletons, against a plain evaluator that works on the JSON itself, in pixels and
// degrees with y down, and shares no code with the library.
#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <hangtime/anim/ik.hpp>
#include <hangtime/anim/skeleton.hpp>
#include <hangtime/io/dragonbones.hpp>

#include "corpus.hpp"
#include "support/printers.hpp"

namespace hangtime::dragonbones_corpus {
namespace {

using Json = nlohmann::json;

struct Matrix {
    double a = 1, b = 0, c = 0, d = 1, x = 0, y = 0;

    Matrix operator*(const Matrix& m) const {
        return {a * m.a + c * m.b, b * m.a + d * m.b,     a * m.c + c * m.d,
                b * m.c + d * m.d, a * m.x + c * m.y + x, b * m.x + d * m.y + y};
    }
    Matrix inverse() const {
        const double k = a * d - b * c;
        return {d / k, -b / k, -c / k, a / k, (c * y - d * x) / k, (b * x - a * y) / k};
    }
    /// Where it takes a point, in the library's units.
    Vec2 in_tiles(double u, double v) const {
        return {(a * u + c * v + x) / 16, -(b * u + d * v + y) / 16};
    }
};

const Json& part(const Json& object, const char* key) {
    static const Json nothing = Json::object();
    return object.contains(key) ? object[key] : nothing;
}

Matrix matrix_at(const Json& list, std::size_t i) {
    return {list[i], list[i + 1], list[i + 2], list[i + 3], list[i + 4], list[i + 5]};
}

/// The corpus has holds, straight lines and curves of one segment.
double progress(const Json& key, double share) {
    if (!key.contains("curve")) return part(key, "tweenEasing").is_number() ? share : 0;
    const std::vector<double> p = key["curve"];
    EXPECT_EQ(p.size(), 4U);
    const auto bezier = [](double first, double second, double t) {
        return 3 * (1 - t) * (1 - t) * t * first + 3 * (1 - t) * t * t * second + t * t * t;
    };
    double t = 0;
    for (int bit = 1; bit < 50; ++bit) {
        if (const double on = t + std::ldexp(1, -bit); bezier(p[0], p[2], on) < share) t = on;
    }
    return bezier(p[1], p[3], t);
}

double keyed(const Json& keys, const std::string& name, double rest, double frame) {
    const auto value = [&](const Json& key) {
        return (key.contains("transform") ? key["transform"] : key).value(name, rest);
    };
    for (std::size_t i = 0; i + 1 < keys.size(); ++i) {
        const double duration = keys[i].value("duration", 1.0);
        if (frame < duration) {
            double change = value(keys[i + 1]) - value(keys[i]);
            if (name == "rotate" || name.starts_with("sk")) change = std::remainder(change, 360);
            return value(keys[i]) + change * progress(keys[i], frame / duration);
        }
        frame -= duration;
    }
    return keys.empty() ? rest : value(keys.back());
}

Matrix world_of(const Json& bone, const Json& timeline, double frame, const Matrix& parent) {
    const Json& setup = part(bone, "transform");
    const auto at = [&](const char* list, const char* name, double rest = 0) {
        return keyed(part(timeline, list), name, rest, frame);
    };
    const auto sum = [&](const char* name) { return setup.value(name, 0.0) + at("frame", name); };
    const auto product = [&](const char* name) {
        return setup.value(name, 1.0) * at("frame", name, 1);
    };
    const double parent_turn = std::atan2(parent.b, parent.a);
    const bool scales = bone.value("inheritScale", true);
    const double turn =
        (bone.value("inheritRotation", true) ? parent_turn : 0) - (scales ? parent_turn : 0);
    const double sk_x = (sum("skX") + at("rotateFrame", "rotate")) * std::numbers::pi / 180 + turn;
    const double sk_y = (sum("skY") + at("rotateFrame", "rotate")) * std::numbers::pi / 180 + turn;
    const double sc_x = product("scX") * at("scaleFrame", "x", 1);
    const double sc_y = product("scY") * at("scaleFrame", "y", 1);
    const Matrix own{sc_x * std::cos(sk_y),
                     sc_x * std::sin(sk_y),
                     -sc_y * std::sin(sk_x),
                     sc_y * std::cos(sk_x),
                     sum("x") + at("translateFrame", "x"),
                     sum("y") + at("translateFrame", "y")};
    const Matrix world = parent * own;
    return scales ? world : Matrix{own.a, own.b, own.c, own.d, world.x, world.y};
}

const Json& named(const Json& list, const std::string& name) {
    const auto found = std::find_if(list.begin(), list.end(),
                                    [&](const Json& item) { return item["name"] == name; });
    return found == list.end() ? part(Json{}, "") : *found;
}

using Worlds = std::map<std::string, Matrix>;

/// The corpus lists parents first.
Worlds worlds_at(const Json& armature, const Json& clip, double frame) {
    Worlds worlds{{"", {}}};
    for (const Json& bone : armature["bone"]) {
        worlds[bone["name"]] = world_of(bone, named(part(clip, "bone"), bone["name"]), frame,
                                        worlds.at(bone.value("parent", "")));
    }
    return worlds;
}

std::vector<Vec2> skinned(const Json& mesh, const Json& bones, const Worlds& worlds) {
    std::map<std::size_t, Matrix> moves;
    const Json& poses = mesh["bonePose"];
    for (std::size_t i = 0; i < poses.size(); i += 7) {
        const std::size_t bone = poses[i];
        moves[bone] = worlds.at(bones[bone]["name"]) * matrix_at(poses, i + 1).inverse() *
                      matrix_at(mesh["slotPose"], 0);
    }
    const std::vector<double> vertices = mesh["vertices"];
    std::vector<Vec2> points(vertices.size() / 2);
    const Json& weights = mesh["weights"];
    for (std::size_t i = 0, at = 0; i < points.size(); ++i) {
        for (int left = weights[at++]; left > 0; --left, at += 2)
            points[i] += moves.at(weights[at]).in_tiles(vertices[2 * i], vertices[2 * i + 1]) *
                         weights[at + 1].get<double>();
    }
    return points;
}

class DragonBonesCorpus : public testing::Test {
protected:
    struct Sample {
        Rig rig;
        Json source;
        Json expected;
    };

    void SetUp() override {
        if (corpus::folder().empty()) GTEST_SKIP() << "HANGTIME_CORPUS is not set";
        const Json files = corpus::expected("dragonbones");
        for (const auto& file : files.items()) {
            const std::filesystem::path path = corpus::folder() / file.key();
            const Json source = Json::parse(corpus::read(path).value());
            const DragonBonesFile read = load_dragonbones(path).value();
            ASSERT_EQ(read.rigs.size(), file.value()["armatures"].size());
            for (std::size_t i = 0; i < read.rigs.size(); ++i)
                samples.push_back(
                    {read.rigs[i], source["armature"][i], file.value()["armatures"][i]});
            for (const Problem& warning : read.warnings) warnings.push_back(to_string(warning));
        }
        ASSERT_FALSE(samples.empty());
    }

    std::vector<Sample> samples;
    std::vector<std::string> warnings;
};

void expect_displays(const Skeleton& skeleton, const Json& expected) {
    std::map<std::string, int> displays;
    for (const Slot& slot : skeleton.slots) {
        for (const Attachment& shown : slot.attachments) {
            ++displays[shown.kind == Attachment::Kind::mesh ? "mesh" : "image"];
            if (shown.kind != Attachment::Kind::mesh) continue;
            const Json& mesh = named(expected["meshes"], shown.name);
            const std::vector<std::uint32_t>& counts = shown.mesh.influence_counts;
            ASSERT_EQ(counts.size(), mesh.value("vertices", 0U)) << shown.name;
            EXPECT_EQ(shown.mesh.triangles.size(), mesh.value("triangles", 0U));
            EXPECT_EQ(*std::max_element(counts.begin(), counts.end()),
                      mesh.value("weighted", false) ? mesh.value("max_influences", 0U) : 1U);
        }
    }
    EXPECT_EQ(Json(displays), expected["displays"]);
}

TEST_F(DragonBonesCorpus, HoldsWhatAnIndependentReaderFound) {
    for (const auto& [rig, source, expected] : samples) {
        const Skeleton& skeleton = rig.skeleton;
        EXPECT_EQ(skeleton.name, expected.value("name", ""));
        Json bones = Json::array();
        for (const Bone& bone : skeleton.bones)
            bones.push_back(Json::array(
                {bone.name, bone.parent ? Json(skeleton.bones[*bone.parent].name) : Json()}));
        EXPECT_EQ(bones, expected["bones"]);
        EXPECT_EQ(skeleton.slots.size(), expected.value("slots", 0U));
        EXPECT_EQ(skeleton.constraints.size(), expected.value("ik", 0U));
        expect_displays(skeleton, expected);
        ASSERT_EQ(rig.clips.size(), expected["animations"].size());
        for (const BoneClip& clip : rig.clips) {
            const Json& animation = named(expected["animations"], clip.timing.name);
            EXPECT_NEAR(clip.timing.seconds, animation.value("seconds", -1.0), 1e-6);
            EXPECT_EQ(clip.timing.repeats, animation.value("play_times", -1.0));
        }
    }
    EXPECT_THAT(warnings, testing::ElementsAre(testing::HasSubstr("'ffd'")));
}

/// Gives the number of vertices that it compared.
std::size_t expect_pose(const Skeleton& skeleton, const Pose& pose, const Json& source,
                        const Worlds& worlds) {
    for (BoneIndex i = 0; i < skeleton.bones.size(); ++i) {
        const std::string& name = skeleton.bones[i].name;
        for (const Vec2 point : {Vec2{}, Vec2{1, 0}, Vec2{0, 1}})
            EXPECT_THAT(pose.placed[i].apply(point),
                        test::near(worlds.at(name).in_tiles(16 * point.x, -16 * point.y), 1e-6))
                << name;
    }
    std::size_t compared = 0;
    for (const Slot& slot : skeleton.slots) {
        const Json& displays = part(named(source["skin"][0]["slot"], slot.name), "display");
        for (std::size_t i = 0; i < displays.size(); ++i) {
            if (!displays[i].contains("weights")) continue;
            const std::vector<Vec2> expected = skinned(displays[i], source["bone"], worlds);
            std::vector<Vec2> points(expected.size());
            skin(slot.attachments.at(i).mesh, pose, {}, points);
            for (std::size_t k = 0; k < points.size(); ++k, ++compared)
                EXPECT_THAT(points[k], test::near(expected[k], 1e-6)) << slot.name;
        }
    }
    return compared;
}

TEST_F(DragonBonesCorpus, BonesAndVerticesAreWhereThePlainEvaluatorPutsThem) {
    std::size_t vertices = 0;
    for (const auto& [rig, source, expected] : samples) {
        Pose pose{rig.skeleton};
        for (const BoneClip& clip : rig.clips) {
            const Json& animation = named(source["animation"], clip.timing.name);
            for (const double phase : {0.0, 0.137, 0.5, 0.731, 0.983, 1.0}) {
                SCOPED_TRACE(rig.skeleton.name + " " + clip.timing.name + " " +
                             std::to_string(phase));
                clip.sample(phase, pose);
                place_bones(rig.skeleton, pose);
                vertices += expect_pose(
                    rig.skeleton, pose, source,
                    worlds_at(source, animation, phase * animation.value("duration", 0.0)));
                ASSERT_FALSE(HasFailure());
            }
        }
    }
    EXPECT_GT(vertices, 1000U);
}

// The editor saves limbs as it solved them, so a wrong bend would throw a knee far across.
TEST_F(DragonBonesCorpus, ConstraintsBendLimbsTheWayTheyWereSaved) {
    int limbs = 0;
    for (const Sample& sample : samples) {
        const Skeleton& skeleton = sample.rig.skeleton;
        const Pose saved{skeleton};
        Pose solved = saved;
        apply_constraints(skeleton, solved);
        for (const IkConstraint& limb : skeleton.constraints) {
            EXPECT_THAT(
                solved.placed[limb.bone].origin,
                test::near(saved.placed[limb.bone].origin, skeleton.bones[limb.bone].length / 10))
                << skeleton.bones[limb.bone].name;
            ++limbs;
        }
    }
    EXPECT_GT(limbs, 0);
}

}  // namespace
}  // namespace hangtime::dragonbones_corpus
