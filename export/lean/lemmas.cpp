// A proof's lemmas for the checker in lemmas.lean. That knows no symmetry, so each image that play can meet is a lemma
// of its own. It also takes a move whole, where the proof may take its values one by one.
#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <numeric>
#include <ranges>

#include "base/poll.hpp"
#include "export/lean/fact_list.hpp"
#include "export/lean/finite.hpp"
#include "export/lean/lemma_table.hpp"
#include "export/lean/table.hpp"
#include "kernel/lemmas/checker.hpp"

namespace synth {
namespace {

/// The symmetries that links have led through, as one. Number 0 is the identity.
class LemmaViews {
 public:
  LemmaViews(const BoundProof& bound, Turns& turns) : bound_(bound), turns_(turns), views_(1) {
    views_[0].sources.resize(static_cast<std::size_t>(bound.binding.words) * kWordBits);
    std::iota(views_[0].sources.begin(), views_[0].sources.end(), 0);
  }

  int after(int view, int symmetry) {
    if (symmetry == 0) return view;
    if (const auto found = products_.find({view, symmetry}); found != products_.end()) return found->second;
    View next = views_[view];
    next.chain.push_back(symmetry - 1);
    for (const FactField& field : bound_.binding.fields) {
      for_each_bit({&field.bits, 1}, [&](int bit) {
        const int fact = (field.word * kWordBits) + bit;
        next.sources[fact] = views_[view].sources[bound_.symmetries[symmetry - 1].sources[fact]];
      });
    }
    const auto number = static_cast<int>(std::ranges::find(views_, next.sources, &View::sources) - views_.begin());
    if (number == std::ssize(views_)) views_.push_back(std::move(next));
    return products_[{view, symmetry}] = number;
  }

  /// The fact of the game that a lemma's fact stands for.
  [[nodiscard]] int fact(int view, int of_lemma) const { return views_[view].sources[of_lemma]; }

  /// The step of the game that a link's move stands for. Null where the stage has no such move.
  const Turns::Step* step(int view, int stage, int move) {
    const auto [entry, fresh] = steps_.try_emplace({view, stage});
    const std::vector<Turns::Step>& all = turns_.steps(turns_.at(stage, true));
    for (int step = 0; fresh && step < std::ssize(all); ++step) {
      int image = step;
      for (const int symmetry : views_[view].chain) image = bound_.symmetries[symmetry].steps[stage].at(image);
      entry->second[all[image].number] = &all[step];
    }
    const auto found = entry->second.find(move);
    return found == entry->second.end() ? nullptr : found->second;
  }

 private:
  struct View {
    std::vector<int> sources;
    std::vector<int> chain;
  };

  const BoundProof& bound_;
  Turns& turns_;
  std::vector<View> views_;
  std::map<std::pair<int, int>, int> products_;
  std::map<std::pair<int, int>, std::map<int, const Turns::Step*>> steps_;
};

/// Those that a variable has in some lemma.
std::map<int, std::set<Rational>> values_in_lemmas(const Binding& binding) {
  std::map<int, std::set<Rational>> values;
  for (const Binding::Stage& stage : binding.stages) {
    const Binding::Site& site = binding.sites[stage.site];
    for (const auto& [variable, listed] : site.listed)
      values[variable].insert(listed.values.begin(), listed.values.end());
    for (std::size_t i = 0; i < site.exact.size(); ++i) values[site.exact[i].variable].insert(stage.values[i]);
  }
  return values;
}

class LemmaMasks {
 public:
  LemmaMasks(const Binding& binding, const LeanPlans& plans, const FactList& facts)
      : binding_(binding), variables_(plans.variables), facts_(facts) {}

  /// How the lemmas of a stage become masks. A variable that does not matter there may have any value.
  struct Reading {
    Bits common;
    /// By the kernel's fact, or -1.
    std::vector<int> facts;
  };

  const Reading& reading(int index) {
    if (const auto found = readings_.find(index); found != readings_.end()) return found->second;
    const Binding::Stage& stage = binding_.stages[index];
    const Binding::Site& site = binding_.sites[stage.site];
    Reading made{Bits(facts_.size()), std::vector<int>(static_cast<std::size_t>(binding_.words) * kWordBits, -1)};
    for (const int variable : variables_) {
      const std::map<Rational, int>& numbers = facts_.about(variable);
      if (!std::ranges::binary_search(binding_.rules.places[site.place].live, variable)) {
        for (const int fact : std::views::values(numbers)) made.common.set(fact);
      } else if (const auto listed = site.listed.find(variable); listed != site.listed.end()) {
        for (std::size_t i = 0; const Rational& value : listed->second.values)
          made.facts[listed->second.fact(i++)] = numbers.at(value);
      } else {
        const auto exact = std::ranges::find(site.exact, variable, &NamedVariable::variable);
        made.common.set(numbers.at(stage.values.at(exact - site.exact.begin())));
      }
    }
    return readings_[index] = std::move(made);
  }

 private:
  const Binding& binding_;
  const std::vector<int>& variables_;
  const FactList& facts_;
  std::map<int, Reading> readings_;
};

class LemmaWriter {
 public:
  LemmaWriter(const FiniteTask& task, const LeanPlans& plans)
      : task_(task),
        plans_(plans),
        bound_(task.game.rules(), task.proof),
        turns_(bound_.binding),
        views_(bound_, turns_),
        facts_(plans, values_in_lemmas(bound_.binding)),
        masks_(bound_.binding, plans, facts_) {}

