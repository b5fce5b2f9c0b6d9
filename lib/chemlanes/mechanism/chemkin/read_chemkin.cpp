#include "chemlanes/mechanism/chemkin/read_chemkin.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>
#include <vector>

#include "chemlanes/mechanism/chemkin/context.hpp"
#include "chemlanes/mechanism/chemkin/reactions.hpp"
#include "chemlanes/mechanism/chemkin/record_fields.hpp"
#include "chemlanes/mechanism/chemkin/sections.hpp"
#include "chemlanes/mechanism/chemkin/thermo.hpp"
#include "chemlanes/mechanism/chemkin/transport.hpp"
#include "chemlanes/support/text.hpp"

namespace chemlanes::detail::mechanism {
namespace {

using namespace chemkin;

void declare(const std::vector<Section>& sections, Context& context) {
  for (const Section& section : sections) {
    for (const Line& line : section.lines) {
      if (section.kind == SectionKind::elements) context.elements.declare(line, context.deviations);
      if (section.kind != SectionKind::species) continue;
      for (const std::string_view name : split_words(line.text)) {
        if (!context.species.add(name, line)) context.deviations.note(Deviation::repeated_declaration, line);
      }
    }
  }
}

std::vector<ThermoRecord> read_thermo_file(const ChemkinText& thermo, Deviations& deviations) {
  const auto sections = split_sections(split_lines(thermo.text, thermo.path), FileRole::thermo, deviations);
  std::vector<ThermoRecord> records = split_records(sections, deviations);
  if (records.empty()) fail({thermo.path, 0}, "this was given as the thermo file, but has no thermo records");
  for (const Section& section : sections) {
    if (section.kind != SectionKind::thermo) deviations.note(Deviation::stray_text, section.heading);
  }
  return records;
}

bool has_section(const std::vector<Section>& sections, SectionKind kind) {
  const auto matches = [&](const Section& section) { return section.kind == kind; };
  return std::any_of(sections.begin(), sections.end(), matches);
}

}  // namespace

bool looks_like_chemkin(std::string_view text) {
  bool found = false, follows_heading = false;
  while (!text.empty()) {
    const std::string_view whole = text.substr(0, text.find('\n'));
    text = columns(text, whole.size() + 1);
    for (const Line& line : split_lines(whole, "")) {
      // A description in YAML may have lines that begin with any word.
      const std::string_view word = first_word(line.text);
      if (word == "phases:" || word == "species:" || word == "reactions:") return false;
      found = found || opened_section(line.text) || (follows_heading && begins_with_coefficients(line.text));
      follows_heading = !found && is_nasa7_heading(line.text);
    }
  }
  return found;
}

Model parse_chemkin(const ChemkinText& mechanism, const std::optional<ChemkinText>& thermo,
                    const std::optional<ChemkinText>& transport) {
  Context context;
  const std::vector<Section> sections =
      split_sections(split_lines(mechanism.text, mechanism.path), FileRole::mechanism, context.deviations);
  declare(sections, context);

  std::vector<ThermoRecord> records = split_records(sections, context.deviations);
  if (!has_section(sections, SectionKind::species) && !has_section(sections, SectionKind::reactions) &&
      !thermo) {
    for (const ThermoRecord& record : records) context.species.add(record.name, record.heading);
  }
  if (context.species.size() == 0) {
    fail({mechanism.path, 0},
         "no species are declared; a Chemkin mechanism lists them between SPECIES and END");
  }
  if (thermo) {
    for (ThermoRecord& record : read_thermo_file(*thermo, context.deviations))
      records.push_back(std::move(record));
  }

  Model model;
  model.name = std::filesystem::path(mechanism.path).stem().string();
  model.phase = "gas";
  model.species = read_species(records, context);
  model.elements = context.elements.elements();
  for (const Section& section : sections) {
    if (section.kind == SectionKind::reactions) read_reactions(section, context, model.reactions);
  }
  read_transport_sections(sections, context, model);
  if (transport) read_transport_file(*transport, OwnRecords::kept, context, model);
  model.warnings = context.deviations.warnings();
  return model;
}

void replace_transport(Model& model, const ChemkinText& transport) {
  Context context;
  for (const Species& species : model.species)
    context.species.add(species.name, {"", species.place.file, species.place.line});
  read_transport_file(transport, OwnRecords::replaced, context, model);
  for (std::string& warning : context.deviations.warnings()) model.warnings.push_back(std::move(warning));
}

}  // namespace chemlanes::detail::mechanism
