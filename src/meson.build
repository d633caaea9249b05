# Each layer is a library that links only the layers below it. See README.md here.

subdir('base')
subdir('physics')
subdir('scene')
subdir('render')
subdir('app')
subdir('term')
subdir('cli')

posix = ['-D_DEFAULT_SOURCE', '-D_DARWIN_C_SOURCE']

libcarom = library(
  'carom',
  physics_sources + files('base/array.c'),
  c_args: posix,
  dependencies: maths,
  include_directories: includes,
  gnu_symbol_visibility: 'hidden',
  version: '1.3.0', # it has only grown since 1.0, whose programs still run
  install: true,
)

# For a project that has this one as a subproject.
carom_dep = declare_dependency(
  link_with: libcarom,
  include_directories: public_includes,
  dependencies: maths,
)
meson.override_dependency('carom', carom_dep)

import('pkgconfig').generate(
  libcarom,
  description: 'Balls that fly, bounce, slide and come to rest',
  libraries: maths,
)

if meson.is_subproject()
  subdir_done()
endif

subdir('lessons')

curses = dependency('ncursesw', version: '>=6.1')

layers = {
  'base': {'sources': base_sources, 'on': [], 'flags': posix + ['-D_XOPEN_SOURCE=700']},
  'physics': {'sources': physics_sources, 'on': ['base']},
  'scene': {'sources': scene_sources, 'on': ['physics']},
  'lessons': {'sources': [lesson_table, 'lessons/lessons.c'], 'on': []},
  'render': {'sources': render_sources, 'on': ['scene']},
  'app': {'sources': app_sources, 'on': ['render', 'lessons']},
  'term': {'sources': term_sources, 'on': ['app'], 'needs': [curses], 'flags': posix},
  'cli': {'sources': cli_sources, 'on': ['term'], 'flags': posix},
}

foreach name, layer : layers
  below = []
  foreach other : layer['on']
    below += get_variable(other + '_layer')
  endforeach
  set_variable(
    name + '_layer',
    static_library(
      name,
      layer['sources'],
      c_args: layer.get('flags', []),
      dependencies: [maths] + layer.get('needs', []),
      include_directories: includes,
      link_with: below,
      pic: false,
    ),
  )
endforeach

data = get_option('datadir')
install_data('completions/carom.bash', rename: 'carom', install_dir: data / 'bash-completion/completions')
install_data('completions/_carom', install_dir: data / 'zsh/site-functions')
install_data('completions/carom.fish', install_dir: data / 'fish/vendor_completions.d')
