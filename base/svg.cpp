#include "base/svg.hpp"

#include <fmt/format.h>

#include "base/prose.hpp"
#include "base/text.hpp"

namespace synth {
namespace {

std::string escaped_xml(std::string_view words) {
  std::string safe;
  for (const char c : printable(words))
    safe += c == '<' || c == '>' || c == '&' ? fmt::format("&#{};", int{c}) : std::string(1, c);
  return safe;
}

std::string spot_list(const std::vector<Spot>& spots) {
  std::string list;
  for (const Spot spot : spots) list += fmt::format("{:.1f},{:.1f} ", spot.x, spot.y);
  return list;
}

}  // namespace

void Svg::box(Spot corner, Spot size, std::string_view style) {
  body_ += fmt::format("<rect x=\"{:g}\" y=\"{:g}\" width=\"{:g}\" height=\"{:g}\" {}/>\n", corner.x, corner.y, size.x,
                       size.y, style);
}

void Svg::disc(Spot centre, double radius, std::string_view style) {
  body_ += fmt::format("<circle cx=\"{:g}\" cy=\"{:g}\" r=\"{:g}\" {}/>\n", centre.x, centre.y, radius, style);
}

void Svg::line(const std::vector<Spot>& spots, std::string_view style) {
  body_ += fmt::format("<polyline points=\"{}\" fill=\"none\" {}/>\n", spot_list(spots), style);
}

void Svg::polygon(const std::vector<Spot>& spots, std::string_view style) {
  body_ += fmt::format("<polygon points=\"{}\" {}/>\n", spot_list(spots), style);
}

void Svg::text(Spot baseline, std::string_view words, double size, std::string_view style) {
  body_ += fmt::format("<text x=\"{:g}\" y=\"{:g}\" font-size=\"{:g}\" {}>{}</text>\n", baseline.x, baseline.y, size,
                       style, escaped_xml(words));
}

double Svg::paragraph(Spot corner, std::string_view words, double size, double width, std::string_view style) {
  double height = 0;
  for (const std::string& row : wrapped(words, static_cast<int>(width / (0.58 * size)))) {
    height += 1.35 * size;
    text({corner.x, corner.y + height}, row, size, style);
  }
  return height;
}

std::string Svg::document(Spot size, std::string_view title) const {
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0:g}\" height=\"{1:g}\" viewBox=\"0 0 {0:g} {1:g}\" "
      "font-family=\"Helvetica, Arial, sans-serif\">\n<title>{2}</title>\n<rect width=\"100%\" height=\"100%\" "
      "fill=\"white\"/>\n{3}</svg>\n",
      size.x, size.y, escaped_xml(title), body_);
}

}  // namespace synth
