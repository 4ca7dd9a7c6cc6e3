# Each unit/test_*.c is a cmocka program, and each test_*.py drives the real command.
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

file(GLOB unit_tests CONFIGURE_DEPENDS unit/test_*.c)
foreach(file IN LISTS unit_tests)
  get_filename_component(name ${file} NAME_WE)
  add_executable(${name} ${file})
  target_link_libraries(${name} PRIVATE profdb_core PkgConfig::CMOCKA)
  add_test(NAME unit_${name} COMMAND ${name})
endforeach()

file(GLOB command_tests CONFIGURE_DEPENDS test_*.py)
foreach(file IN LISTS command_tests)
  get_filename_component(name ${file} NAME_WE)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${file})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT PROFDB_BUILD=${CMAKE_BINARY_DIR} SKIP_RETURN_CODE 77 TIMEOUT 500)
endforeach()

# Programs that the tests need, each with its own list.
file(GLOB helpers CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(file IN LISTS helpers)
  get_filename_component(directory ${file} DIRECTORY)
  add_subdirectory(${directory})
endforeach()
