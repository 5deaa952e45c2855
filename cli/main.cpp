#include "cli/command.hpp"

int main(int argc, char** argv) { return synth::run_command_line(argc, argv); }
