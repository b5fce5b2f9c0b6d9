#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

namespace chemlanes::cli {

/// A JSON value, null at first. It hides nlohmann's, whose header takes seconds to compile in each file.
/// An object keeps its members in the order in which they were added.
class Json {
 public:
  struct Member;

  Json();
  Json(bool value);
  Json(std::int64_t value);
  Json(double value);
  Json(const char* text);
  Json(const std::string& text);
  /// Makes an object, as in {{"cells", 4}, {"output", path}}.
  Json(std::initializer_list<Member> members);

  template <class Integer, std::enable_if_t<std::is_integral_v<Integer>, int> = 0>
  Json(Integer value) : Json(static_cast<std::int64_t>(value)) {}
  template <class T>
  Json(const std::optional<T>& value) : Json(value ? Json(*value) : Json()) {}
  template <class T>
  Json(const std::vector<T>& values) : Json(array()) {
    for (const T& value : values) push_back(value);
  }
  template <class T>
  Json(const std::map<std::string, T>& members) : Json(object()) {
    for (const auto& [name, value] : members) set(name, value);
  }

  Json(const Json& other);
  Json& operator=(const Json& other);
  ~Json();

  [[nodiscard]] static Json array();
  [[nodiscard]] static Json object();

  void push_back(const Json& element);
  void set(const std::string& name, const Json& value);
  /// Sets each member of another object.
  void update(const Json& members);

  /// The value as one line of text.
  [[nodiscard]] std::string dump() const;

 private:
  struct Value;
  std::unique_ptr<Value> value_;
};

struct Json::Member {
  std::string name;
  Json value;
};

}  // namespace chemlanes::cli
