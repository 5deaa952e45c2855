// One pass over the tokens, which resolves names and checks types as it goes.
#pragma once

#include "kernel/games/language/evaluation.hpp"
#include "kernel/games/language/kinds.hpp"
#include "kernel/games/language/tokens.hpp"

namespace synth::language {

/// Is shown things as they are parsed, and cannot change them.
struct Onlooker {
  virtual ~Onlooker() = default;
  virtual void check_numbers(const Tokens& /*tokens*/) {}
  virtual void check_list(const Type& /*list*/, int /*known*/) {}
  virtual void check_comparison(const Node& /*node*/) {}
  virtual void check_strays() {}
  virtual void note_symbol(Where /*at*/) {}
  virtual void note_mention(const Name& /*symbol*/) {}
  virtual void note_value(int /*name*/, const Node& /*value*/) {}
};

class Parser {
 public:
  Parser(Program& program, Onlooker& onlooker)
      : program_(program), tokens_(program), kinds_(program), onlooker_(onlooker), constants_(program) {}

  void parse_file();

 private:
  /// What a list of binders is for.
  enum class Use : std::uint8_t { kVar, kPick, kLoop, kQuantifier, kParam };
  /// Counts the depth of the recursion, for the life of the object.
  class Deeper {
   public:
    explicit Deeper(Parser& parser);
    ~Deeper() { --parser_.depth_; }
    Deeper(const Deeper&) = delete;
    Deeper& operator=(const Deeper&) = delete;

   private:
    Parser& parser_;
  };

  // parse_names.cpp
  [[nodiscard]] std::optional<int> find(std::string_view text) const;
  [[noreturn]] void unknown_name(const Token& token, std::vector<std::string_view> also) const;
  int add_name(Name name);
  void bring_into_scope(int name, bool may_hide);
  void leave_scope(std::size_t size);
  int add_symbol(const Token& token);
  [[nodiscard]] bool is_fixed(const std::set<int>& reads) const;
  Rational constant(const Node& node, std::string_view what);
  Type type(bool declares);
  /// Whether a list in braces comes next, and is not the start of a sum of multisets.
  [[nodiscard]] bool sees_list() const;
  Type list_type();
  Type multiset_type();
  Axis axis(Use use);
  std::vector<int> binders(Use use);

  // parse_expressions.cpp
  Node expression();
  Node checked(Kind kind);
  Node built(Node node) const;
  Node logic(Node::Form form);
  Node comparison();
  Node membership(Node among);
  Node sum();
  Node product();
  Node operand();
  Node primary();
  Node braced();
  Node bracketed();
  Node named();
  Node indexed(const Token& token, int found);
  Node built_in(const Token& token);
  std::vector<Node> expressions(std::string_view closing);

  Node quantifier(Node node);
  [[nodiscard]] bool looks_like_multiset(const Node& node) const;

  // parse_arrays.cpp
  /// Its entries, the last index fastest, and its length along each axis.
  struct Array {
    Node entries;
    std::vector<int> shape;
  };
  /// Where a literal comes next, or an array's name with no index.
  std::optional<Array> array();
  Array array_literal();
  Array array_setting(const Token& name);
  int name_array(Name name, const Array& whole, Block* into);
  Node first_value(const Name& name);
  std::optional<Node> open_length();
  [[nodiscard]] bool sees_slice() const;
  Node slice();

  // parse_definitions.cpp
  void players();
  bool declaration();
  void pass_often();
  void read_often();
  void param();
  void open_params();
  void def();
  void check_recursion(const Node& node, bool allowed) const;

  // parse_statements.cpp
  void statements(Block& into, bool top);
  Block block();
  void statement(Block& into);
  Statement variables();
  void let(Name name, Node value, Block& into);
  Statement conditional();
  Statement loop();
  Statement assignment(Node first);
  Node increased(Node old, const Token& sign, Node change) const;
  Statement pick_or_win(Node player, Where at);
  void check_plays(const Block& body);
  Statement hint();
  [[nodiscard]] bool if_gives_player() const;
  Node test();
  /// After `where`, if that comes next.
  Node condition();

  Program& program_;
  Tokens tokens_;
  Kinds kinds_;
  Onlooker& onlooker_;
  Evaluation constants_;
  /// The names in scope, in the order of their declaration, and by their text. Symbols are in the map alone.
  std::vector<int> scope_;
  std::map<std::string, std::vector<int>, std::less<>> visible_;
  int depth_ = 0;
  /// The `def` whose body is being read, or -1.
  int defining_ = -1;
  /// Where the condition after `often` starts and ends among the tokens.
  std::optional<std::pair<std::size_t, std::size_t>> often_;
};

template <class... Parts>
Node node_of(Node::Form form, Where at, Parts... parts) {
  Node node{form, at};
  (node.parts.push_back(std::move(parts)), ...);
  return node;
}

inline Node literal(Where at, Kind kind, Rational value) { return {.at = at, .value = std::move(value), .kind = kind}; }

}  // namespace synth::language
