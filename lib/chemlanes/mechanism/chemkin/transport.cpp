#include "chemlanes/mechanism/chemkin/transport.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "chemlanes/error.hpp"
#include "chemlanes/mechanism/model/checks.hpp"

namespace chemlanes::detail::mechanism::chemkin {
namespace {

constexpr std::array<const char*, 6> fields{
    "geometry", "well depth", "diameter", "dipole moment", "polarizability", "rotational relaxation number"};

TransportData read_record(const Line& line, const Species& species, const Model& model, Context& context) {
  const auto refuse = [&](const std::string& cause) {
    line.refuse(fmt::format("the transport record of {} {}", species.name, cause));
  };
  const std::vector<std::string_view> words = split_words(after(line.text, first_word(line.text)));
  std::array<double, fields.size()> values{};
  for (std::size_t i = 0; i < std::min(words.size(), values.size()); ++i) {
    const std::optional<double> value = fortran_number(words[i]);
    if (!value) refuse(fmt::format("has '{}' for its {}, which is not a number", words[i], fields[i]));
    values[i] = value.value_or(0);
  }
  // Authors leave a note without its !, but one more number may have shifted the others.
  const auto count = std::find_if_not(words.begin(), words.end(), fortran_number) - words.begin();
  if (count != fields.size()) {
    refuse(
        fmt::format("has {} numbers, but needs 6: geometry, well depth, diameter, dipole moment, "
                    "polarizability and rotational relaxation number",
                    count));
  }
  if (words.size() > fields.size()) context.deviations.note(Deviation::stray_text, line);
  if (values[0] != 0 && values[0] != 1 && values[0] != 2)
    refuse(fmt::format("has the geometry {}; use 0 (atom), 1 (linear) or 2 (nonlinear)", words[0]));

  TransportData data;
  data.geometry = static_cast<Geometry>(static_cast<int>(values[0]));
  data.well_depth = values[1];
  data.diameter = values[2];
  data.dipole = values[3];
  data.polarizability = values[4];
  data.rotational_relaxation = values[5];
  data.place = line.place();
  check_transport(data, species, model.elements);
  return data;
}

/// Each species' first record, or null. An exact name outranks an earlier one in another case.
std::vector<const Line*> choose_records(const std::vector<Line>& lines, Context& context) {
  std::vector<const Line*> chosen(context.species.size());
  for (const bool exact : {true, false}) {
    for (const Line& line : lines) {
      const auto match = context.species.find(first_word(line.text));
      if (!match || match->exact != exact) continue;
      if (chosen[match->index] == nullptr) {
        chosen[context.use(*match, line)] = &line;
      } else if (exact) {
        context.deviations.note(Deviation::repeated_transport_record, line);
      }
    }
  }
  return chosen;
}

/// A file needs no heading and no END. After an END, some have fits for pairs of species.
std::vector<Line> record_lines(const ChemkinText& file) {
  const std::vector<Line> lines = split_lines(file.text, file.path);
  const auto heading = std::find_if(lines.begin(), lines.end(), [](const Line& line) {
    return opened_section(line.text) == SectionKind::transport;
  });
  const auto first = heading == lines.end() ? lines.begin() : heading + 1;
  return {first, std::find_if(first, lines.end(),
                              [](const Line& line) { return upper_case(first_word(line.text)) == "END"; })};
}

}  // namespace

void read_transport_sections(const std::vector<Section>& sections, Context& context, Model& model) {
  std::vector<Line> lines;
  for (const Section& section : sections) {
    if (section.kind == SectionKind::transport)
      lines.insert(lines.end(), section.lines.begin(), section.lines.end());
  }
  const std::vector<const Line*> records = choose_records(lines, context);
  for (std::size_t k = 0; k < records.size(); ++k) {
    Species& species = model.species[k];
    try {
      if (records[k] != nullptr) species.transport = read_record(*records[k], species, model, context);
    } catch (const InputError& error) {
      species.transport_fault = error.what();
    }
  }
}

void read_transport_file(const ChemkinText& file, OwnRecords own, Context& context, Model& model) {
  const std::vector<Line> lines = record_lines(file);
  const std::vector<const Line*> records = choose_records(lines, context);
  if (std::all_of(records.begin(), records.end(), [](const Line* line) { return line == nullptr; })) {
    fail({file.path, 0},
         "this was given as the transport file, but has no record of any of the mechanism's species; a "
         "record is a line with a name and six numbers, separated by blanks");
  }
  for (std::size_t k = 0; k < records.size(); ++k) {
    Species& species = model.species[k];
    const bool has_own = species.transport || !species.transport_fault.empty();
    if (records[k] == nullptr || (has_own && own == OwnRecords::kept)) continue;
    species.transport = read_record(*records[k], species, model, context);
    species.transport_fault.clear();
  }
}

}  // namespace chemlanes::detail::mechanism::chemkin
