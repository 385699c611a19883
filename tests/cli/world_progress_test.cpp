// What `check` and `diff` say of a world beyond its route, and the cache of its rooms.
#include <chrono>
#include <filesystem>
#include <fstream>

#include "cli/check_tool.hpp"
#include "cli/worlds.hpp"

namespace hangtime::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class WorldProgressTool : public CheckingTool {
protected:
    WorldProgressTool() { folder.write("keep.ldtk", ldtk_project(keep)); }

    /// Play can then take the drop without it.
    void put_key_behind_the_start() {
        keep[0].rows[1] = "#kP.";
        folder.write("keep.ldtk", ldtk_project(keep));
    }

    /// Checks the keep for soft locks, and returns all that was printed.
    std::string check(std::vector<std::string> more = {}) {
        more.insert(more.begin(), {"check", "keep.ldtk", "--soft-locks", "--no-rating", "--json"});
        const int status = run(more);
        return std::to_string(status) + out + err;
    }

    /// In order of name.
    std::vector<fs::path> maps_in(const std::string& cache) const {
        std::vector<fs::path> files;
        if (!fs::exists(folder / cache)) return files;
        for (const auto& entry : fs::recursive_directory_iterator{folder / cache}) {
            if (entry.path().extension() == ".map") files.push_back(entry.path());
        }
        std::sort(files.begin(), files.end());
        return files;
    }

    /// The key is on the way to a drop that is too deep to climb, and its door is below that.
    // clang-format off
    std::vector<RoomSketch> keep{
        {"<Top>", 0, 0, {"####",
                         "#P.k",
                         "####"}},
        {"Drop",  4, 0, {"####",
                         "..##",
                         "#.##",
                         "#.##",
                         "#.##",
                         "#.##",
                         "#.D.",
                         "####"}},
        {"Vault", 8, 5, {"####",
                         "..G#",
                         "####"}},
        {"Attic", 0, -9, {"#*#",
                          "###"}}};
    // clang-format on
};

TEST_F(WorldProgressTool, AnEditMakesASoftLockWhichHasItsRoomAndAWitnessThatPlaysToIt) {
    ASSERT_THAT(check({"--cache", "kept"}), testing::StartsWith("0{"));
    EXPECT_EQ(level()["soft_locks"], json::array());
    EXPECT_FALSE(maps_in("kept").empty());
    EXPECT_FALSE(fs::exists(folder / ".cache"));

    put_key_behind_the_start();
    ASSERT_THAT(check({"--cache", "kept", "--witness", "."}), testing::StartsWith("1{"));
    ASSERT_EQ(level()["soft_locks"].size(), 1U) << out << err;
    const json lock = level()["soft_locks"][0];
    EXPECT_EQ(lock["room"], "Drop");
    EXPECT_NEAR(lock["position"][1], 1, 1e-3);
    auto end = end_of("keep.ldtk", lock["witness"]);
    EXPECT_EQ(end["room"], "Drop");
    EXPECT_NEAR(std::stod(end["x"]), lock["position"][0], 1e-9);
    EXPECT_NEAR(std::stod(end["y"]), lock["position"][1], 1e-9);
}

TEST_F(WorldProgressTool, CratesThatUseUpTheirShareOfTheBudgetAreNamedAsTheCause) {
    const std::string wall(24, '#');
    folder.write(
        "yard.ldtk",
        ldtk_project({{"Gate", 0, 0, {"########", ".....###", "..P..DG#", "########"}},
                      {"Yard",
                       -24,
                       0,
                       {wall, "#.......................", "#....X.....X.....X......", wall}}}));
    EXPECT_EQ(run({"check", "yard.ldtk", "--max-states", "4000"}), 3);
    EXPECT_THAT(
        out,
        AllOf(HasSubstr("the crates in Yard used up their share of the budget, 400 of 4000 states"),
              HasSubstr("raise --max-states")));
}

TEST_F(WorldProgressTool, TheReportShowsTheOrderTheGatesAndSoftLocksAndFailsForNone) {
    put_key_behind_the_start();
    ASSERT_EQ(run({"check", "keep.ldtk", "--json", "--report", "page.html"}), 0) << out << err;
    EXPECT_EQ(level()["order"], R"([{"gains": [], "rooms": ["<Top>", "Drop"], "goal": false},
                                    {"gains": ["red"], "rooms": ["Vault"], "goal": true}])"_json);
    std::map<std::string, json> needs;
    for (const json& gate : level()["gates"].get<std::vector<json>>())
        needs[gate["room"].get<std::string>() + '>' + gate["name"].get<std::string>()] =
            gate["needs"];
    EXPECT_EQ(needs["Drop>Vault"], json({"red"}));
    EXPECT_EQ(needs["<Top>>Drop"], json::array());

    const std::string page = folder.read("page.html");
    for (const char* wanted :
         {">opens at step 2<", ">to Vault: needs red<", "the way from Drop to Vault",
          ">soft lock 1<", ">out of reach<", ">never<", ">&lt;Top&gt;<"})
        EXPECT_THAT(page, HasSubstr(wanted));
    EXPECT_THAT(page, AllOf(Not(HasSubstr("<Top>")), Not(HasSubstr("<script"))));
}

