#include "chemlanes/analysis/summaries/mechanism_summary.hpp"
#include "chemlanes/batch/engines/describe.hpp"
#include "chemlanes/mechanism/model/checks.hpp"
#include "options/shared_options.hpp"

namespace chemlanes::cli {
namespace {

void summarise_forms(const std::string& subject, const std::map<std::string, int>& forms, Summary& summary) {
  std::vector<std::string> words;
  words.reserve(forms.size());
  for (const auto& [form, count] : forms) words.push_back(std::to_string(count) + " " + form);
  summary.add(subject, words.empty() ? "none" : joined(words), {{subject + "_by_form", forms}});
}

void summarise_jumps(const std::vector<std::string>& species, Summary& summary) {
  constexpr std::size_t max_listed = 8;
  std::vector<std::string> listed = species;
  if (listed.size() > max_listed) {
    listed.resize(max_listed);
    listed.emplace_back("...");
  }
  summary.add("thermo jumps",
              species.empty() ? "none" : std::to_string(species.size()) + " species: " + joined(listed),
              {{"thermo_jumps", species}});
}

void summarise_transport(const Mechanism& mechanism, Summary& summary) {
  const std::vector<std::string> lacking = mechanism::species_without_transport(mechanism.model());
  const int known = mechanism.species_count() - static_cast<int>(lacking.size());
  summary.add("transport",
              known == 0        ? "no data"
              : lacking.empty() ? "data for all species"
                                : "no data for " + joined(lacking),
              {{"transport", lacking.empty()}, {"species_without_transport", lacking}});
}

void summarise_matrix(const batch::CostSummary& cost, Summary& summary) {
  const double square = static_cast<double>(cost.unknowns) * cost.unknowns;
  const double fill = static_cast<double>(cost.jacobian_entries) / square;
  summary.add(
      "Jacobian",
      counted(cost.unknowns, "unknown") + ", " + std::to_string(cost.jacobian_entries) + " entries, fill " +
          rounded(100 * fill) + " %",
      {{"unknowns", cost.unknowns}, {"jacobian_entries", cost.jacobian_entries}, {"jacobian_fill", fill}});
  summary.add("LU",
              std::to_string(cost.factor_entries) + " entries, dense tail " +
                  std::to_string(cost.dense_tail) + ", " + counted(cost.multiply_adds, "multiply-add"),
              {{"factor_entries", cost.factor_entries},
               {"dense_tail", cost.dense_tail},
               {"multiply_adds", cost.multiply_adds}});
  summary.add("memory", std::to_string((cost.bytes_per_cell + 1023) / 1024) + " KiB per cell being solved",
              {{"bytes_per_cell", cost.bytes_per_cell}});
}

ExitCode check(const Arguments& arguments) {
  Summary summary(arguments);
  const Mechanism mechanism = load_mechanism(arguments, summary);
  const analysis::MechanismSummary chemistry = analysis::summarise_chemistry(mechanism);
  summary.add("hash", mechanism.content_hash());
  summary.add("elements", joined(chemistry.elements),
              {{"elements", chemistry.elements}, {"species_names", mechanism.species_names()}});
  summarise_forms("species", chemistry.thermo_forms, summary);
  summarise_forms("reactions", chemistry.reaction_forms, summary);
  summary.add("",
              std::to_string(chemistry.reversible) + " reversible, " + std::to_string(chemistry.duplicates) +
                  " marked duplicate",
              {{"reversible", chemistry.reversible}, {"duplicates", chemistry.duplicates}});
  summarise_jumps(chemistry.jumping_species, summary);
  summarise_transport(mechanism, summary);
  summarise_matrix(batch::summarise_cost(mechanism), summary);
  summary.print();
  return done;
}

}  // namespace

Command check_command() {
  return {
      "check", "Validate and summarise a mechanism", {mechanism_positional()}, mechanism_options(), check};
}

}  // namespace chemlanes::cli
