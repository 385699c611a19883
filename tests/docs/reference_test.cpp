#include "docs/reference.hpp"

#include <regex>

#include <gtest/gtest.h>

#include "docs/pages.hpp"

namespace hangtime::test {
namespace {

TEST(Docs, TheParameterReferenceIsWhatTheTablesSay) {
    EXPECT_EQ(contents(checkout / "docs/parameters.md"), parameter_reference())
        << "Run ./dev reference";
}

TEST(Docs, EveryPublicParameterTableIsInTheReference) {
    const std::filesystem::path headers = checkout / "include/hangtime";
    const std::string reference = parameter_reference();
    const std::string members = contents(headers / "character/tuning.hpp") +
                                contents(headers / "juice/impact.hpp") +
                                contents(headers / "character/prop_params.hpp");
    const std::string declaration = "\nHANGTIME_API void describe(ParamTable& table, ";
    int tables = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator{headers}) {
        const std::string text = entry.is_regular_file() ? contents(entry.path()) : "";
        for (auto at = text.find(declaration); at != std::string::npos;
             at = text.find(declaration, at), ++tables) {
            at += declaration.size();
            const std::string type = text.substr(at, text.find('&', at) - at);
            EXPECT_TRUE(reference.find("## `" + type + '`') != std::string::npos ||
                        std::regex_search(members, std::regex{"\n    (\\w+::)?" + type + ' '}))
                << type << " is no part of Tuning, so it needs a section in reference.cpp";
        }
    }
    EXPECT_GT(tables, 0);
}

}  // namespace
}  // namespace hangtime::test
