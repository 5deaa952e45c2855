#include "kernel/games/bddl/reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace synth {
namespace bddl {
namespace {

constexpr int kMostSquares = 2500;

struct Line {
  std::string text;
  int number = 0;
};

/// One of the two files, as its sections.
class Sections {
 public:
  Sections(const SourceFile& file, const std::vector<std::string_view>& known) : lines_(file.text, file.name) {
    std::vector<Line>* current = nullptr;
    while (const auto line = lines_.next()) {
      std::string text = trimmed(line->substr(0, line->find('%')));
      if (text.starts_with('#')) {
        const std::string name = lower_case(split_words(text)[0]);
        if (std::ranges::count(known, name) == 0) lines_.fail(refusal(name, known));
        if (sections_.contains(name)) lines_.fail(name + " appears twice");
        current = &sections_[name];
        text = trimmed(text.substr(name.size()));
      }
      if (text.empty()) continue;
      if (current == nullptr) lines_.fail(quote(text) + " is in no section of a BDDL file");
      current->push_back({text, lines_.number()});
    }
  }

  [[nodiscard]] bool has(const std::string& name) const { return sections_.contains(name); }
  [[nodiscard]] const std::vector<Line>& operator[](const std::string& name) const {
    if (!has(name)) fail(0, "there is no " + name + " section");
    return sections_.at(name);
  }
  /// The section's words, which must be so many whole numbers.
  [[nodiscard]] std::vector<int> numbers(const std::string& name, std::size_t count, Count least, Count most) const {
    std::vector<int> found;
    const std::string wanted =
        fmt::format("{} takes {} from {} to {}", name, plural(static_cast<Count>(count), "whole number"), least, most);
    for (const Line& line : (*this)[name]) {
      for (const std::string_view word : split_words(line.text, ",")) {
        const auto number = parse_integer(word);
        if (!number || *number < least || *number > most || found.size() == count) fail(line.number, wanted);
        found.push_back(static_cast<int>(*number));
      }
    }
    if (found.size() != count) fail(0, wanted);
    return found;
  }
  [[noreturn]] void fail(int line, std::string_view cause) const { lines_.fail_at(line, cause); }

 private:
  static std::string refusal(const std::string& name, const std::vector<std::string_view>& known) {
    if (name == "#counterbound" || name == "#invariant" || name == "#goalcheck") return name + " is not supported";
    if (name == "#boardsize" || name == "#blackactions")
      return name + " does not belong here: give the domain first, and then the problem";
    return quote(name) + " is no section of this BDDL file" + did_you_mean(name, known);
  }

  Lines lines_;
  std::map<std::string, std::vector<Line>> sections_;
};

class LiteralReader {
 public:
  LiteralReader(const Sections& file, const Line& line, Point size)
      : file_(file),
        line_(line.number),
        size_(size),
        text_(lower_case(fmt::format("{}", fmt::join(split_words(line.text), "")))),
        rest_(text_) {}

  Literals read() {
    Literals literals;
    int open = 0;
    while (!rest_.empty() && open >= 0) {
      if (take("(")) {
        ++open;
      } else if (take(")")) {
        --open;
      } else {
        literals.push_back(literal());
      }
    }
    if (open != 0) file_.fail(line_, "the brackets do not match");
    return literals;
  }

