#include "api/table.hpp"

#include "api/common/values.hpp"
#include "api/long_run.hpp"
#include "base/budget.hpp"

namespace synth {

Entries::Entries(QuestionFlags given) : given_(std::move(given)) {
  for (const Option& option : given_.row().options) {
    const std::string key(option.key);
    if (!given_.values.contains(key) || key == "for") continue;
    const Json::json_pointer place = Json::json_pointer() / key;
    if (option.kind == Option::Kind::kCount || option.kind == Option::Kind::kText) add_if_range(key, place, option);
    if (option.kind != Option::Kind::kAssignments || !given_.values[key].is_object()) continue;
    for (const auto& item : given_.values[key].items()) add_if_range(item.key(), place / item.key(), option);
  }
}

void Entries::add_if_range(const std::string& name, const Json::json_pointer& place, const Option& option) {
  constexpr Count kMostEntries = 100'000;
  const Json& value = given_.values.at(place);
  const std::string word = value.is_string() ? value.get<std::string>() : "";
  const std::size_t dots = word.find("..");
  if (dots == std::string::npos) return;
  const bool numeric = option.kind == Option::Kind::kCount;
  const Count least = numeric ? 0 : -kMostCount;
  const Count first = parse_count(name, trimmed(word.substr(0, dots)), least, option.most);
  const Count last = parse_count(name, trimmed(word.substr(dots + 2)), least, option.most);
  if (first > last) throw InputError("the range " + quote(word) + " is empty");
  if (std::ranges::count(ranges_, name, &CountRange::name) > 0)
    throw InputError("two ranges are named " + quote(name) + ", which a table cannot tell apart");
  ranges_.push_back({name, place, first, last - first + 1, numeric});
  size_ *= ranges_.back().count;
  if (size_ > kMostEntries)
    throw InputError("the ranges pass the limit of " + std::to_string(kMostEntries) + " entries");
}

Json Entries::chosen(Count index) const {
  Json values = Json::object();
  Count stride = size_;
  for (const CountRange& range : ranges_) {
    stride /= range.count;
    values[range.name] = range.first + (index / stride % range.count);
  }
  return values;
}

QuestionFlags Entries::operator[](Count index) const {
  QuestionFlags entry = given_;
  entry.chosen = chosen(index);
  for (const CountRange& range : ranges_) {
    const Json& value = entry.chosen[range.name];
    entry.values[range.place] = range.numeric ? value : Json(dump(value));
  }
  return entry;
}

QuestionFlags Entries::pattern() const {
  QuestionFlags open = given_;
  for (const CountRange& range : ranges_) open.values[range.place] = "..";
  return open;
}

Json entry_json(const Json& chosen, const Bulletin& reply, const Enquiry& enquiry, double seconds) {
  Json entry = {{"set", chosen}};
  entry.update(reply_json(reply, enquiry, seconds));
  return entry;
}

void enquire_each(const Entries& entries, const Enquiry& enquiry,
                  const std::function<void(const Bulletin&, const Json&)>& each) {
  require_no_long_run(enquiry);
  for (Count index = 0; index < entries.size(); ++index) {
    const QuestionFlags flags = entries[index];
    Bulletin reply;
    const auto start = std::chrono::steady_clock::now();
    try {
      within_seconds(enquiry.seconds,
                     [&] { enquire(flags, enquiry, [&](const Bulletin& latest) { reply = latest; }); });
    } catch (const Stopped& stop) {
      if (stop.reason == Reason::kInterrupted) throw;
      reply.stop(stop);
    }
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    each(reply, entry_json(flags.chosen, reply, enquiry, seconds.count()));
  }
}

}  // namespace synth
