#include <map>
#include <sstream>

#include <pugixml.hpp>

#include <hangtime/base/text.hpp>

#include "check.hpp"
#include "outputs.hpp"

namespace hangtime::cli {
namespace {

/// Without what XML cannot hold even when escaped: controls, broken bytes, U+FFFE and U+FFFF.
std::string xml_characters(std::string_view bytes) {
    std::string text = printable(bytes);
    for (const std::string_view banned : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
        for (auto at = text.find(banned); at != std::string::npos; at = text.find(banned, at))
            text.replace(at, banned.size(), "\xEF\xBF\xBD");
    }
    return text;
}

}  // namespace

std::string junit_file(const std::string& command, const std::vector<JunitCase>& cases) {
    pugi::xml_document document;
    pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
    std::map<std::string, std::size_t> faults;
    for (const auto& [level, outcome, type, reason] : cases) {
        pugi::xml_node test = suite.append_child("testcase");
        test.append_attribute("classname") = ("hangtime." + command).c_str();
        test.append_attribute("name") = xml_characters(level.title()).c_str();
        if (outcome == Exit::fine) continue;
        const char* kind = outcome == Exit::check_failed ? "failure" : "error";
        const std::string why = xml_characters(reason);
        pugi::xml_node fault = test.append_child(kind);
        fault.append_attribute("type") = std::string{type}.c_str();
        fault.append_attribute("message") = why.c_str();
        fault.text() = why.c_str();
        ++faults[kind];
    }
    suite.append_attribute("name") = ("hangtime " + command).c_str();
    suite.append_attribute("tests") = cases.size();
    suite.append_attribute("failures") = faults["failure"];
    suite.append_attribute("errors") = faults["error"];
    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

std::string check_junit(const CheckRun& run) {
    std::vector<JunitCase> cases;
    for (const CheckedLevel& level : run.levels) {
        const RouteVerdict verdict = level.check.search.verdict;
        const Exit fault = verdict == RouteVerdict::no_route ? Exit::check_failed : Exit::undecided;
        cases.push_back({level, verdict == RouteVerdict::beatable ? Exit::fine : fault,
                         outcome_name(level), explain_outcome(level, run.options.search)});
    }
    return junit_file("check", cases);
}

}  // namespace hangtime::cli
