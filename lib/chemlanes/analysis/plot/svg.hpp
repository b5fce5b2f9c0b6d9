#pragma once

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "chemlanes/support/xml.hpp"

namespace chemlanes::detail::analysis {

/// A position in pixels from the top left.
struct Point {
  double x = 0, y = 0;
};

struct Stroke {
  std::string colour;
  double width = 1;
  std::string dashes = "none";
};

struct Marker {
  int corners = 0;  ///< A polygon's corners; 0 gives a circle.
  bool hollow = false;
};

enum class Anchor { start, middle, end };

/// A drawing on white, so that it reads on a dark page too.
class Svg {
 public:
  static constexpr int usual_size = 13;  ///< The font size, in pixels.

  Svg(Point size, const std::string& title) {
    const std::string width = fmt::format("{:g}", size.x), height = fmt::format("{:g}", size.y);
    root_ = add_element(document_, "svg",
                        {{"xmlns", "http://www.w3.org/2000/svg"},
                         {"width", width},
                         {"height", height},
                         {"viewBox", "0 0 " + width + " " + height},
                         {"font-family", "Helvetica, Arial, sans-serif"},
                         {"fill", "#222"},
                         {"stroke-linejoin", "round"}});
    add_element(root_, "title", {}, title);
    add_element(root_, "rect", {{"width", "100%"}, {"height", "100%"}, {"fill", "white"}});
  }

  void line(const std::vector<Point>& points, const Stroke& stroke) {
    add_element(root_, "polyline",
                {{"points", listed(points)},
                 {"fill", "none"},
                 {"stroke", stroke.colour},
                 {"stroke-width", fmt::format("{:g}", stroke.width)},
                 {"stroke-dasharray", stroke.dashes}});
  }

  void marker(Point centre, Marker shape, const std::string& colour) {
    const double radius = (shape.corners == 0 ? 3 : 2 + 9.0 / shape.corners) + (shape.hollow ? 1.5 : 0);
    std::vector<Point> points;
    for (int i = 0; i < shape.corners; ++i) {
      const double angle = 2 * std::acos(-1.0) * i / shape.corners;
      points.push_back({centre.x + radius * std::sin(angle), centre.y - radius * std::cos(angle)});
    }
    pugi::xml_node drawn =
        points.empty()
            ? add_element(root_, "circle",
                          {{"cx", pixels(centre.x)}, {"cy", pixels(centre.y)}, {"r", pixels(radius)}})
            : add_element(root_, "polygon", {{"points", listed(points)}});
    drawn.append_attribute("fill") = shape.hollow ? "none" : colour.c_str();
    if (!shape.hollow) return;
    drawn.append_attribute("stroke") = colour.c_str();
    drawn.append_attribute("stroke-width") = "1.5";
  }

  /// Writes a line of text. `at` is level with the middle of the letters.
  void text(Point at, const std::string& words, Anchor anchor, int size = usual_size) {
    add_text(root_, at, words, anchor, size);
  }

  /// Writes centred text that reads upwards.
  void vertical_text(Point at, const std::string& words) {
    const std::string rotation = "rotate(-90 " + pixels(at.x) + " " + pixels(at.y) + ")";
    add_text(add_element(root_, "g", {{"transform", rotation}}), at, words, Anchor::middle, usual_size);
  }

  [[nodiscard]] std::string document() const { return xml_text(root_); }

 private:
  static std::string pixels(double value) { return fmt::format("{:.1f}", value); }

  static std::string listed(const std::vector<Point>& points) {
    std::string text;
    for (const Point& point : points)
      text += (text.empty() ? "" : " ") + pixels(point.x) + "," + pixels(point.y);
    return text;
  }

  static void add_text(pugi::xml_node parent, Point at, const std::string& words, Anchor anchor, int size) {
    constexpr std::array anchors{"start", "middle", "end"};
    add_element(parent, "text",
                {{"x", pixels(at.x)},
                 {"y", pixels(at.y + 0.35 * size)},
                 {"font-size", std::to_string(size)},
                 {"text-anchor", anchors.at(static_cast<int>(anchor))}},
                words);
  }

  pugi::xml_document document_;
  pugi::xml_node root_;
};

}  // namespace chemlanes::detail::analysis
