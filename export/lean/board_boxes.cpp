#include "export/lean/board_boxes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/lists.hpp"

namespace synth::lean_boards {

TermId curried(Terms& terms, std::size_t axes, const OfCell& body) {
  if (axes == 0) return body({});
  return terms.lambda("i", [&](TermId index) {
    return curried(terms, axes - 1, [&](const Cell& rest) { return body(joined({index}, rest)); });
  });
}

TermId over_box(Terms& terms, Form form, const Ends& box, const OfCell& body) {
  if (box.empty()) return body({});
  const auto at = [&](TermId index) {
    const TermId inner = over_box(terms, form, {box.begin() + 1, box.end()},
                                  [&](const Cell& rest) { return body(joined({index}, rest)); });
    return terms.make(form == Form::kSome ? Form::kAnd : Form::kImplies,
                      {terms.between(box[0].first, index, box[0].second), inner});
  };
  return terms.make(form, {terms.lambda("i", at)});
}

TermId earlier(Terms& terms, const Cell& first, const Cell& second) {
  TermId later = terms.truth(false);
  for (std::size_t i = first.size(); i-- > 0;) {
    const TermId ties = terms.make(Form::kAnd, {terms.make(Form::kEqual, {first[i], second[i]}), later});
    later = terms.make(Form::kOr, {terms.make(Form::kLess, {first[i], second[i]}), ties});
  }
  return later;
}

std::string box_text(const Ends& box, const std::function<std::string(TermId)>& write) {
  std::vector<std::string> pairs;
  for (const auto& [low, high] : box) pairs.push_back(fmt::format("({}, {})", write(low), write(high)));
  return fmt::format("[{}]", fmt::join(pairs, ", "));
}

std::string at_points(const std::string& function, std::size_t axes) {
  std::string text = "(fun _p : List Int => " + function;
  for (std::size_t i = 0; i < axes; ++i) text += fmt::format(" (Linear.nth 0 _p {})", i);
  return text + ')';
}

}  // namespace synth::lean_boards
