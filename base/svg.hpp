// Just enough SVG for the pictures and plots.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace synth {

struct Spot {
  double x = 0;
  double y = 0;
};

/// Each `style` is a list of attributes. Texts may come from users, and are escaped.
class Svg {
 public:
  void box(Spot corner, Spot size, std::string_view style);
  void disc(Spot centre, double radius, std::string_view style);
  void line(const std::vector<Spot>& spots, std::string_view style);
  void polygon(const std::vector<Spot>& spots, std::string_view style);
  void text(Spot baseline, std::string_view words, double size, std::string_view style = "");
  /// Breaks the words into lines of about that width. Returns the height used.
  double paragraph(Spot corner, std::string_view words, double size, double width, std::string_view style = "");

  /// On a white page.
  [[nodiscard]] std::string document(Spot size, std::string_view title) const;

 private:
  std::string body_;
};

inline constexpr std::string_view kCentred = R"(text-anchor="middle")";
inline constexpr std::string_view kFlushRight = R"(text-anchor="end")";

}  // namespace synth
