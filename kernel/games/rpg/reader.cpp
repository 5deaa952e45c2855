#include "kernel/games/rpg/reader.hpp"

#include <set>

#include "kernel/games/names.hpp"

namespace synth {
namespace rpg {
namespace {

class Reader {
 public:
  explicit Reader(const SourceFile& file) : items_(parse_sexprs(file.text, file.name)), program_{file.name} {}

  Program read() {
    std::optional<Objective> type;
    std::optional<Sexpr> start;
    std::vector<std::size_t> transitions;
    // Declarations may follow their uses, so the transitions are read last.
    while (at_ < items_.size()) {
      const Sexpr& keyword = next();
      if (keyword.word == "type" || keyword.word == "init") {
        if (keyword.word == "type" ? type.has_value() : start.has_value())
          fail(keyword, "a second " + quote(keyword.word));
        keyword.word == "type" ? void(type = read_type()) : void(start = next());
      } else if (keyword.word == "input" || keyword.word == "output" || keyword.word == "loc") {
        declare(keyword.word);
      } else if (keyword.word == "trans") {
        transitions.push_back(at_++);
        transition(0, false);
      } else {
        fail(keyword, "expected type, input, output, loc, init or trans, and found " + quote(keyword.text()));
      }
    }
    if (!type || !start) Lines("", program_.source).fail(type ? "there is no 'init'" : "there is no 'type'");
    program_.objective = *type;
    program_.start = location(*start);
    std::set<int> given;
    for (const std::size_t position : transitions) {
      at_ = position;
      const Sexpr& name = next();
      if (!given.insert(location(name)).second) fail(name, quote(name.word) + " has two transitions");
      program_.locations[location(name)].transition = transition(0, true);
    }
    return std::move(program_);
  }

 private:
  [[noreturn]] void fail(const Sexpr& at, const std::string& cause) const {
    Lines("", program_.source).fail_at(at.line, cause);
  }

  const Sexpr& next() {
    if (at_ >= items_.size()) fail(items_.back(), "the file ends too soon");
    return items_[at_++];
  }

  void expect(const std::string& word) {
    if (const Sexpr& found = next(); found.word != word)
      fail(found, "expected '" + word + "', and found " + quote(found.text()));
  }

  Objective read_type() {
    // In the order of `Objective`.
    static const std::vector<std::string_view> names = {"Safety", "Reach", "Buechi", "coBuechi", "Parity"};
    const Sexpr& type = next();
    const auto found = std::ranges::find(names, type.word);
    if (found == names.end()) fail(type, quote(type.text()) + " is not a type" + did_you_mean(type.word, names));
    return static_cast<Objective>(found - names.begin());
  }

  void declare(const std::string& kind) {
    static const std::map<std::string, Sort> sorts = {{"Bool", Sort::kBool},
                                                      {"Int", Sort::kInt},
                                                      {"BInt", Sort::kInt},
                                                      {"Real", Sort::kReal},
                                                      {"BReal", Sort::kReal}};
    const Sexpr& name = next();
    const Sexpr& second = next();
    Names& taken = kind == "loc" ? locations_ : variables_;
    if (name.word.empty() || (kind != "loc" && Rational::parse(name.word)) || taken.find(name.word))
      fail(name, quote(name.text()) + " is no name, or is declared twice");
    const int number = taken.add(name.word);
    if (kind == "loc") {
      if (parse_integer(second.word).value_or(-1) < 0) fail(second, "expected a rank");
      program_.locations.push_back(
          {name.word, parse_integer(second.word).value(), {.location = number, .line = name.line}});
      return;
    }
    if (!sorts.contains(second.word)) fail(second, "expected Bool, Int or Real");
    (kind == "input" ? program_.inputs : program_.outputs).push_back({name.word, sorts.at(second.word)});
  }

  int location(const Sexpr& name) const {
    if (!locations_.find(name.word)) fail(name, quote(name.text()) + " is not a location");
    return locations_.find(name.word).value();
  }

  Update update(const Sexpr& values, const Sexpr& target) const {
    Update made{{}, location(target)};
    if (!values.word.empty()) fail(values, "expected a list of updates");
    for (const Sexpr& pair : values.items) {
      const auto output = static_cast<int>(std::ranges::find(program_.outputs, pair.head(), &Declared::name) -
                                           program_.outputs.begin());
      if (pair.items.size() != 2 || output == std::ssize(program_.outputs))
        fail(pair, "expected an output and its new value");
      if (std::ranges::count(made.values, output, &std::pair<int, Sexpr>::first) > 0)
        fail(pair, quote(pair.head()) + " is updated twice");
      made.values.emplace_back(output, pair.items[1]);
    }
    return made;
  }

  Transition transition(int depth, bool resolve) {
    constexpr int kMostNesting = 500;
    const Sexpr& first = next();
    Transition made{.line = first.line};
    if (depth > kMostNesting)
      fail(first, "this is nested past the limit of " + std::to_string(kMostNesting) + " levels");
    if (first.word == "if") {
      made.test = next();
      for (const char* word : {"then", "else"}) {
        expect(word);
        made.branches.push_back(transition(depth + 1, resolve));
      }
    } else if (first.word == "sys") {
      const std::vector<Sexpr>& list = next().items;
      if (list.empty() || list.size() % 2 != 0) fail(first, "expected updates, each with its location");
      for (std::size_t i = 0; resolve && i < list.size(); i += 2) made.updates.push_back(update(list[i], list[i + 1]));
    } else if (resolve) {
      made.location = location(first);
    }
    return made;
  }

  std::vector<Sexpr> items_;
  std::size_t at_ = 0;
  Names locations_;
  Names variables_;
  Program program_;
};

class ReactiveScript final : public Script {
 public:
  explicit ReactiveScript(const SourceFile& file) : program_(std::make_shared<const Program>(read_program(file))) {}

  [[nodiscard]] std::string player(int number) const override { return number == 0 ? "system" : "environment"; }
  [[nodiscard]] Rules compile(int hero) const override { return rpg::compile(*program_, hero); }
  [[nodiscard]] Source source() const override { return program_; }
  [[nodiscard]] std::string key() const override {
    return "The environment gives the first outputs, and then each step's inputs, joined by commas. The system gives "
           "an update's number, from 1.";
  }

 private:
  std::shared_ptr<const Program> program_;
};

}  // namespace

Program read_program(const SourceFile& file) { return Reader(file).read(); }

}  // namespace rpg

FrontEnd rpg_front_end() {
  return {"rpg",
          {".rpg"},
          1,
          "type",
          {},
          [](const std::vector<SourceFile>& files, const Field& /*question*/) -> std::shared_ptr<const Script> {
            return std::make_shared<rpg::ReactiveScript>(files[0]);
          }};
}

}  // namespace synth
