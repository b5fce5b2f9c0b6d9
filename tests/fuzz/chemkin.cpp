#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "chemlanes/error.hpp"
#include "chemlanes/mechanism/chemkin/read_chemkin.hpp"
#include "chemlanes/mechanism/model/checks.hpp"
#include "chemlanes/support/text.hpp"

// Any input must load or be refused with an InputError. What follows a form feed is the thermo file, and
// what follows a second is the transport file.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace chemlanes::detail;
  try {
    const std::string text = decode_text({reinterpret_cast<const char*>(data), size});
    static_cast<void>(mechanism::looks_like_chemkin(text));
    const std::size_t split = text.find('\f');
    const std::size_t last_split = text.rfind('\f');
    std::optional<mechanism::ChemkinText> thermo, transport;
    if (last_split != split) transport = mechanism::ChemkinText{"", text.substr(last_split + 1)};
    if (split != std::string::npos)
      thermo = mechanism::ChemkinText{"", text.substr(split + 1, last_split - split - 1)};
    mechanism::Model model = mechanism::parse_chemkin({"", text.substr(0, split)}, thermo, transport);
    mechanism::validate(model);
  } catch (const chemlanes::InputError&) {
    return 0;
  }
  return 0;
}
