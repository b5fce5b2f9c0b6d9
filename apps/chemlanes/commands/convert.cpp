#include <filesystem>
#include <list>

#include "chemlanes/analysis/openfoam/case_files.hpp"
#include "chemlanes/mechanism/model/checks.hpp"
#include "chemlanes/support/pending_file.hpp"
#include "options/shared_options.hpp"

namespace chemlanes::cli {
namespace {

/// Files that all appear at the end, so that an error on the way leaves none.
class Outputs {
 public:
  void add(const std::string& path, const std::string& text) { files_.emplace_back(path).append(text); }
  void commit() {
    for (PendingFile& file : files_) file.commit();
  }

 private:
  std::list<PendingFile> files_;
};

void add_case_files(const Arguments& arguments, const Mechanism& mechanism, Outputs& outputs,
                    Summary& summary) {
  const analysis::CaseFiles files = analysis::openfoam_case_files(mechanism.model());
  summary.warn_all(files.warnings);
  const std::filesystem::path folder = arguments.text("openfoam");
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) arguments.refuse("openfoam", "cannot be made a folder: " + error.message());
  const std::vector<std::string> paths{folder / "chemlanes.species", folder / "chemlanes.thermo",
                                       folder / "chemlanes.yaml"};
  outputs.add(paths[0], files.species);
  outputs.add(paths[1], files.thermo);
  outputs.add(paths[2], files.mechanism);
  summary.add("written", joined(paths), {{"openfoam", paths}});
}

ExitCode convert(const Arguments& arguments) {
  Summary summary(arguments);
  const Mechanism mechanism = load_mechanism(arguments, summary);
  Outputs outputs;
  if (arguments.has("output") || !arguments.has("openfoam")) {
    mechanism::require_cantera_forms(mechanism.model());
    const std::string output = arguments.text("output");
    outputs.add(output, to_yaml(mechanism));
    summary.add("written", output, {{"output", output}});
  }
  if (arguments.has("openfoam")) add_case_files(arguments, mechanism, outputs, summary);
  outputs.commit();
  summary.print();
  return done;
}

}  // namespace

Command convert_command() {
  return {
      "convert",
      "Write a mechanism as one self-contained Cantera YAML file, or for an OpenFOAM case",
      {mechanism_positional()},
      all_of({{output_option("The YAML file to write"),
               {"openfoam", "FOLDER", "Write the species, thermo data and reactions that a case needs there",
                Option::Kind::path}},
              mechanism_options()}),
      convert};
}

}  // namespace chemlanes::cli
