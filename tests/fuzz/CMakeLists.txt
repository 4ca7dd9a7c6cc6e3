add_executable(fuzz_replay replay.c targets.c)
target_link_libraries(fuzz_replay PRIVATE profdb_core)
file(GLOB corpus CONFIGURE_DEPENDS corpus/*/*)
add_test(NAME fuzz_replay COMMAND fuzz_replay ${corpus})

# Only clang can link this. It is listed regardless, so that clang-tidy knows how it is compiled.
add_executable(fuzzer EXCLUDE_FROM_ALL libfuzzer.c targets.c)
target_link_libraries(fuzzer PRIVATE profdb_core)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
