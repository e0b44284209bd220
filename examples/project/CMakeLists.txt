cmake_minimum_required(VERSION 3.20)
# Before `project`, and unless -DCMAKE_C_COMPILER names one.
find_program(CMAKE_C_COMPILER cbcc REQUIRED)
project(count LANGUAGES C)

add_library(words words.cbc)
add_executable(count main.cbc)
target_link_libraries(count PRIVATE words)

# CMake passes over a file whose extension it does not know.
set_source_files_properties(main.cbc words.cbc PROPERTIES LANGUAGE C)
