# Every tool here is optional: what needs a missing one is left out.
cmocka = dependency('cmocka', required: false, disabler: true)
vterm = dependency('vterm', required: false, disabler: true)
box2d = dependency('box2d', version: ['>=2.4.1', '<3'], required: false)

base = declare_dependency(
  compile_args: posix + ['-D_XOPEN_SOURCE=700', '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())],
  include_directories: [includes, include_directories('.')],
  link_with: cli_layer,
  dependencies: maths,
)

support = declare_dependency(
  link_with: static_library(
    'support',
    'support/driver.c',
    'support/hard_scenes.c',
    'support/mechanism_maker.c',
    'support/overlap.c',
    'support/random_scene.c',
    'support/scene_maker.c',
    'support/symmetry.c',
    'support/typed_scene.c',
    'support/working.c',
    dependencies: base,
    build_by_default: false,
  ),
  dependencies: base,
)

checks = declare_dependency(
  link_with: static_library(
    'checks',
    'support/check.c',
    'support/main.c',
    'support/shell.c',
    dependencies: [base, cmocka],
    build_by_default: false,
  ),
  dependencies: [support, cmocka],
)

terminal = declare_dependency(sources: 'support/terminal.c', dependencies: vterm)

wrapped = ['-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc,--wrap=free']
can_wrap = compiler.has_multi_link_arguments('-Wl,--wrap=no_such_function') and not get_option('b_lto')

# Each folder adds its own, with what they need.
tests = {}
subdir('physics')
subdir('scene')
subdir('lessons')
subdir('render')
subdir('app')
subdir('term')
subdir('cli')
subdir('pty')
subdir('compat')

# These start first, so that no core is idle at the end.
slow_tests = ['no_memory', 'random_scenes', 'edits', 'states', 'steps', 'hard_scenes']

foreach path, needs : tests
  name = path.split('/test_')[1]
  test(
    name,
    executable('test_' + name, path + '.c', dependencies: [checks, needs], build_by_default: false),
    suite: path.split('/')[0],
    env: {'CAROM': carom.full_path()},
    depends: carom,
    timeout: 300,
    priority: name in slow_tests ? 1 : 0,
  )
endforeach

layer_programs = []
foreach name, layer : layers
  layer_programs += executable(
    'only_' + name,
    'layers/empty.c',
    link_whole: get_variable(name + '_layer'),
    dependencies: maths,
    build_by_default: false,
  )
endforeach
test('layers', find_program('layers/check'), depends: layer_programs, suite: 'layers')

foreach release, folder : {'1_0': 'compat/library', '2_0': 'compat/2.0/library', '3_0': 'compat/3.0/library'}
  test(
    'library_' + release,
    executable(
      'program_' + release,
      folder / 'program.c',
      include_directories: folder,
      link_with: libcarom,
      dependencies: maths,
      build_by_default: false,
    ),
    suite: 'compat',
  )
endforeach

# A sanitized library cannot be linked into a plain program.
if get_option('b_sanitize') == 'none'
  test(
    'install',
    find_program('install/check'),
    args: meson.project_build_root(),
    depends: [carom, libcarom],
    suite: 'install',
    timeout: 300,
  )
endif

has_peer = box2d.found() and add_languages('cpp', native: false, required: false)

benchmarks = {
  'engines': has_peer ? declare_dependency(
    sources: 'bench/box2d.cpp',
    compile_args: '-DHAVE_BOX2D',
    dependencies: box2d,
  ) : [],
  'features': [],
  'scaling': [],
  'terminal': terminal,
}

foreach name, needs : benchmarks
  benchmark(
    name,
    executable('bench_' + name, 'bench' / name + '.c', dependencies: [support, needs], build_by_default: false),
    env: {'CAROM': carom.full_path()},
    depends: carom,
    timeout: 900,
  )
endforeach

# tests/fuzz/run builds these, with the whole program instrumented.
foreach name : ['scene', 'particles', 'table', 'engine', 'keys']
  executable(
    'fuzz_' + name,
    'fuzz' / name + '.c',
    'fuzz/fuzz.c',
    dependencies: support,
    link_args: '-fsanitize=fuzzer',
    build_by_default: false,
  )
endforeach
