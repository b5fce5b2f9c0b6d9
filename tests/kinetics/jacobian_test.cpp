#include <gtest/gtest.h>

#include "kinetics/jacobian_error.hpp"

namespace chemlanes::testing {
namespace {

TEST(Jacobian, MatchesDifferencesOfTheRates) {
  for (const char* file : {"tests/kinetics/every-form.yaml", "tests/kinetics/chemkin-forms.inp",
                           "tests/kinetics/reverse-orders.yaml", "mechanisms/h2o2.yaml",
                           "mechanisms/gri30.yaml", "mechanisms/dodecane.yaml",
                           "tests/hard-cells/fractional-orders.yaml", "tests/hard-cells/plog-negative-a.yaml",
                           "tests/hard-cells/awkward-names.yaml", "tests/hard-cells/no-reactions.yaml"}) {
    const JacobianError error = jacobian_error(read_mechanism(file));
    EXPECT_LE(error.relative, jacobian_tolerance) << file << ", " << error.place;
  }
}

}  // namespace
}  // namespace chemlanes::testing
