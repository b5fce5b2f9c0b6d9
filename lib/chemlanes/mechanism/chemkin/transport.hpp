#pragma once

#include <vector>

#include "chemlanes/mechanism/chemkin/context.hpp"
#include "chemlanes/mechanism/chemkin/read_chemkin.hpp"
#include "chemlanes/mechanism/chemkin/sections.hpp"

// Transport records, which have one line for each species. Those of other species are never read, since a
// database has many.
namespace chemlanes::detail::mechanism::chemkin {

/// Gives the model's species the records of the TRANSPORT sections. A malformed one becomes the species'
/// `transport_fault`.
void read_transport_sections(const std::vector<Section>& sections, Context& context, Model& model);

/// What a transport file does to a species that has a record in the mechanism itself.
enum class OwnRecords { kept, replaced };

/// Gives the species the records of a file. The user has asked for these, so a malformed one is refused.
void read_transport_file(const ChemkinText& file, OwnRecords own, Context& context, Model& model);

}  // namespace chemlanes::detail::mechanism::chemkin
