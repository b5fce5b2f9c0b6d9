#include <sys/resource.h>

#include <random>

#include "cli/long_run.hpp"

namespace chemlanes::test {
namespace {

using testing::AllOf, testing::ElementsAre, testing::HasSubstr;

TEST_F(LongRun, GivesTheSameBitsInChunksOfAnySize) {
  for (const std::string& command : {advance, std::string("rates hydrogen.yaml in.h5 -o out.h5 ")}) {
    const auto expected = expected_contents(command);
    for (const std::string options : {"--memory 1kB", "--memory 37KiB --threads 3"}) {
      EXPECT_EQ(run(command + options).code, 1);
      expect_contents(expected);
    }
  }
  expect_refusal(advance + "--memory 500", "give it a unit");
  expect_refusal(advance + "--memory 1s", "not a unit of memory");
}

TEST_F(LongRun, StopsInTheMiddleOfAChunk) {
  folder.write("out.h5", "earlier");
  for (const int signal : {SIGINT, SIGTERM}) {
    std::filesystem::remove_all(folder.path("out.h5.resume"));
    start(endless);
    wait_for("out.h5.resume/checkpoint");
    signal_rank(0, signal);
    const Outcome outcome = finish();
    EXPECT_EQ(outcome.code, 128 + signal);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("stopped by SIG"), HasSubstr("add --resume")));
    EXPECT_EQ(bytes_of(folder.path("out.h5")), "earlier");
  }
}

TEST_F(LongRun, LosesNothingToKillsAtRandomMomentsEvenInPlace) {
  const auto expected = expected_contents();
  const std::string input = bytes_of(folder.path("in.h5")), in_place = advance + "-o in.h5 ";
  start_and_pause(in_place, 1, "in.h5");
  signal_rank(0, SIGKILL);
  finish();
  std::mt19937 random(7);
  // The moments grow later, until a run has replaced the field.
  for (double latest = 0.01; bytes_of(folder.path("in.h5")) == input; latest *= 1.3) {
    ASSERT_LT(latest, 100);
    start(in_place + "--resume --memory " + std::to_string(1 + random() % 50) + "kB");
    sleep_for(std::uniform_real_distribution<>(0, latest)(random));
    signal_launcher(SIGKILL);
    finish();
  }
  EXPECT_GT(open("in.h5").number_attribute("resumed_cells"), 0);
  EXPECT_THAT(run(in_place + "--resume --dt 1").err, HasSubstr("is a finished result already"));
  expect_contents(expected, "in.h5");
}

TEST_F(LongRun, DropsNothingSilentlyInPlace) {
  expect_refusal("rates hydrogen.yaml in.h5 -o ./in.h5", "whose state the rates would replace");
  EXPECT_THAT(run(advance + "-o in.h5").err, HasSubstr("will not have /dt, /mask, /zone\n"));
  expect_refusal(advance + "-o in.h5 --group diagnostics/failures", "would replace the whole file");
}

TEST_F(LongRun, LeavesNoPartialFileWhenAnotherCommandIsStopped) {
  const auto before = names_in(folder.path());
  start(
      "ignition gri30 -o out.csv --history history.csv --fuel CH4 -T 900:1500:400 --sensitivity --threads 1");
  wait_until([&] {
    const std::string first = *names_in(folder.path()).begin();
    return first.rfind(".chemlanes-", 0) == 0 && !bytes_of(folder.path(first)).empty();
  });
  signal_rank(0, SIGTERM);
  EXPECT_EQ(finish().code, -1);
  EXPECT_EQ(names_in(folder.path()), before);
}

TEST_F(LongRun, ResumesWhateverBecameOfHdf5sOwnStructures) {
  const auto expected = expected_contents();
  start_and_pause(advance);
  signal_rank(0, SIGKILL);
  finish();
  std::fstream result(folder.path("out.h5.resume/result"), std::ios::in | std::ios::out | std::ios::binary);
  result << std::string(1000, 'x');
  result.seekp(0, std::ios::end) << "half an attribute" << std::flush;
  EXPECT_GT(run(advance + "--resume --json").json()["resumed_cells"].as<int>(), 0);
  expect_contents(expected);
}

TEST_F(LongRun, ResumesOnlyWhatIsUnchanged) {
  const auto expected = expected_contents();
  start_and_pause(advance);
  signal_rank(0, SIGTERM);
  signal_rank(0, SIGCONT);
  EXPECT_EQ(finish().code, 128 + SIGTERM);

  const std::string resume = advance + "--resume ";
  expect_refusal(resume + "--rtol 1e-7", "had rtol 1e-06, which has changed to rtol 1e-07");
  expect_refusal(resume + "--fixed-temperature", "fixed_temperature");
  expect_refusal("run h2o2 in.h5 -o out.h5 --resume", "mechanism_hash");
  Numbers temperature = open("in.h5").numbers("temperature");
  temperature.back() += 1e-9;
  open("in.h5").put("temperature", {rows, columns}, temperature);
  expect_refusal(resume, "the input in.h5 has changed");
  write_field();
  const std::string checkpoint = bytes_of(folder.path("out.h5.resume/checkpoint"));
  folder.write("out.h5.resume/checkpoint", checkpoint.substr(0, checkpoint.size() / 2));
  expect_refusal(resume, "it is damaged");
  folder.write("out.h5.resume/checkpoint", checkpoint);
  EXPECT_EQ(bytes_of(folder.path("out.h5")), "earlier");

  EXPECT_GT(run(resume + "--threads 2 --json").json()["resumed_cells"].as<int>(), 0);
  expect_contents(expected);
  EXPECT_THAT(run(resume).err, HasSubstr("nothing to resume"));
  expect_contents(expected);
}

