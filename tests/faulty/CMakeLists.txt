add_executable(faulty_profdb faulty_profdb.c)
target_link_libraries(faulty_profdb PRIVATE profdb_core)
target_link_options(faulty_profdb PRIVATE -Wl,--wrap=read)
set_target_properties(faulty_profdb PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
