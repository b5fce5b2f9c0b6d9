#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "chemlanes/mechanism/model/model.hpp"

namespace chemlanes::detail::mechanism {

/// Whether decoded text is a Chemkin mechanism or thermo file, rather than YAML or something else.
[[nodiscard]] bool looks_like_chemkin(std::string_view text);

/// A file as `decode_text` leaves it.
struct ChemkinText {
  std::string path;
  std::string text;
};

/// Reads a mechanism, which is still to be validated. A file of thermo records alone gives all their species
/// and no reactions. Throws InputError.
[[nodiscard]] Model parse_chemkin(const ChemkinText& mechanism, const std::optional<ChemkinText>& thermo,
                                  const std::optional<ChemkinText>& transport = {});

/// Gives the species of a YAML mechanism the records of a Chemkin transport file, in place of their own.
void replace_transport(Model& model, const ChemkinText& transport);

}  // namespace chemlanes::detail::mechanism
