#include "output/json.hpp"

#include <nlohmann/json.hpp>

namespace chemlanes::cli {

struct Json::Value {
  nlohmann::ordered_json json;
};

Json::Json() : value_(std::make_unique<Value>()) {}
Json::Json(bool value) : Json() { value_->json = value; }
Json::Json(std::int64_t value) : Json() { value_->json = value; }
Json::Json(double value) : Json() { value_->json = value; }
Json::Json(const char* text) : Json() { value_->json = text; }
Json::Json(const std::string& text) : Json() { value_->json = text; }

Json::Json(std::initializer_list<Member> members) : Json(object()) {
  for (const Member& member : members) set(member.name, member.value);
}

Json::Json(const Json& other) : value_(std::make_unique<Value>(*other.value_)) {}

Json& Json::operator=(const Json& other) {
  if (this != &other) *value_ = *other.value_;
  return *this;
}

Json::~Json() = default;

Json Json::array() {
  Json empty;
  empty.value_->json = nlohmann::ordered_json::array();
  return empty;
}

Json Json::object() {
  Json empty;
  empty.value_->json = nlohmann::ordered_json::object();
  return empty;
}

void Json::push_back(const Json& element) { value_->json.push_back(element.value_->json); }

void Json::set(const std::string& name, const Json& value) { value_->json[name] = value.value_->json; }

void Json::update(const Json& members) { value_->json.update(members.value_->json); }

std::string Json::dump() const {
  // JSON must be UTF-8, and a file's name need not be.
  return value_->json.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

}  // namespace chemlanes::cli
