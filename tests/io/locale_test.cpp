#include <array>
#include <cstdio>
#include <cstdlib>
#include <locale>
#include <sstream>

#include <hangtime/analysis/level_svg.hpp>
#include <hangtime/analysis/move_sheet.hpp>
#include <hangtime/config/param_file.hpp>
#include <hangtime/io/level_file.hpp>
#include <hangtime/io/script_file.hpp>

#include "io/map/mapping.hpp"
#include "support/printers.hpp"
#include "support/process.hpp"

namespace hangtime::test {
namespace {

/// Puts German numbers in force for C and C++, as a game that follows its player's settings does.
class GermanLocale {
public:
    GermanLocale() {
#ifdef __GLIBC__  // Few Linux machines have it built.
        Process build{folder_, {"localedef", "-i", "de_DE", "-f", "ISO-8859-1", "./de_DE"}};
        EXPECT_EQ(build.finish(), 0) << "this needs the package 'locales'\n" << build.err();
        setenv("LOCPATH", folder_.path().c_str(), 1);
#endif
        std::locale::global(std::locale{"de_DE"});
    }
    GermanLocale(const GermanLocale&) = delete;
    GermanLocale& operator=(const GermanLocale&) = delete;
    ~GermanLocale() {
        std::locale::global(std::locale::classic());
        unsetenv("LOCPATH");
    }

private:
    Scratch folder_;
};

void expect_editors_files_read(const std::filesystem::path& folder) {
    for (const char* file : {"cave.tmx", "cave.tmj", "cave.ldtk"}) {
        SCOPED_TRACE(file);
        const Result<Level> level = load_level(folder / file);
        ASSERT_TRUE(level) << to_string(level.error());
        EXPECT_EQ(level->spawn, (Vec2{1.75, 1}));
        EXPECT_EQ(level->springs.at(0).height, 4.5);
        EXPECT_EQ(level->objects.at(0).shape.bounds().min, (Vec2{2.5, 2.5}));
        EXPECT_EQ(level->objects.at(0).properties.at(0).value, "2.5");
    }
}

void expect_typed_files_read() {
    Warnings warnings;
    EXPECT_EQ(parse_level_mapping("spawn = [2.5, 1.25]", "", warnings)->spawn, (Vec2{2.5, 1.25}));
    const auto inputs = to_inputs(parse_script("0.5s x=0.25", 60).value());
    EXPECT_EQ(inputs.size(), 30U);
    Tuning tuning;
    ASSERT_TRUE(parse_params(params_of(tuning), "[jump]\nheight = 3.25\n"));
    EXPECT_EQ(tuning.jump.height, 3.25);
    EXPECT_THAT(format_params(params_of(tuning)), testing::HasSubstr("height = 3.25"));
}

// One test, because the locale takes a second to build.
TEST(DecimalComma, ChangesNothingThatIsReadOrWritten) {
    const std::filesystem::path folder = HANGTIME_SOURCE_DIR "/tests/cli/levels";
    const auto written = [&] {
        const MoveSheet sheet = measure(Rules::from({}, 1000).value());
        return to_svg(load_level(folder / "cave.tmx").value()) + to_string(sheet);
    };
    const std::string with_points = written();

    const GermanLocale german;
    std::array<char, 8> printed{};
    std::snprintf(printed.data(), printed.size(), "%.1f", 2.5);
    ASSERT_STREQ(printed.data(), "2,5");
    std::ostringstream stream;
    stream << 1234.5;
    ASSERT_EQ(stream.str(), "1.234,5");

    expect_editors_files_read(folder);
    expect_typed_files_read();
    EXPECT_EQ(written(), with_points);
}

}  // namespace
}  // namespace hangtime::test
