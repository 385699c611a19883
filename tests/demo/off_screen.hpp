#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>

#include <gmock/gmock.h>
#include <stb_image.h>

#include "support/process.hpp"

namespace hangtime::test {

/// The part of a screenshot that is left of the panels.
struct Screenshot {
    int width = 0;
    int height = 0;
    std::vector<std::vector<std::uint32_t>> rows;  ///< Of 0xRRGGBB.

    explicit Screenshot(const std::filesystem::path& file) {
        const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> image{
            stbi_load(file.c_str(), &width, &height, nullptr, 3), stbi_image_free};
        for (std::ptrdiff_t y = 0; y < height; ++y) {
            auto& row = rows.emplace_back();
            for (int x = 0; x < width - 368; ++x) {
                const stbi_uc* rgb = image.get() + 3 * (y * width + x);
                row.push_back(static_cast<std::uint32_t>(rgb[0] << 16 | rgb[1] << 8 | rgb[2]));
            }
        }
    }

    int count(std::uint32_t color, std::size_t top_rows = SIZE_MAX) const {
        std::ptrdiff_t sum = 0;
        for (std::size_t y = 0; y < std::min(top_rows, rows.size()); ++y)
            sum += std::count(rows[y].begin(), rows[y].end(), color);
        return static_cast<int>(sum);
    }
};

/// Runs the real program with no display, from a folder far from its assets.
struct DemoOffScreen : testing::Test {
    Scratch scratch;
    std::vector<std::string> environment;  ///< More NAME=VALUE settings for the program.
    std::string out;
    std::string err;

    int run(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), HANGTIME_DEMO);
        arguments.insert(arguments.begin(), environment.begin(), environment.end());
        arguments.insert(arguments.begin(),
                         {"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "XDG_RUNTIME_DIR",
                          "-u", "SDL_VIDEODRIVER", "XDG_DATA_HOME=" + (scratch / "data").string()});
        Process demo{scratch, arguments};
        const int status = demo.finish();
        out = demo.out();
        err = demo.err();
        return status;
    }

    /// Plays a script on a flat floor with the default tuning. The dummy is 4 tiles to the right.
    void play(const std::string& script, int frames, std::vector<std::string> arguments = {},
              const std::string& level =
                  ".P...d..............\n####################\n\n[legend]\nd = dummy\n") {
        arguments.insert(arguments.end(),
                         {scratch.write("level.txt", level), "--preset", "default", "--input",
                          scratch.write("run.input", script), "--frames", std::to_string(frames),
                          "--size", "800x480", "--log"});
        ASSERT_EQ(run(arguments), 0) << err;
    }

    int hero_pixels(const std::string& name, int expected_width, int expected_height) const {
        const Screenshot shot{scratch / name};
        EXPECT_EQ(shot.width, expected_width);
        EXPECT_EQ(shot.height, expected_height);
        return shot.count(0xf9783a);
    }
};

}  // namespace hangtime::test
