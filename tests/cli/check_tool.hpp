#pragma once

#include <map>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "cli/tool.hpp"

namespace hangtime::test {

/// Reads what `check` and `diff` have written.
class CheckingTool : public Tool {
protected:
    /// From the last run's JSON.
    nlohmann::json level(std::size_t index = 0) const {
        return nlohmann::json::parse(out)["levels"][index];
    }

    /// What an XPath finds in out.xml.
    std::string junit(const char* path) const {
        pugi::xml_document xml;
        EXPECT_TRUE(xml.load_string(folder.read("out.xml").c_str()));
        return pugi::xpath_query{path}.evaluate_string(xml);
    }

    /// The last row of a witness's trace.
    std::map<std::string, std::string> end_of(const std::string& file,
                                              const nlohmann::json& witness) {
        EXPECT_EQ(run({"sim", file, "--input", witness}), 0) << err;
        return trace().back();
    }
};

}  // namespace hangtime::test
