#include "cli/common/programs.hpp"

int main(int argc, char** argv) { return synth::run_synth(argc, argv); }
