# heddle_add_kernels(NAME SOURCES file... [TARGETS target...] [INCLUDE_DIRECTORIES folder...]
#                    [DEFINITIONS name[=value]...] [OPTIONS flag...])
#
# Makes the static library NAME, which holds the bundle that `heddle build` makes of the sources.
# Its header, NAME.hdl.h, declares NAME_bundle and NAME_bundle_size.

cmake_policy(VERSION 3.20...3.25)

function(heddle_add_kernels name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" ""
                        "SOURCES;TARGETS;INCLUDE_DIRECTORIES;DEFINITIONS;OPTIONS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    list(GET arg_UNPARSED_ARGUMENTS 0 word)
    message(FATAL_ERROR "heddle_add_kernels(${name}): unexpected '${word}'; files follow SOURCES.")
  elseif(NOT arg_SOURCES)
    message(FATAL_ERROR "heddle_add_kernels(${name}): no SOURCES.")
  endif()

  set(sources "")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    list(APPEND sources "${source}")
  endforeach()
  set(flags "")
  if(NOT "-g" IN_LIST arg_OPTIONS AND NOT "-G" IN_LIST arg_OPTIONS)
    # So the bundle is the same wherever the project is. A debugger needs the whole paths.
    set(flags "-ffile-prefix-map=${CMAKE_SOURCE_DIR}/=" "-ffile-prefix-map=${CMAKE_BINARY_DIR}/=")
    list(FILTER flags EXCLUDE REGEX "=.*=.*=")  # A map ends its prefix at the first `=`.
  endif()
  foreach(target IN LISTS arg_TARGETS)
    list(APPEND flags "--targets=${target}")
  endforeach()
  foreach(folder IN LISTS arg_INCLUDE_DIRECTORIES)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    string(REPLACE "," "\\," folder "${folder}")  # These two flags take lists.
    list(APPEND flags -I "${folder}")
  endforeach()
  foreach(definition IN LISTS arg_DEFINITIONS)
    string(REPLACE "," "\\," definition "${definition}")
    list(APPEND flags -D "${definition}")
  endforeach()

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}.heddle")
  set(bundle "${folder}/${name}.hdl")
  add_custom_command(
    OUTPUT "${bundle}"
    COMMAND Heddle::cli build ${sources} ${flags} ${arg_OPTIONS} -o "${bundle}"
            -MD -MF "${bundle}.d"
    DEPENDS ${sources} "$<TARGET_FILE:Heddle::cli>"
    DEPFILE "${bundle}.d"
    COMMENT "Building kernels ${name}.hdl"
    VERBATIM)

  # The same text is C and C++, so it takes whichever language this folder has.
  if(CMAKE_C_COMPILER_LOADED)
    set(embedder "${folder}/${name}.hdl.c")
  elseif(CMAKE_CXX_COMPILER_LOADED)
    set(embedder "${folder}/${name}.hdl.cpp")
  else()
    message(FATAL_ERROR "heddle_add_kernels(${name}): the project must enable C or CXX.")
  endif()
  string(MAKE_C_IDENTIFIER "${name}_bundle" symbol)
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/bundle.h.in" "${folder}/${name}.hdl.h" @ONLY)
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/bundle.c.in" "${embedder}" @ONLY)
  set_source_files_properties("${embedder}" PROPERTIES
    OBJECT_DEPENDS "${bundle}" SKIP_UNITY_BUILD_INCLUSION ON)

  add_library(${name} STATIC "${embedder}" "${bundle}")
  add_dependencies(${name} Heddle::cli)
  target_include_directories(${name} PUBLIC "$<BUILD_INTERFACE:${folder}>")
  # Neither link-time optimisation nor a compiler cache sees what the assembler includes.
  target_compile_options(${name} PRIVATE -fno-lto)
  set_target_properties(${name} PROPERTIES
    C_COMPILER_LAUNCHER "" CXX_COMPILER_LAUNCHER "" HEDDLE_BUNDLE "${bundle}")
endfunction()
