#include "support/process.hpp"

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <sstream>
#include <thread>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace hangtime::test {

Scratch::Scratch() {
    std::string pattern = std::filesystem::temp_directory_path() / "hangtime-test-XXXXXX";
    if (!mkdtemp(pattern.data())) throw std::runtime_error{"cannot make " + pattern};
    path_ = pattern;
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::string Scratch::write(const std::string& name, const std::string& text) const {
    std::ofstream{path_ / name, std::ios::binary} << text;
    return path_ / name;
}

std::string Scratch::read(const std::string& name) const {
    std::ifstream file{path_ / name, std::ios::binary};
    return {std::istreambuf_iterator<char>{file}, {}};
}

Process::Process(const Scratch& scratch, std::vector<std::string> command) : scratch_{scratch} {
    static int count = 0;
    name_ = "process" + std::to_string(++count);
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& word : command) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    id_ = fork();
    if (id_ < 0) throw std::runtime_error{"cannot start " + command[0]};
    if (id_ > 0) return;
    std::filesystem::current_path(scratch / ".");
    setenv("XDG_CACHE_HOME", (scratch / ".cache").c_str(), 1);
    dup2(creat((name_ + ".out").c_str(), 0600), STDOUT_FILENO);
    dup2(creat((name_ + ".err").c_str(), 0600), STDERR_FILENO);
    execvp(arguments[0], arguments.data());
    perror(arguments[0]);
    _exit(127);
}

Process::~Process() {
    signal(SIGTERM);
    if (finish() >= 0) return;
    signal(SIGKILL);
    finish();
}

std::optional<int> Process::status() {
    if (int raw = 0; !status_ && waitpid(id_, &raw, WNOHANG) == id_) {
        status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
    }
    return status_;
}

int Process::finish() {
    eventually([&] { return status().has_value(); });
    return status_.value_or(-1);
}

void Process::signal(int number) {
    if (!status()) kill(id_, number);
}

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes{1};
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds{10});
    }
    return true;
}

std::vector<double> last_logged(const std::string& log, const std::string& word) {
    std::vector<double> numbers;
    std::istringstream lines{log};
    for (std::string line; std::getline(lines, line) && !lines.eof();) {
        if (!line.starts_with(word + ' ')) continue;
        std::istringstream rest{line.substr(word.size())};
        numbers.assign(std::istream_iterator<double>{rest}, {});
    }
    return numbers;
}

}  // namespace hangtime::test
