#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

namespace hangtime::test {

/// A fresh folder that is removed with all in it.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::string& name) const { return path_ / name; }
    /// Returns the file's full path.
    std::string write(const std::string& name, const std::string& text) const;
    /// Empty if there is no such file.
    std::string read(const std::string& name) const;

private:
    std::filesystem::path path_;
};

/// A program running in the background with `scratch` as its working folder, and `.cache` in that
/// as the user's cache folder. It is stopped when this goes.
class Process {
public:
    Process(const Scratch& scratch, std::vector<std::string> command);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// The exit status; nothing while it runs, and 128 plus the signal if one ended it.
    std::optional<int> status();
    /// Waits for the exit status; -1 if it takes too long.
    int finish();
    void signal(int number);

    std::string out() const { return scratch_.read(name_ + ".out"); }
    std::string err() const { return scratch_.read(name_ + ".err"); }

private:
    const Scratch& scratch_;
    std::string name_;
    pid_t id_ = 0;
    std::optional<int> status_;
};

/// Waits until the condition holds. False if it does not within a minute.
bool eventually(const std::function<bool()>& condition);

/// The numbers on the last whole line that begins with `word`; none if there is no such line.
std::vector<double> last_logged(const std::string& log, const std::string& word);

}  // namespace hangtime::test
