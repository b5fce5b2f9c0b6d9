#pragma once

#include <spawn.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <functional>
#include <map>
#include <thread>

#include "cli/program.hpp"

namespace chemlanes::test {

/// Runs the program in the background or on several ranks, on a field with a flame and every kind of cell.
class LongRun : public Program {
 protected:
  static constexpr hsize_t rows = 24, columns = 50, cells = rows * columns;
  inline static const std::string advance = "run hydrogen.yaml in.h5 -o out.h5 --verify 20 --threads 1 ";
  /// Its first chunk takes longer than any test.
  inline static const std::string endless =
      advance + "--lanes serial --rtol 1e-14 --atol 1e-100 --max-steps 1e9 ";

  LongRun() { write_field(); }
  ~LongRun() override {
    if (child_ == 0) return;
    kill(child_, SIGTERM);
    finish();
  }

  void write_field() {
    Numbers temperature, dt, mask, zone;
    for (hsize_t cell = 0; cell < cells; ++cell) {
      const bool burns = cell / columns % 3 == 1;
      temperature.push_back(cell % 59 == 58 ? -1 : (burns ? 1200 : 500) + 0.1 * static_cast<double>(cell));
      dt.push_back(cell % 2 == 0 ? 1e-4 : 5e-5);
      mask.push_back(cell % 17 == 0 ? 0 : 1);
      zone.push_back(burns ? 7 : -2);
    }
    const Extents shape{rows, columns};
    fresh_cells(shape).put("temperature", shape, temperature).put("dt", shape, dt).put("mask", shape, mask);
    open("in.h5").put("zone", shape, zone, H5T_NATIVE_INT);
  }

  /// The bytes of every dataset of numbers.
  std::map<std::string, std::string> contents_of(const std::string& name = "out.h5") {
    const Hdf5File file = open(name);
    std::map<std::string, std::string> contents;
    for (const std::string& path : file.datasets()) {
      if (path.find("species") != std::string::npos) continue;
      const Numbers values = file.numbers(path);
      contents[path].assign(reinterpret_cast<const char*>(values.data()), sizeof(double) * values.size());
    }
    return contents;
  }

  /// Those of one undisturbed run in one chunk. It leaves "earlier" in out.h5.
  std::map<std::string, std::string> expected_contents(const std::string& arguments = advance) {
    EXPECT_EQ(run(arguments).code, 1);
    auto contents = contents_of();
    folder.write("out.h5", "earlier");
    return contents;
  }

  void expect_contents(const std::map<std::string, std::string>& expected,
                       const std::string& name = "out.h5") {
    auto contents = contents_of(name);
    EXPECT_EQ(contents.size(), expected.size());
    for (const auto& [path, bytes] : expected) EXPECT_TRUE(contents[path] == bytes) << path << " differs";
    EXPECT_FALSE(exists(name + ".resume"));
  }

  void start(const std::string& arguments, int ranks = 1) {
    const std::string launcher = ranks > 1 ? CHEMLANES_LAUNCHER " " + std::to_string(ranks) : "";
    const std::string note_process =
        " sh -c 'echo $$ >\"$0${OMPI_COMM_WORLD_RANK:-${PMI_RANK:-0}}\"; exec \"$@\"' '" +
        streams.path("rank") + "' ";
    std::string line = "cd '" + folder.path() + "' && exec " + launcher + note_process +
                       "'" CHEMLANES_PROGRAM "' " + arguments + " </dev/null >'" + streams.path("job-out") +
                       "' 2>'" + streams.path("job-err") + "'";
    char shell[] = "sh", option[] = "-c";
    char* const words[] = {shell, option, line.data(), nullptr};
    ASSERT_EQ(posix_spawnp(&child_, shell, nullptr, nullptr, words, environ), 0);
  }

  /// The code is -1 if a signal ended it.
  Outcome finish() {
    int status = 0;
    waitpid(std::exchange(child_, 0), &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, bytes_of(streams.path("job-out")),
            bytes_of(streams.path("job-err"))};
  }

  Outcome run_on(int ranks, const std::string& arguments) {
    start(arguments, ranks);
    return finish();
  }

  /// Returns too if the program has ended.
  void wait_until(const std::function<bool()>& condition) const {
    siginfo_t ended{};
    while (!condition() && waitid(P_PID, child_, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           ended.si_pid == 0) {
      sleep_for(5e-4);
    }
  }

  void wait_for(const std::string& name) const {
    wait_until([&] { return exists(name); });
  }

  /// Leaves a run paused, with some of its cells saved. A first pause makes a checkpoint fall due long before
  /// the run is done, however fast the machine is.
  void start_and_pause(const std::string& arguments, int ranks = 1, const std::string& output = "out.h5") {
    start(arguments + " --memory 1kB --progress", ranks);
    const auto shows_second_line = [this] {
      return bytes_of(streams.path("job-err")).find("cells\n[") != std::string::npos;
    };
    wait_until(shows_second_line);
    signal_rank(0, SIGSTOP);
    sleep_for(0.3);
    signal_rank(0, SIGCONT);
    wait_for(output + ".resume/checkpoint");
    signal_rank(0, SIGSTOP);
  }

  [[nodiscard]] pid_t process_of(int rank) const {
    return std::stoi(bytes_of(streams.path("rank" + std::to_string(rank))));
  }
  void signal_rank(int rank, int signal) const { kill(process_of(rank), signal); }
  void signal_launcher(int signal) const { kill(child_, signal); }

  [[nodiscard]] bool exists(const std::string& name) const {
    return std::filesystem::exists(folder.path(name));
  }
  static void sleep_for(double seconds) {
    std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
  }

 private:
  pid_t child_ = 0;
};

}  // namespace chemlanes::test
