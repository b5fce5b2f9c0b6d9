#pragma once

#include <memory>
#include <string>
#include <vector>

namespace chemlanes {

namespace detail {
struct Model;
}

/// The species and reactions of one ideal-gas phase. Immutable; copies share their data.
class Mechanism {
 public:
  explicit Mechanism(detail::Model model);

  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] const std::string& phase() const;
  [[nodiscard]] int species_count() const;
  [[nodiscard]] int reaction_count() const;
  [[nodiscard]] std::vector<std::string> species_names() const;
  /// In kg/kmol.
  [[nodiscard]] std::vector<double> molecular_weights() const;
  /// Matches exactly, or else despite case and padding if that is unambiguous. Gives -1 if nothing does.
  [[nodiscard]] int species_index(const std::string& name) const;
  /// Hexadecimal digits that identify the chemistry, whichever file it came from.
  [[nodiscard]] std::string content_hash() const;
  /// What the reader tolerated in the files.
  [[nodiscard]] const std::vector<std::string>& warnings() const;

  /// For the library's own use; not covered by the compatibility promise.
  [[nodiscard]] const detail::Model& model() const { return *model_; }

 private:
  std::shared_ptr<const detail::Model> model_;
};

struct ReadOptions {
  std::string phase;        ///< By default the first ideal-gas phase.
  std::string thermo_file;  ///< For a Chemkin mechanism whose thermo data are in a file of their own.
  std::vector<std::string>
      import_folders;  ///< Searched for imported files, after the importing file's folder.
};

/// Reads Cantera YAML or Chemkin, told apart by content. Throws InputError.
[[nodiscard]] Mechanism read_mechanism(const std::string& path, const ReadOptions& options = {});

/// The same for text in memory, which messages call "<text>". The mechanism is named after its phase, and its
/// imports are looked for in the working folder first.
[[nodiscard]] Mechanism parse_mechanism(const std::string& text, const ReadOptions& options = {});

/// The mechanism as one self-contained Cantera YAML document, to full precision.
[[nodiscard]] std::string to_yaml(const Mechanism& mechanism);

}  // namespace chemlanes
