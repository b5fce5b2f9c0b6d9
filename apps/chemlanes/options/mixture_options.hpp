#pragma once

#include "chemlanes/analysis/mixtures/mixtures.hpp"
#include "commands/command.hpp"
#include "output/printing.hpp"

// The options that describe fresh mixtures.
namespace chemlanes::cli {

[[nodiscard]] std::vector<Option> mixture_options();

/// Reads the values of one axis, and warns of those that were probably meant otherwise: with a decimal comma,
/// say, or in bar. A list of likely values, such as 800,900 K, gets no warning.
[[nodiscard]] units::Sweep read_sweep(const Arguments& arguments, const std::string& name, Measure measure,
                                      const std::optional<std::string>& fallback, Summary& summary);

/// Reads --composition, or else --fuel and --oxidizer.
[[nodiscard]] analysis::MixtureSource read_mixture_source(const Arguments& arguments,
                                                          const Mechanism& mechanism);

[[nodiscard]] analysis::MixtureGrid read_grid(const Arguments& arguments, const Mechanism& mechanism,
                                              Summary& summary);

/// The mixture in words, such as "CH4 in air".
[[nodiscard]] std::string describe_mixture(const Arguments& arguments);
[[nodiscard]] std::string describe(const analysis::Conditions& conditions);

}  // namespace chemlanes::cli
