# Turns the SQL files into C strings: cmake -DROOT=<checkout> -DOUTPUT=<path without extension> -P
#
# schema/ becomes MIGRATIONS, and sql/views/ with sql/rules/ becomes VIEW_DEFINITIONS. Any other
# file becomes SQL_<FILE>, or one SQL_<NAME> for each section that starts with "-- name: <name>".

function(c_string text result)
  string(HEX "${text}" hex)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  set(${result} "\"${escaped}\"" PARENT_SCOPE)
endfunction()

macro(add_constant name text_variable)
  c_string("${${text_variable}}" literal)
  string(TOUPPER "${name}" symbol)
  string(APPEND header "extern const char ${symbol}[];\n")
  string(APPEND source "const char ${symbol}[] = ${literal};\n")
endmacro()

set(header "// Generated from the SQL files.\n#pragma once\n")
set(source "#include \"sql.h\"\n")

file(GLOB migrations "${ROOT}/schema/*.sql")
string(APPEND header "extern const char *const MIGRATIONS[]; // ends with NULL\n")
string(APPEND source "const char *const MIGRATIONS[] = {\n")
foreach(file IN LISTS migrations)
  file(READ "${file}" text)
  c_string("${text}" literal)
  string(APPEND source "${literal},\n")
endforeach()
string(APPEND source "0};\n")

file(GLOB views "${ROOT}/sql/views/*.sql" "${ROOT}/sql/rules/*.sql")
set(all_views "")
foreach(file IN LISTS views)
  file(READ "${file}" text)
  string(APPEND all_views "${text}")
endforeach()
add_constant(view_definitions all_views)

file(GLOB queries "${ROOT}/sql/store/*.sql" "${ROOT}/sql/reports/*.sql")
foreach(file IN LISTS queries)
  file(READ "${file}" text)
  string(REGEX MATCHALL "-- name: [a-z_]+\n" headings "${text}")
  if(NOT headings)
    get_filename_component(name "${file}" NAME_WE)
    add_constant(sql_${name} text)
  endif()
  foreach(heading IN LISTS headings)
    string(FIND "${text}" "${heading}" start)
    string(LENGTH "${heading}" length)
    math(EXPR start "${start} + ${length}")
    string(SUBSTRING "${text}" ${start} -1 section)
    string(FIND "${section}" "-- name: " length)
    string(SUBSTRING "${section}" 0 ${length} section)
    string(STRIP "${section}" section)
    string(REGEX REPLACE "-- name: ([a-z_]+)\n" "\\1" name "${heading}")
    add_constant(sql_${name} section)
  endforeach()
endforeach()

file(WRITE "${OUTPUT}.c" "${source}")
# Leaving an unchanged header alone spares a rebuild of everything that includes it.
file(CONFIGURE OUTPUT "${OUTPUT}.h" CONTENT "${header}" @ONLY)
