// The lemma search: depth first on every core, with a table of positions up to symmetry.
#pragma once

#include <functional>

#include "base/json.hpp"
#include "encode/ply.hpp"
#include "solvers/sat.hpp"
#include "synth/guides/guide.hpp"
#include "synth/long_run.hpp"
#include "synth/search/archive.hpp"

namespace synth {

/// The share of the memory that a search gives its lemmas. The rest is for their table, and for the proof as it is
/// copied out.
inline constexpr double kShareForLemmas = 0.35;

class Search {
 public:
  using NewWalker = std::function<std::unique_ptr<Walker>(SharedSearch&)>;
  Search(std::unique_ptr<SharedSearch> shared, const NewWalker& new_walker);
  /// On an arena. `bytes` is for the lemmas that it keeps. With `plies`, it solves their unrolled QBF.
  Search(const std::function<std::unique_ptr<Guide>()>& new_guide, const SymmetryGroup& group, SatSolvers& solvers,
         int threads, double bytes, const std::optional<Plies>& plies = std::nullopt);

  /// From now on it saves its work, and starts from what has been saved. `identity` is all that its lemmas depend on.
  void keep_in(const LongRun& long_run, const Json& identity, std::unique_ptr<SearchNotes> notes);
  /// The question that `decide` is about, as jobs are to ask it.
  void set_question(Json question) { question_ = std::move(question); }

  /// Goes on for about so many more positions.
  std::optional<Outcome> decide(double positions);
  /// Of the outcome that was found last. After the `last` proof, the search is used up.
  Proof proof_of(const Outcome& outcome, bool last);
  /// Both of those, for a search with one question.
  std::optional<Proof> run(double positions);

  [[nodiscard]] const SharedSearch& shared() const { return *shared_; }
  /// How often it has run out of room, and dropped lemmas.
  [[nodiscard]] int times_forgotten() const { return shared_->store.times_forgotten(); }

 private:
  std::optional<Outcome> run_walkers(double end);
  void make_room();
  /// Beside the costly lemmas, `kAll` saves all that the walkers' paths have proved, and waits for the disk.
  enum class Saving : std::uint8_t { kCostly, kAll };
  /// Saves `root` too, unless that is `kNoRef`.
  void save(Ref root, Saving how = Saving::kAll);
  void load(bool resumes);
  void plan_next_save();
  void hand_to_jobs();
  void wait_for_jobs();
  [[nodiscard]] double work_between_saves() const;
  [[nodiscard]] bool is_job() const {
    return archive_ && long_run_->own_task.filename() == archive_->folder().filename();
  }
  [[nodiscard]] Path done_file() const;

  std::unique_ptr<SharedSearch> shared_;
  std::vector<std::unique_ptr<Walker>> walkers_;
  const LongRun* long_run_ = nullptr;
  std::optional<Archive> archive_;
  Json question_;
  /// The last task that jobs were given.
  Path handed_over_;
  /// The seconds that a job has spent waiting for others.
  double waited_ = 0;
};

}  // namespace synth
