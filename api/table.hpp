// A question for each value of some ranges, such as 3..8.
#pragma once

#include "api/enquiry.hpp"

namespace synth {

/// One question for each choice of values from the ranges, the last changing fastest.
class Entries {
 public:
  /// Throws `InputError` where a range is malformed or empty, or they pass the limit.
  explicit Entries(QuestionFlags given);

  [[nodiscard]] bool has_ranges() const { return !ranges_.empty(); }
  [[nodiscard]] Count size() const { return size_; }
  QuestionFlags operator[](Count index) const;
  /// The entry's value from each range, by its name.
  [[nodiscard]] Json chosen(Count index) const;
  [[nodiscard]] const QuestionFlags& given() const { return given_; }
  /// The same, with ".." in place of each range.
  [[nodiscard]] QuestionFlags pattern() const;

 private:
  struct CountRange {
    std::string name;
    Json::json_pointer place;
    Count first;
    Count count;
    /// Whether the question takes the value as a number, and not as text.
    bool numeric;
  };
  void add_if_range(const std::string& name, const Json::json_pointer& place, const Option& option);

  QuestionFlags given_;
  std::vector<CountRange> ranges_;
  Count size_ = 1;
};

Json entry_json(const Json& chosen, const Bulletin& reply, const Enquiry& enquiry, double seconds);

/// The time limit is for each entry. Throws `Stopped` only where the work is interrupted.
void enquire_each(const Entries& entries, const Enquiry& enquiry,
                  const std::function<void(const Bulletin& reply, const Json& entry)>& each);

}  // namespace synth