  std::optional<FiniteProof> write() {
    // With running totals, a lemma stands for states that are not in its mask.
    if (!facts_.are_few() || !bound_.binding.totals.empty()) return std::nullopt;
    image_of(task_.proof.lemmas.root(), 0);
    for (std::size_t next = 0; next < images_.size();) {
      Image& image = images_[next++];
      add_links(image, image.lemma, image.view, 0);
    }
    for (int number = 0; const auto& entry : by_mask_) entry.second->number = number++;
    const std::string name = fmt::format("{}Lemmas", lean_side(task_.proof.winner).substr(1));
    const std::string check =
        fmt::format("lemmas.check (board.outlines {}) {}", lean_side(task_.proof.winner), task_.must_end);
    const std::string text =
        fmt::format("namespace {0}\n\n{1}{2}{3}\nend {0}\n\n", name, facts_.definitions(), lean_lemma_table(rows()),
                    lean_batches("checked", check, std::ssize(images_), kLemmasInTheorem, task_.native));
    return FiniteProof{
        {text, seconds()},
        fmt::format("Lemmas.{0} (lemmas := {1}.lemmas) {2} {1}.described {1}.checked (by decide +kernel)",
                    task_.must_end ? "wins" : "holdsOut", name, facts_.some_values()),
        {"conditions", "outlines", "lemma_table", "lemmas"}};
  }

 private:
  struct Image {
    LemmaId lemma = kFirstLemma;
    int view = 0;
    int number = 0;
    /// Each has a move's number.
    std::vector<std::pair<Count, const Image*>> links;
  };
  static constexpr Count kLemmasInTheorem = 2048;

  const Image* image_of(LemmaId lemma, int view) {
    const LemmaMasks::Reading& reading = masks_.reading(bound_.stage_of(lemma));
    Bits mask = reading.common;
    for_each_bit(task_.proof.lemmas.facts(lemma), [&](int fact) {
      if (const int own = reading.facts[views_.fact(view, fact)]; own >= 0) mask.set(own);
    });
    Image*& image = by_mask_[{lemma, as_number(mask)}];
    if (image == nullptr) image = &images_.emplace_back(Image{lemma, view});
    return image;
  }

  /// `move` is the number of the values that have been picked on the way from the image's own lemma.
  void add_links(Image& image, LemmaId lemma, int view, Count move) {
    constexpr Count kMostLinks = 1'000'000;
    constexpr Count kMostNativeLinks = 30'000'000;
    poll();
    const Binding::Site& site = bound_.site_of(lemma);
    const Place& place = task_.rules.places[site.place];
    for (const Link& link : task_.proof.lemmas.links(lemma)) {
      const Turns::Step* step = views_.step(view, bound_.stage_of(lemma), link.move);
      if (step == nullptr) continue;
      Count number = move;
      for (std::size_t i = site.picked; const Rational& value : step->picked) {
        const PickDigit& digit = plans_.digits[site.place][i++];
        number += (value - digit.first).count().value() * digit.weight;
      }
      const int picked = site.picked + static_cast<int>(step->picked.size());
      const bool is_whole = picked == std::ssize(place.picks);
      const bool fits = link.lemma != kSettled && bound_.site_of(link.lemma).picked == (is_whole ? 0 : picked);
      const int next_view = views_.after(view, link.symmetry);
      if (fits && !is_whole && bound_.site_of(link.lemma).place == site.place) {
        add_links(image, link.lemma, next_view, number);
      } else if (fits && is_whole) {
        image.links.emplace_back(number, image_of(link.lemma, next_view));
      } else if (place.mover == task_.proof.winner) {
        // The move needs no lemma. Lean looks at how the game ends once this link has failed.
        image.links.emplace_back(number, &image);
      }
      require_fits_lean(static_cast<double>(++links_), task_.native ? kMostNativeLinks : kMostLinks, "links");
      if (place.mover == task_.proof.winner) return;
    }
  }

  [[nodiscard]] std::vector<LemmaRow> rows() const {
    std::vector<LemmaRow> all;
    for (const auto& [key, image] : by_mask_) {
      LemmaRow& row = all.emplace_back(LemmaRow{bound_.site_of(image->lemma).place, key.second});
      for (const auto& [move, target] : image->links) row.links.push_back({move, target->number});
    }
    return all;
  }

  [[nodiscard]] double seconds() const {
    constexpr double kForChecker = 10;
    constexpr double kStepsInSecond = 300;
    constexpr double kNativeStepsInSecond = 8000;
    const auto steps = static_cast<double>(links_ + (2 * std::ssize(images_)));
    return kForChecker + (steps / (task_.native ? kNativeStepsInSecond : kStepsInSecond));
  }

  const FiniteTask& task_;
  const LeanPlans& plans_;
  BoundProof bound_;
  Turns turns_;
  LemmaViews views_;
  FactList facts_;
  LemmaMasks masks_;
  std::deque<Image> images_;
  /// In Lean's order, in which links still point to earlier lemmas.
  std::map<std::pair<LemmaId, mpz_class>, Image*> by_mask_;
  Count links_ = 0;
};

}  // namespace

std::optional<FiniteProof> lean_by_lemmas(const FiniteTask& task) {
  if (task.counts) return std::nullopt;
  const std::optional<LeanPlans> plans = lean_plans(task.rules, task.text);
  return plans ? LemmaWriter(task, *plans).write() : std::nullopt;
}

}  // namespace synth