 private:
  bool take(std::string_view word) {
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  Literal literal() {
    Literal made{.negated = take("not(")};
    if (take("black(")) {
      made.colour = Colour::kBlack;
    } else if (take("white(")) {
      made.colour = Colour::kWhite;
    } else if (!take("open(")) {
      file_.fail(line_, "expected black(x,y), white(x,y) or open(x,y), not " + quote(rest_));
    }
    made.place = {coordinate(0, ','), coordinate(1, ')')};
    if (made.negated && !take(")")) file_.fail(line_, "NOT takes one atom");
    return made;
  }

  Coordinate coordinate(int axis, char end) {
    const std::string name = axis == 0 ? "x" : "y";
    const std::string_view word = rest_.substr(0, rest_.find(end));
    rest_.remove_prefix(word.size());
    const bool relative = word.starts_with("?" + name + "+") || word.starts_with("?" + name + "-");
    const std::string_view digits = word.substr(relative ? 3 : 0);
    const Count number =
        digits.find_first_not_of("0123456789") == std::string_view::npos ? parse_integer(digits).value_or(-1) : -1;
    if (take({&end, 1})) {
      if (word == "?" + name) return {true, 0};
      if (word == name + "min" || word == name + "max") return {false, word.ends_with("min") ? 1 : size_[axis]};
      if (number >= 0 && number <= kMostCount)
        return {relative, static_cast<int>(relative && word[2] == '-' ? -number : number)};
    }
    file_.fail(line_, fmt::format("{1} is no coordinate: write ?{0}, ?{0}+1, ?{0}-1, {0}min, {0}max or a number", name,
                                  quote(word)));
  }

  const Sections& file_;
  int line_;
  Point size_;
  std::string text_;
  std::string_view rest_;
};

void check_effect(const Sections& file, const Problem& problem, const Operator& action) {
  if (std::ranges::any_of(action.effect, &Literal::negated) || action.effect.empty())
    file.fail(action.line, "an effect is one or more atoms, with no NOT");
  for (const Point at : problem.points()) {
    std::map<std::optional<int>, Colour> written;
    for (const Literal& atom :
         problem.fits(joined(action.precondition, action.effect), at) ? action.effect : Literals()) {
      if (written.try_emplace(problem.cell(atom, at), atom.colour).first->second != atom.colour)
        file.fail(action.line, printable(action.spell(at)) + " gives one cell two colours");
    }
  }
}

std::vector<Operator> read_actions(const Sections& file, const std::string& section, const Problem& problem) {
  constexpr std::array<std::string_view, 4> kFields = {":action", ":parameters", ":precondition", ":effect"};
  std::vector<Line> fields;
  for (const Line& line : file[section]) {
    const std::string_view next = kFields[fields.size() % kFields.size()];
    if (lower_case(line.text).starts_with(next)) {
      fields.push_back({line.text.substr(next.size()), line.number});
    } else if (fields.empty() || line.text.starts_with(':')) {
      file.fail(line.number, fmt::format("expected {}", next));
    } else {
      fields.back().text += " " + line.text;
    }
  }
  if (fields.size() % kFields.size() != 0)
    file.fail(fields.back().number, fmt::format("{} is missing after this", kFields[fields.size() % kFields.size()]));
  std::vector<Operator> actions;
  for (std::size_t i = 0; i < fields.size(); i += kFields.size()) {
    const Operator action{trimmed(fields[i].text), LiteralReader(file, fields[i + 2], problem.size).read(),
                          LiteralReader(file, fields[i + 3], problem.size).read(), fields[i].number};
    if (split_words(action.name, "(),").size() != 1 || action.name.find_first_of("(),") != std::string::npos)
      file.fail(action.line, "an action's name is one word");
    if (std::ranges::count(actions, action.name, &Operator::name) > 0)
      file.fail(action.line, "this player has two actions named " + quote(action.name));
    if (lower_case(fmt::format("{}", fmt::join(split_words(fields[i + 1].text), ""))) != "(?x,?y)")
      file.fail(fields[i + 1].number, "the parameters must be (?x, ?y)");
    check_effect(file, problem, actions.emplace_back(action));
  }
  return actions;
}

std::vector<Colour> read_start(const Sections& file, const Problem& problem) {
  std::vector<Colour> start(problem.points().size(), Colour::kOpen);
  std::vector<bool> given(start.size());
  for (const Line& line : file["#init"]) {
    for (const Literal& atom : LiteralReader(file, line, problem.size).read()) {
      const auto cell = problem.cell(atom, {});
      if (!cell || atom.negated || atom.place[0].relative || atom.place[1].relative)
        file.fail(line.number, "#init takes atoms that name cells of the board");
      if (given[*cell] && start[*cell] != atom.colour) file.fail(line.number, "this gives one cell two colours");
      given[*cell] = true;
      start[*cell] = atom.colour;
    }
  }
  return start;
}

class BoardScript final : public Script {
 public:
  explicit BoardScript(Problem problem) : problem_(std::make_shared<const Problem>(std::move(problem))) {}

