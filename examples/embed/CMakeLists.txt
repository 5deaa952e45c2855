# cmake -S examples/embed -B embed -DCMAKE_PREFIX_PATH=<where synth is installed> && cmake --build embed
cmake_minimum_required(VERSION 3.25)
project(embed LANGUAGES CXX)

find_package(synth REQUIRED)
add_executable(embed main.cpp)
target_link_libraries(embed PRIVATE synth::synth)
