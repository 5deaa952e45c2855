#include "referees/language/interpreter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/budget.hpp"
#include "referees/language/window.hpp"

namespace synth::language {
namespace {

void store(const Program& program, Evaluation& memory, const Name& name, int cell, const Rational& value, Where at) {
  if (!memory.contains(name.type, value)) {
    throw Fault(at, fmt::format("{} is outside the type of {}", program.spell(name.kind, value),
                                program.entry_name(name, cell - name.cell)));
  }
  memory.cells[cell] = value;
}

}  // namespace

Interpreter::Interpreter(const Program& program, const Values& parameters)
    : program_(&program), memory_(program), frames_{{&program.body}} {
  for (std::size_t i = 0; const int name : program.parameters)
    memory_.cells[program.names[name].cell] = parameters.at(i++);
  run();
}

bool Interpreter::same_position(const Interpreter& other) const {
  const auto place = [](const Frame& frame) {
    const Domain last = frame.runs && frame.run < frame.runs->size() ? (*frame.runs)[frame.run].last : Domain();
    return std::tuple(frame.block, frame.next, frame.run, frame.pass, last.size, last.list ? *last.list : Values());
  };
  return std::ranges::equal(frames_, other.frames_, {}, place, place) && memory_.cells == other.memory_.cells;
}

/// A position that comes back with no pick in between is endless play. Brent's method finds it.
void Interpreter::run() {
  constexpr Count kFirstLook = 1024;
  constexpr Count kMostTries = 200'000;
  std::optional<Interpreter> earlier;
  running_ = true;
  try {
    for (Count steps = 1; running_; ++steps) {
      poll();
      step();
      if (running_ && earlier && same_position(*earlier))
        std::tie(status_, running_) = std::pair(Status::kEndless, false);
      if (steps >= kFirstLook && std::has_single_bit(static_cast<std::uint64_t>(steps))) earlier = *this;
    }
  } catch (const Fault& fault) {
    status_ = Status::kFaulted;
    fault_ = program_->message(fault.at, fault.what());
  }
  if (status_ != Status::kPicking || !for_each_choice(kMostTries, [](const Values&) { return false; })) return;
  status_ = Status::kWon;
  player_ = 1 - player_;
}

void Interpreter::step() {
  Frame& frame = frames_.back();
  if (frame.next < frame.block->size()) {
    execute((*frame.block)[frame.next++]);
  } else if (frames_.size() == 1) {
    execute({Statement::Form::kDraw});
  } else {
    variables_.resize(frame.outer_variables);
    frame.next = 0;
    if (frame.loop == nullptr || !next_pass(frame)) frames_.pop_back();
  }
}

bool Interpreter::next_pass(Frame& frame) {
  const Statement& loop = *frame.loop;
  if (loop.form == Statement::Form::kWhile) return memory_.holds(loop.parts[0]);
  for (; frame.run < frame.runs->size(); ++frame.run, frame.pass = 0) {
    for (const auto& [earlier, last] = (*frame.runs)[frame.run]; frame.pass < last.size;) {
      poll();
      for (std::size_t i = 0; i < loop.names.size(); ++i)
        memory_.cells[program_->names[loop.names[i]].cell] = i < earlier.size() ? earlier[i] : last[frame.pass];
      frame.pass = frame.pass + 1;
      if (memory_.holds(loop.parts[0])) return true;
    }
  }
  return false;
}

void Interpreter::list_runs(const Statement& loop, Values& earlier, std::vector<Run>& runs) {
  const Name& name = program_->names[loop.names[earlier.size()]];
  const Domain values = memory_.domain(name.type);
  if (earlier.size() + 1 == loop.names.size()) {
    runs.push_back({earlier, values});
    return;
  }
  for (Rational index; index < values.size; index = index + 1) {
    poll();
    earlier.push_back(memory_.cells[name.cell] = values[index]);
    list_runs(loop, earlier, runs);
    earlier.pop_back();
  }
}

void Interpreter::declare(const Name& name, const Node& value) {
  for (int offset = 0; offset < name.size; ++offset) {
    int rest = offset;
    for (auto axis = name.axes.rbegin(); axis != name.axes.rend(); rest /= static_cast<int>(axis++->values.size())) {
      if (axis->name >= 0) memory_.cells[program_->names[axis->name].cell] = axis->values[rest % axis->values.size()];
    }
    store(*program_, memory_, name, name.cell + offset, memory_.value(value.entry(offset)), value.entry(offset).at);
  }
}

void Interpreter::assign(const std::vector<Node>& parts) {
  const std::size_t targets = parts.size() / 2;
  std::vector<std::tuple<std::size_t, int, Rational>> stores;
  for (std::size_t i = 0; i < targets; ++i) {
    memory_.for_each(parts[i].binders, [&] {
      const int cell = memory_.cell_of(parts[i]);
      stores.emplace_back(i, cell, memory_.value(parts[targets + i]));
      return true;
    });
  }
  for (const auto& [i, cell, value] : stores)
    store(*program_, memory_, program_->names[parts[i].name], cell, value, parts[targets + i].at);
}

void Interpreter::execute(const Statement& statement) {
  using enum Statement::Form;
  const std::vector<Node>& parts = statement.parts;
  Frame inner{&statement.body, statement.body.size(), variables_.size(), &statement};
  switch (statement.form) {
    case kPick: pending_ = &statement; [[fallthrough]];
    case kWins: player_ = memory_.player(parts[0]); [[fallthrough]];
    case kDraw:
      // No finite play depends on the condition, unless testing it is a fault.
      if (statement.form == kPick && program_->tests_often(statement)) memory_.value(program_->often.value());
      running_ = false;
      if (statement.form != kPick) status_ = statement.form == kWins ? Status::kWon : Status::kDrawn;
      break;
    case kVar:
      for (std::size_t i = 0; i < parts.size(); ++i)
        declare(program_->names[variables_.emplace_back(statement.names[i])], parts[i]);
      break;
    case kLet:
      for (int i = 0; i < program_->names[statement.names[0]].size; ++i)
        memory_.cells[program_->names[statement.names[0]].cell + i] = memory_.value(parts[0].entry(i));
      break;
    case kScore:
      score_ = memory_.value(parts[0]);
      execute({kDraw});
      break;
    case kHint: break;
    case kAssign: assign(parts); break;
    case kIf:
      frames_.push_back({memory_.holds(parts[0]) ? &statement.body : &statement.otherwise, 0, variables_.size()});
      break;
    case kFor: {
      std::vector<Run> runs;
      Values earlier;
      list_runs(statement, earlier, runs);
      inner.runs = std::make_shared<const std::vector<Run>>(std::move(runs));
      [[fallthrough]];
    }
    case kWhile: frames_.push_back(std::move(inner));
  }
}

std::vector<const Name*> Interpreter::picked_names() const {
  std::vector<const Name*> names;
  for (const int name : pending_->names) names.insert(names.end(), program_->names[name].size, &program_->names[name]);
  return names;
}

bool Interpreter::allows(const Values& values) {
  auto value = values.begin();
  for (const int index : pending_->names) {
    const Name& name = program_->names[index];
    for (int cell = name.cell; cell < name.cell + name.size; ++cell) {
      if (value == values.end() || !memory_.contains(name.type, *value)) return false;
      memory_.cells[cell] = *value++;
    }
  }
  return value == values.end() && memory_.holds(pending_->parts[1]);
}

Interpreter::Choice Interpreter::judge(const Values& values) {
  try {
    return allows(values) ? Choice::kLegal : Choice::kIllegal;
  } catch (const Fault&) {
    return Choice::kFaulty;
  }
}

void Interpreter::pick(const Values& values) {
  try {
    invariant(allows(values), "a move that is played is legal");
  } catch (const Fault& fault) {
    status_ = Status::kFaulted;
    fault_ = program_->message(fault.at, fault.what());
    return;
  }
  variables_.insert(variables_.end(), pending_->names.begin(), pending_->names.end());
  run();
}

bool Interpreter::for_each_choice(Count most, const std::function<bool(const Values&)>& visit) {
  const std::vector<const Name*> names = picked_names();
  Values values(names.size());
  const std::function<bool(std::size_t, int)> extend = [&](std::size_t done, int offset) {
    poll();
    if (--most < 0) return false;
    if (done == names.size()) return judge(values) == Choice::kIllegal || visit(values);
    const Name& name = *names[done];
    Domain domain;
    try {
      const auto window =
          name.type.is_finite() ? memory_.domain(name.type) : window_of_pick(*program_, *pending_, memory_, done);
      if (!window) return false;
      domain = *window;
    } catch (const Fault&) {
      for (std::size_t i = done; i < names.size(); ++i)
        values[i] = names[i]->type.values.empty() ? 0 : names[i]->type.values[0];
      return visit(values);
    }
    for (Rational index; index < domain.size; index = index + 1) {
      if (domain.list && index > 0 && domain[index] == domain[index - 1]) continue;
      memory_.cells[name.cell + offset] = values[done] = domain[index];
      if (!extend(done + 1, (offset + 1) % name.size)) return false;
    }
    return true;
  };
  return extend(0, 0);
}

std::optional<Values> Interpreter::draw(Random& random) {
  constexpr int kSpread = 12;
  Values values;
  for (const int index : pending_->names) {
    const Name& name = program_->names[index];
    for (int cell = name.cell; cell < name.cell + name.size; ++cell) {
      Rational value = random.between(-kSpread, kSpread);
      if (name.type.form == Type::Form::kReal) value = value / random.between(1, kSpread);
      try {
        if (name.type.is_finite()) {
          const Domain domain = memory_.domain(name.type);
          if (domain.size == 0) return std::nullopt;
          value = domain[(domain.size * random.between(0, kMostCount - 1) / static_cast<int>(kMostCount)).floor()];
        }
      } catch (const Fault&) {
        return std::nullopt;
      }
      values.push_back(memory_.cells[cell] = value);
    }
  }
  return values;
}

}  // namespace synth::language
