#include <map>
#include <sstream>

#include <pugixml.hpp>

#include <hangtime/base/printable.hpp>

#include "check.hpp"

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

std::string check_junit(const CheckRun& run) {
    pugi::xml_document document;
    pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
    std::map<std::string, std::size_t> faults;
    for (const CheckedLevel& level : run.levels) {
        pugi::xml_node test = suite.append_child("testcase");
        test.append_attribute("classname") = "hangtime.check";
        test.append_attribute("name") = xml_characters(level.title()).c_str();
        test.append_attribute("file") = xml_characters(level.file).c_str();
        const RouteVerdict verdict = level.check.search.verdict;
        if (verdict == RouteVerdict::beatable) continue;
        const char* kind = verdict == RouteVerdict::no_route ? "failure" : "error";
        const std::string why = xml_characters(explain_outcome(level, run.options.search));
        pugi::xml_node fault = test.append_child(kind);
        fault.append_attribute("type") = std::string{outcome_name(level)}.c_str();
        fault.append_attribute("message") = why.c_str();
        fault.text() = why.c_str();
        ++faults[kind];
    }
    suite.append_attribute("name") = "hangtime check";
    suite.append_attribute("tests") = run.levels.size();
    suite.append_attribute("failures") = faults["failure"];
    suite.append_attribute("errors") = faults["error"];
    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

}  // namespace hangtime::cli
