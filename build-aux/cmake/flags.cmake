# Keeps a parent project's settings from changing how aimkit's own files compile.

if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND NOT MSVC)
  include(CheckSymbolExists)
  check_symbol_exists(__i386__ "" aimkit_is_32_bit_x86)
endif()

function(aimkit_set_flags target)
  # Ahead of the parent's folders, which may hold another Lua or a math/vec.h of their own.
  target_include_directories(${target} BEFORE PRIVATE "${lua_include}" "${PROJECT_SOURCE_DIR}/src")
  set_target_properties(${target} PROPERTIES C_STANDARD 11 UNITY_BUILD OFF)

  # These follow the parent's flags, and so overrule its fast maths. CMake before 3.19 does not turn
  # C_STANDARD into a flag for MSVC.
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise /std:c11)
  else()
    target_compile_options(${target} PRIVATE
      "$<$<COMPILE_LANGUAGE:C>:-fno-fast-math;-ffp-contract=off;-fno-math-errno>")
  endif()
  if(aimkit_is_32_bit_x86)
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:C>:-msse2;-mfpmath=sse>")
  endif()

  # A parent with no build type would get a library that is ten times slower. A level that it gives
  # stands: its options come after this one.
  if(NOT MSVC AND NOT CMAKE_C_FLAGS MATCHES "(^| )-O")
    target_compile_options(${target} BEFORE PRIVATE "$<$<AND:$<CONFIG:>,$<COMPILE_LANGUAGE:C>>:-O2>")
  endif()

  # The parent's warnings are for its own code, and may be errors. MSVC takes -w too.
  if(NOT top_level)
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:C>:-w>")
  endif()
endfunction()
