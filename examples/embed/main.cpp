// Asks a question, and then checks its certificate as a sceptic would.
#include <iostream>
#include <synth/synth.hpp>

int main() {
  try {
    const synth::Result result = synth::solve(R"({"game": "imo2018", "board": 8, "k": 16})");
    std::cout << result.json << '\n';
    return result.answer && synth::check(result.certificate).answer == result.answer ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
