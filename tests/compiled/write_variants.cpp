// Writes the variants' generated code as one source file for the host's compiler.

#include <fstream>

#include "compiled/variants.hpp"

int main(int /*count*/, char** arguments) {
  using namespace chemlanes;
  std::ofstream file(arguments[1]);
  file << "#include \"chemlanes/batch/engines/compiled/compiled_kernel.hpp\"\n"
          "#include \"compiled/variants.hpp\"\n";
  std::string list;
  for (const testing::Variant& variant : testing::variants) {
    const auto plan = detail::batch::plan_compiled(read_mechanism(variant.mechanism), variant.options(),
                                                   detail::TableStore(), variant.multiplied);
    file << "namespace " << variant.name << " {\n" << plan.source << "}\n";
    const std::string kernel =
        std::string("chemlanes::detail::batch::advance_on_generated_code<") + variant.name;
    list += "{" + kernel + "::Code, true>, " + kernel + "::Code, false>},\n";
  }
  file << "const chemlanes::testing::GeneratedKernels chemlanes::testing::generated_kernels[] = {\n"
       << list << "};\n";
  return file.flush() ? 0 : 1;
}