TEST_F(LongRun, LosesNothingWhenTheDiskFills) {
  const auto expected = expected_contents();
  start_and_pause(advance);
  const auto size = static_cast<rlim_t>(std::filesystem::file_size(folder.path("out.h5.resume/result")));
  const rlimit half{size / 2, size / 2};
  ASSERT_EQ(prlimit(process_of(0), RLIMIT_FSIZE, &half, nullptr), 0);
  signal_rank(0, SIGCONT);
  const Outcome amid_the_cells = finish();
  // With room for the cells alone, it fails while HDF5 adds the diagnostics.
  const Outcome at_the_end = run(advance + "--resume", "ulimit -f " + std::to_string(size / 512 + 1));
  for (const Outcome& outcome : {amid_the_cells, at_the_end}) {
    EXPECT_EQ(outcome.code, 3);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("out.h5: cannot write"), HasSubstr("add --resume")));
  }
  EXPECT_EQ(bytes_of(folder.path("out.h5")), "earlier");
  EXPECT_EQ(run(advance + "--resume --json").json()["resumed_cells"].as<hsize_t>(), cells);
  expect_contents(expected);
}

TEST_F(LongRun, WritesNothingIfTheLastChunkIsBad) {
  Numbers zones(cells, 1);
  zones.back() = 1.5;
  open("in.h5").put("zone", {rows, columns}, zones);
  expect_refusal(advance + "--memory 50kB", "cell 1199 at (23, 49) has the zone 1.5");
}

TEST_F(LongRun, KeepsASecondRunAwayFromItsOutput) {
  start(endless);
  wait_for("out.h5.resume/checkpoint");
  expect_refusal(advance, "out.h5: another run is writing it");
  signal_rank(0, SIGKILL);
  finish();
  EXPECT_THAT(run(advance).err, HasSubstr("starting again"));
  EXPECT_THAT(names_in(folder.path()), ElementsAre("hydrogen.yaml", "in.h5", "out.h5", "out.xdmf"));
}

/// These need a build with MPI.
using OnRanks = LongRun;

std::size_t occurrences(const std::string& text, const std::string& word) {
  std::size_t count = 0;
  for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) ++count;
  return count;
}

TEST_F(OnRanks, GivesTheSameBitsAndOneSummary) {
  const auto expected = expected_contents();
  for (const int ranks : {2, 3, 7}) {
    const Outcome outcome = run_on(ranks, advance + "--json --memory " + std::to_string(30 * ranks) + "kB");
    EXPECT_EQ(outcome.code, 1);
    EXPECT_EQ(occurrences(outcome.out, "solve_seconds"), 1);
    EXPECT_EQ(occurrences(outcome.err, "cells failed"), 1);
    EXPECT_EQ(open().number_attribute("ranks"), ranks);
    expect_contents(expected);
  }
}

TEST_F(OnRanks, SharesRatesAndTheCores) {
  const std::string rates = "rates hydrogen.yaml in.h5 -o out.h5";
  const auto expected = expected_contents(rates);
  const double cores = succeed("info --json").json()["threads"].as<double>();
  EXPECT_EQ(run_on(3, rates).code, 1);
  expect_contents(expected);
  EXPECT_LE(open().number_attribute("threads"), std::max(1.0, cores / 2));
}

TEST_F(OnRanks, ResumesOnOtherRanksAfterOneIsKilled) {
  const auto expected = expected_contents();
  start_and_pause(advance, 3);
  signal_rank(2, SIGKILL);
  signal_rank(0, SIGCONT);
  EXPECT_NE(finish().code, 0);
  EXPECT_GT(run_on(2, advance + "--resume --json").json()["resumed_cells"].as<int>(), 0);
  expect_contents(expected);
}

TEST_F(OnRanks, ResumesAHistoryAtTheSameTimesOnly) {
  const std::string history = "run hydrogen.yaml in.h5 -o out.h5 --threads 1 --times ";
  const auto expected = expected_contents(history + "0,20us,100us");
  start_and_pause(history + "0,20us,100us");
  signal_rank(0, SIGKILL);
  finish();
  EXPECT_THAT(run(history + "0,30us,100us --resume").err, HasSubstr("the run had times 0:0.0001:3"));
  EXPECT_GT(run_on(2, history + "0,20us,100us --resume --json").json()["resumed_cells"].as<int>(), 0);
  expect_contents(expected);
}

TEST_F(OnRanks, AllStopWhenOneIsToldTo) {
  start(endless, 3);
  wait_for("out.h5.resume/checkpoint");
  signal_rank(1, SIGTERM);
  const Outcome outcome = finish();
  EXPECT_EQ(outcome.code, 128 + SIGTERM);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("rank 1: stopped by SIGTERM"), HasSubstr("add --resume")));
  EXPECT_FALSE(exists("out.h5"));
}

TEST_F(OnRanks, ReportBadInputOnceAndLeaveNoneWaiting) {
  Numbers zones(cells, 1);
  zones.back() = 1.5;
  open("in.h5").put("zone", {rows, columns}, zones);
  for (const std::string options : {"", "--rtol 0"}) {
    const Outcome outcome = run_on(3, advance + options);
    EXPECT_EQ(outcome.code, 2);
    EXPECT_EQ(occurrences(outcome.err, "chemlanes: error: "), 1);
    EXPECT_THAT(names_in(folder.path()), ElementsAre("hydrogen.yaml", "in.h5"));
  }
}

}  // namespace
}  // namespace chemlanes::test