  [[nodiscard]] std::string player(int number) const override { return number == 0 ? "black" : "white"; }
  [[nodiscard]] Rules compile(int hero) const override { return bddl::compile(*problem_, hero); }
  [[nodiscard]] Source source() const override { return problem_; }
  [[nodiscard]] std::string key() const override {
    return "A move is an action and its cell, as in occupy(2,3). B is black, and W is white.";
  }
  [[nodiscard]] Count bound() const override { return problem_->depth; }
  [[nodiscard]] std::string unit() const override { return "move"; }

 private:
  std::shared_ptr<const Problem> problem_;
};

}  // namespace

Point Operator::plain(Point at) const {
  const Literals all = joined(effect, precondition);
  for (const int axis : {0, 1}) {
    if (std::ranges::none_of(all, [&](const Literal& literal) { return literal.place[axis].relative; }))
      at[axis] = all.at(0).place[axis].value;
  }
  return at;
}

std::string Operator::spell(Point at) const { return fmt::format("{}({})", name, fmt::join(plain(at), ",")); }

std::vector<Point> Problem::points() const {
  std::vector<Point> all;
  for (int y = 1; y <= size[1]; ++y) {
    for (int x = 1; x <= size[0]; ++x) all.push_back({x, y});
  }
  return all;
}

std::optional<int> Problem::cell(const Literal& literal, Point at) const {
  for (const int axis : {0, 1}) {
    at[axis] = literal.place[axis].value + (literal.place[axis].relative ? at[axis] : 0);
    if (at[axis] < 1 || at[axis] > size[axis]) return std::nullopt;
  }
  return ((at[1] - 1) * size[0]) + at[0] - 1;
}

bool Problem::fits(const Literals& literals, Point at) const {
  return std::ranges::all_of(literals, [&](const Literal& literal) { return cell(literal, at).has_value(); });
}

Problem read_problem(const SourceFile& domain, const SourceFile& problem) {
  const Sections actions(domain, {"#blackactions", "#whiteactions"});
  const Sections file(problem, {"#boardsize", "#init", "#depth", "#blackgoal", "#whitegoal", "#blackturn"});
  const std::vector<int> size = file.numbers("#boardsize", 2, 1, kMostSquares);
  if (size[0] * size[1] > kMostSquares)
    file.fail(file["#boardsize"][0].number, fmt::format("the board is past the limit of {} cells", kMostSquares));
  Problem made{.size = {size[0], size[1]}, .depth = file.numbers("#depth", 1, 0, kMostCount)[0]};
  made.start = read_start(file, made);
  if (file.has("#blackturn")) {
    const std::vector<Line>& turn = file["#blackturn"];
    made.black_second = !turn.empty() && lower_case(turn[0].text) == "second";
    if (turn.size() != 1 || (!made.black_second && lower_case(turn[0].text) != "first"))
      file.fail(turn.empty() ? 0 : turn.back().number, "#blackturn is first or second");
  }
  for (const int player : {0, 1}) {
    const std::string name = player == 0 ? "#black" : "#white";
    made.actions[player] = read_actions(actions, name + "actions", made);
    for (const Line& line : file[name + "goal"]) {
      if (lower_case(line.text) != "false" &&
          made.goals[player].emplace_back(LiteralReader(file, line, made.size).read()).empty())
        file.fail(line.number, "this goal is empty");
    }
  }
  return made;
}

}  // namespace bddl

FrontEnd bddl_front_end() {
  return {"bddl",
          {},
          2,
          "",
          {},
          [](const std::vector<SourceFile>& files, const Field& /*question*/) -> std::shared_ptr<const Script> {
            return std::make_shared<bddl::BoardScript>(bddl::read_problem(files[0], files[1]));
          }};
}

}  // namespace synth
