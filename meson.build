project(
  'carom',
  'c',
  version: '4.0.0',
  meson_version: '>=0.61',
  default_options: [
    'c_std=c17',
    'buildtype=release',
    'warning_level=2',
    'b_lto=true',
    'b_ndebug=if-release',
  ],
)

compiler = meson.get_compiler('c')

add_project_arguments(
  # Fused multiply-adds would make results differ between compilers and machines.
  '-ffp-contract=off',
  # Lets sqrt be one instruction. It changes no result.
  '-fno-math-errno',
  compiler.get_supported_arguments(
    '-Wconversion',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
    '-Wwrite-strings',
    '-Wno-enum-float-conversion', # an unnamed enum is how C names an integer
    '-Wno-format-nonliteral',
    '-Wno-format-truncation',
    '-Wno-unused-parameter',
  ),
  language: 'c',
)

# gcc 12 fuses some all the same, when it vectorizes for a processor that can.
if host_machine.cpu_family().startswith('x86')
  add_project_arguments('-mno-fma', '-mno-fma4', '-mno-avx512f', language: 'c')
endif

# The x87 unit keeps extra digits, and so would give other results.
if host_machine.cpu_family() == 'x86'
  add_project_arguments('-msse2', '-mfpmath=sse', language: 'c')
endif

public_includes = include_directories('include')
includes = [public_includes, include_directories('src')]
maths = compiler.find_library('m', required: false)

install_headers(
  'include/carom/carom.h',
  'include/carom/changes.h',
  'include/carom/forces.h',
  'include/carom/formulas.h',
  'include/carom/vec2.h',
  'include/carom/world.h',
  subdir: 'carom',
)

subdir('src')

# Another project wants only the library, and may have no curses.
if meson.is_subproject()
  subdir_done()
endif

carom = executable(
  'carom',
  'src/cli/main.c',
  c_args: posix + ['-DCAROM_VERSION="@0@"'.format(meson.project_version())],
  include_directories: includes,
  link_with: cli_layer,
  install: true,
)

subdir('man')
subdir('tests')
