#include "kernel/games/language/code.hpp"

#include <algorithm>
#include <array>

namespace synth::language {
namespace {

bool contains_statement(const Block& block, Statement::Form form) {
  return std::ranges::any_of(block, [&](const Statement& statement) {
    return statement.form == form || contains_statement(statement.body, form) ||
           contains_statement(statement.otherwise, form);
  });
}

class Flattener {
 public:
  using Do = Instruction::Do;
  Flattener(const Program& program, Code& code) : program_(program), code_(code) {}

  /// `repeats` says that the block may run many times between two picks.
  void add_block(const Block& block, bool repeats) {
    std::vector<int> declared;
    for (const Statement& statement : block) {
      if (statement.form == Statement::Form::kIf) {
        add_if(statement, repeats);
      } else if (statement.form == Statement::Form::kFor) {
        add_for(statement);
      } else if (statement.form == Statement::Form::kWhile) {
        const int head = add({Do::kHead, &statement});
        const int test = add({Do::kTest, &statement});
        add_block(statement.body, !contains_statement(statement.body, Statement::Form::kPick));
        code_.instructions[test].target = add({Do::kJump, &statement, head}) + 1;
      } else {
        add({Do::kStatement, &statement});
        for (const int name : statement.names) add_cells(name, declared);
      }
    }
    if (!declared.empty()) add({.action = Do::kForget, .statement = &block.back(), .cells = declared});
  }

  int add(Instruction instruction) {
    code_.instructions.push_back(std::move(instruction));
    return here() - 1;
  }

 private:
  [[nodiscard]] int here() const { return static_cast<int>(code_.instructions.size()); }

  void add_cells(int name, std::vector<int>& cells) const {
    for (int i = 0; i < program_.names[name].size; ++i) cells.push_back(program_.names[name].cell + i);
  }

  /// The binder of a `repeat` has no name, and goes by its place in the file.
  [[nodiscard]] std::string binder_title(const Statement& loop, std::size_t index) const {
    const Name& name = program_.names[loop.names[index]];
    return spell(name.at) == spell(loop.at) ? spell(loop.at) : name.text;
  }

  int new_cell(bool specialises, std::string title) {
    code_.titles[static_cast<int>(code_.owners.size())] = std::move(title);
    code_.specialises.push_back(specialises);
    code_.owners.push_back(-1);
    return static_cast<int>(code_.owners.size()) - 1;
  }

  [[nodiscard]] bool reads_only_a_board(const Node& test) const {
    bool board = false;
    for (const int index : program_.reads(test)) {
      const Name& name = program_.names[index];
      board = board || (name.size > 1 && name.assigned);
      if (name.size == 1 && (!code_.specialises[name.cell] || (name.role == Name::Role::kLet && !name.fixed)))
        return false;
    }
    return board;
  }

  void add_if(const Statement& statement, bool repeats) {
    const bool ends =
        statement.body.size() == 1 && statement.otherwise.empty() &&
        (statement.body[0].form == Statement::Form::kWins || statement.body[0].form == Statement::Form::kDraw);
    if (ends && !repeats && reads_only_a_board(statement.parts[0])) add({Do::kCut, &statement});
    const int test = add({Do::kTest, &statement});
    add_block(statement.body, repeats);
    const int jump = add({Do::kJump, &statement});
    add_block(statement.otherwise, repeats);
    code_.instructions[test].target = jump + 1;
    code_.instructions[jump].target = here();
  }

  void add_for(const Statement& loop) {
    std::set<int> read;
    for (const int name : loop.names) {
      const Type& type = program_.names[name].type;
      if (name != loop.names[0] || type.is_computed()) read.merge(program_.reads(type));
    }
    std::vector<int> pairs;
    std::vector<int> copies;
    for (const int index : read) {
      const Name& name = program_.names[index];
      if (name.is_open && name.assigned)
        program_.fail(loop.at, "only the first range of a loop can read an array of open size");
      for (int offset = 0; name.assigned && offset < name.size; ++offset) {
        const std::string title = "entry(" + binder_title(loop, 0) + ", " + program_.entry_name(name, offset) + ")";
        pairs.insert(pairs.end(), {name.cell + offset, copies.emplace_back(new_cell(false, title))});
        if (is_multiset(name.kind)) code_.originals[copies.back()] = name.cell + offset;
      }
    }
    const int enter = add({.action = Do::kEnter, .statement = &loop, .cells = pairs});
    add_binder(loop, 0, pairs);
    code_.instructions[enter].target = add({.action = Do::kForget, .statement = &loop, .cells = copies});
  }

  void add_binder(const Statement& loop, std::size_t index, const std::vector<int>& pairs) {
    const bool has_picks = contains_statement(loop.body, Statement::Form::kPick);
    if (index == loop.names.size()) {
      const int test = add({Do::kTest, &loop});
      add_block(loop.body, !has_picks);
      code_.instructions[test].target = here();
      return;
    }
    std::vector<int> own;
    constexpr std::array<const char*, kLoopCells> kTitles = {"first(", "last(", "stop(", "index(", "index("};
    for (int i = 0; i < kLoopCells; ++i)
      own.push_back(new_cell(i != kFreeIndex, kTitles[i] + binder_title(loop, index) + ")"));
    if (const Name& name = program_.names[loop.names[index]]; binder_title(loop, index) != name.text)
      code_.titles[name.cell] = "pass(" + binder_title(loop, index) + ")";
    const auto add_own = [&](Do action) { return add({action, &loop, 0, 0, loop.names[index], own[0], has_picks}); };
    code_.instructions[add_own(Do::kStart)].cells = pairs;
    const int head = add_own(Do::kHead);
    const int step = add_own(Do::kStep);
    code_.instructions[step].cells = pairs;
    add_binder(loop, index + 1, pairs);
    code_.instructions[step].skip = add_own(Do::kNext);
    code_.instructions[step].target = add({Do::kJump, &loop, head}) + 1;
    add({.action = Do::kForget, .statement = &loop, .cells = own});
  }

  const Program& program_;
  Code& code_;
};

}  // namespace

std::string spell(Where at) { return std::to_string(at.line) + ":" + std::to_string(at.column + 1); }

Code::Code(const Program& program) : specialises(program.cells), owners(program.cells, -1) {
  static const Statement end{Statement::Form::kDraw};
  for (int index = 0; const Name& name : program.names) {
    const bool is_player = name.kind == Kind::kSymbol && name.axes.empty() && name.type.values == Values{0, 1};
    for (int cell = name.cell; cell < name.cell + name.size; ++cell) {
      specialises[cell] = is_player || (!name.assigned && name.role != Name::Role::kPicked);
      owners[cell] = index;
    }
    ++index;
  }
  Flattener flattener(program, *this);
  flattener.add_block(program.body, false);
  flattener.add({Instruction::Do::kStatement, &end});
}

}  // namespace synth::language