TEST_F(WorldProgressTool, DiffSaysWhichGateATuningOpenedOrClosed) {
    // The loft is 2 tiles up, and the goal is on the floor.
    write_tiled_world(folder, "loft.world",
                      {{"hall", 0, 0, {"#####", "#....", "#...#", "#GP.#", "#####"}},
                       {"loft", 5, 0, {"###", "..#", "###"}}});
    folder.write("high.toml", "");
    folder.write("low.toml", "jump.height = 1\n");
    ASSERT_EQ(
        run({"diff", "high.toml", "low.toml", "loft.world", "--json", "--report", "page.html"}), 0)
        << out << err;
    ASSERT_EQ(level()["gates"].size(), 1U) << out;
    json gate = level()["gates"][0];
    gate.erase("position");
    EXPECT_EQ(gate, R"({"room": "hall", "kind": "room", "name": "loft", "change": "closed",
                        "old": [], "new": null})"_json);
    EXPECT_THAT(folder.read("page.html"),
                AllOf(HasSubstr("the way from hall to loft closed"), HasSubstr(">closed<")));
    ASSERT_EQ(run({"diff", "low.toml", "high.toml", "loft.world"}), 0);
    EXPECT_THAT(out, HasSubstr("the way from hall to loft opened"));
}

TEST_F(WorldProgressTool, NoStateOfTheCacheChangesTheOutput) {
    const std::string plain = check({"--no-cache", "--jobs", "1"});
    EXPECT_THAT(plain, testing::StartsWith("0{"));
    EXPECT_FALSE(fs::exists(folder / ".cache"));

    // Two runs fill the user's folder at once.
    Process other{folder,
                  {HANGTIME_TOOL, "check", "keep.ldtk", "--soft-locks", "--no-rating", "--json"}};
    EXPECT_EQ(check({"--jobs", "3"}), plain);
    const int status = other.finish();
    EXPECT_EQ(std::to_string(status) + other.out() + other.err(), plain);
    const std::vector<fs::path> maps = maps_in(".cache/hangtime");
    ASSERT_GE(maps.size(), 4U);

    // A map that is used is not written again, which would part it from a hard link.
    fs::create_hard_link(maps[0], folder / "link");
    EXPECT_EQ(check(), plain);
    EXPECT_EQ(fs::hard_link_count(maps[0]), 2U);
    EXPECT_EQ(maps_in(".cache/hangtime"), maps);

    const std::uintmax_t whole = fs::file_size(maps[0]);
    fs::copy_file(maps[0], maps[1], fs::copy_options::overwrite_existing);
    fs::resize_file(maps[0], whole / 2);
    std::fstream{maps[2]}.seekp(static_cast<std::streamoff>(fs::file_size(maps[2]) / 2)) << "oops";
    fs::remove(maps[3]);
    fs::create_directory(maps[3]);
    EXPECT_EQ(check(), plain);
    EXPECT_EQ(fs::file_size(maps[0]), whole) << "it is made again";

    EXPECT_EQ(check({"--cache", "keep.ldtk/not-a-folder"}), plain);
}

TEST_F(WorldProgressTool, TheCacheDropsItsOldestMapsAndNoOtherFile) {
    fs::create_directories(folder / "kept/room-maps-1/00");
    // These have holes, and so take no room on the disk. Two of them pass the limit of 256 MiB.
    const auto add = [&](const std::string& name, int hours_old) {
        fs::path file = folder.write("kept/room-maps-1/00/" + name, "");
        fs::resize_file(file, 150 << 20);
        fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours{hours_old});
        return file;
    };
    const fs::path older = add(std::string(32, '0') + ".map", 2);
    const fs::path newer = add(std::string(31, '0') + "1.map", 1);
    const fs::path foreign = add("my-own.map", 3);
    check({"--cache", "kept"});
    EXPECT_FALSE(fs::exists(older));
    EXPECT_TRUE(fs::exists(newer));
    EXPECT_TRUE(fs::exists(foreign));
    EXPECT_GT(maps_in("kept").size(), 2U);
}

}  // namespace
}  // namespace hangtime::test
