#pragma once

#include <map>
#include <sstream>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "support/process.hpp"

namespace hangtime::test {

/// Runs the real `hangtime` program in a folder of its own.
class Tool : public testing::Test {
protected:
    /// Returns the exit status, and keeps what was printed.
    int run(std::vector<std::string> arguments) {
        return run_program(HANGTIME_TOOL, std::move(arguments));
    }
    int run_program(const std::string& program, std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), program);
        Process process{folder, arguments};
        const int status = process.finish();
        out = process.out();
        err = process.err();
        return status;
    }

    /// The output as a trace: each row's cells by column name.
    std::vector<std::map<std::string, std::string>> trace() const {
        std::vector<std::map<std::string, std::string>> rows;
        std::istringstream lines{out};
        std::string header;
        std::getline(lines, header);
        for (std::string line; std::getline(lines, line);) {
            std::istringstream names{header};
            std::istringstream cells{line};
            auto& row = rows.emplace_back();
            for (std::string name; std::getline(names, name, ',');)
                std::getline(cells, row[name], ',');
        }
        return rows;
    }

    Scratch folder;
    std::string out;
    std::string err;
};

}  // namespace hangtime::test
