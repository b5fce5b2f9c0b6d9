#pragma once

#include <memory>
#include <string>
#include <vector>

namespace chemlanes {

namespace detail::mechanism {
struct Model;
}

/// The species and reactions of one ideal-gas phase. It never changes, and copies share their data.
class Mechanism {
 public:
  explicit Mechanism(detail::mechanism::Model model);

  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] const std::string& phase() const;
  [[nodiscard]] int species_count() const;
  [[nodiscard]] int reaction_count() const;
  [[nodiscard]] std::vector<std::string> species_names() const;
  /// The species' molecular weights, in kg/kmol.
  [[nodiscard]] std::vector<double> molecular_weights() const;
  /// The index of the species with this name, or -1. Case and padding may differ if only one species then
  /// fits.
  [[nodiscard]] int species_index(const std::string& name) const;
  /// A hash, in hexadecimal digits, that identifies the chemistry, whichever file it came from.
  [[nodiscard]] std::string content_hash() const;
  /// Whether every species has the data that Solver::transport() needs.
  [[nodiscard]] bool has_transport() const;
  /// Warnings about what the reader found in the files. Show them to the user.
  [[nodiscard]] const std::vector<std::string>& warnings() const;

  [[nodiscard]] std::vector<std::string> element_names() const;
  /// The elements' atomic weights, in kg/kmol.
  [[nodiscard]] std::vector<double> atomic_weights() const;
  /// How many atoms of each element the species has. A positive ion has a negative number of the element E.
  /// This and the others that take an index throw InputError if it is out of range.
  [[nodiscard]] std::vector<double> composition(int species) const;

  /// Each reaction's equation, as to_yaml() writes it.
  [[nodiscard]] std::vector<std::string> equations() const;
  /// The stoichiometric coefficient of each species on one side of the reaction. A third body has none.
  [[nodiscard]] std::vector<double> reactant_coefficients(int reaction) const;
  [[nodiscard]] std::vector<double> product_coefficients(int reaction) const;

  /// The model is for the library's own use, and may change in any release.
  [[nodiscard]] const detail::mechanism::Model& model() const { return *model_; }

 private:
  std::shared_ptr<const detail::mechanism::Model> model_;
};

/// Which phase to read, and where the other files of a mechanism are.
struct ReadOptions {
  std::string phase;        ///< The phase to read; by default the first ideal gas.
  std::string thermo_file;  ///< The thermo file of a Chemkin mechanism, if it has one.
  /// Folders to search for imported files, after the folder of the importing file.
  std::vector<std::string> import_folders;
  std::string transport_file = {};  ///< A Chemkin transport file, for a mechanism in either format.
};

/// Reads Cantera YAML or Chemkin, told apart by content. Throws InputError.
[[nodiscard]] Mechanism read_mechanism(const std::string& path, const ReadOptions& options = {});

/// Reads a mechanism from text in memory, which messages call "<text>". The mechanism is named after its
/// phase, and its imports are looked for in the working folder first.
[[nodiscard]] Mechanism parse_mechanism(const std::string& text, const ReadOptions& options = {});

/// The mechanism as one self-contained Cantera YAML document, to full precision. Rate forms that
/// Cantera lacks are kept, in a notation that only chemlanes reads.
[[nodiscard]] std::string to_yaml(const Mechanism& mechanism);

}  // namespace chemlanes
