// The JUnit files of `check` and `diff`.
#include <fmt/format.h>

#include <hangtime/analysis/level_svg.hpp>

#include "level_checks.hpp"

namespace hangtime::cli {
namespace {

struct JunitCase {
    std::string name;
    Exit outcome = Exit::fine;  ///< A failure if `check_failed`; an error if neither that nor fine.
    std::string_view type{};
    std::vector<std::string> lines{};  ///< Why it is not fine. The first is its message.
};

std::string junit_file(std::string_view command, const std::vector<JunitCase>& cases) {
    std::string tests;
    int failures = 0;
    int errors = 0;
    for (const auto& [name, outcome, type, lines] : cases) {
        tests += fmt::format(R"(    <testcase classname="hangtime.{}" name="{}")", command,
                             detail::escape_xml(name, detail::XmlContext::attribute));
        if (outcome == Exit::fine) {
            tests += " />\n";
            continue;
        }
        const bool failed = outcome == Exit::check_failed;
        ++(failed ? failures : errors);
        std::string text;
        for (const std::string& line : lines)
            text += (text.empty() ? "" : "\n") + detail::escape_xml(line, detail::XmlContext::text);
        tests +=
            fmt::format(">\n      <{0} type=\"{1}\" message=\"{2}\">{3}</{0}>\n    </testcase>\n",
                        failed ? "failure" : "error", type,
                        detail::escape_xml(lines[0], detail::XmlContext::attribute), text);
    }
    return fmt::format(R"(<?xml version="1.0"?>
<testsuites>
  <testsuite name="hangtime {}" tests="{}" failures="{}" errors="{}"{}
</testsuites>
)",
                       command, cases.size(), failures, errors,
                       cases.empty() ? " />" : ">\n" + tests + "  </testsuite>");
}

}  // namespace

std::string check_junit(const CheckRun& run) {
    const SearchSetup& setup = run.options.search;
    std::vector<JunitCase> cases;
    for (const CheckedLevel& level : run.levels) {
        cases.push_back({level.title(),
                         route_outcome(level),
                         outcome_name(level),
                         {explain_outcome(level, setup)}});
        for (const Answer& answer : answers_of(level, setup)) {
            if (!answer.required) continue;
            cases.push_back({level.title() + ": " + answer.question, answer.outcome, answer.type,
                             answer.lines});
        }
    }
    for (const JudgedRequirement& each : run.requirements) {
        cases.push_back({each.title(),
                         each.outcome(),
                         verdict_name(each.status.verdict),
                         {each.status.detail}});
    }
    return junit_file("check", cases);
}

std::string diff_junit(const DiffRun& run) {
    std::vector<JunitCase> cases;
    for (const ComparedLevel& level : run.levels) {
        std::vector<std::string> lines = level.gate_lines(run.options.search);
        lines.insert(lines.begin(), level.explain(run.options.search));
        cases.push_back({level.after.title(), level.outcome(), level.outcome_name(), lines});
    }
    return junit_file("diff", cases);
}

}  // namespace hangtime::cli
