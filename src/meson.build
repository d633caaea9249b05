# Each layer is a library that links only the layers below it. See README.md here.

base_sources = files(
  'base/array.c',
  'base/buffer.c',
  'base/degrees.c',
  'base/line.c',
  'base/number.c',
  'base/spelling.c',
  'base/unicode.c',
)

physics_sources = files(
  'physics/add.c',
  'physics/advance.c',
  'physics/arcs.c',
  'physics/broadphase/fixture_tree.c',
  'physics/broadphase/footprint.c',
  'physics/broadphase/grid.c',
  'physics/broadphase/grid_size.c',
  'physics/broadphase/moving_frame.c',
  'physics/broadphase/neighbours.c',
  'physics/broadphase/query.c',
  'physics/broadphase/redundant.c',
  'physics/build.c',
  'physics/build_forces.c',
  'physics/build_links.c',
  'physics/change.c',
  'physics/change_balls.c',
  'physics/change_fields.c',
  'physics/change_forces.c',
  'physics/change_links.c',
  'physics/change_walls.c',
  'physics/collision/bounce.c',
  'physics/collision/curved_impact.c',
  'physics/collision/initial_gap.c',
  'physics/collision/joints.c',
  'physics/collision/narrowphase.c',
  'physics/collision/time_of_impact.c',
  'physics/contacts/component.c',
  'physics/contacts/easing.c',
  'physics/contacts/forces.c',
  'physics/contacts/pile.c',
  'physics/contacts/sleep.c',
  'physics/contacts/slide.c',
  'physics/core/constraint.c',
  'physics/core/elementary.c',
  'physics/core/ledger.c',
  'physics/core/maxwell.c',
  'physics/core/path.c',
  'physics/core/polynomial.c',
  'physics/core/queue.c',
  'physics/core/space.c',
  'physics/core/tape.c',
  'physics/event_loop.c',
  'physics/events/predict.c',
  'physics/fast/free_flight.c',
  'physics/fast/prefetch_events.c',
  'physics/fast/scan.c',
  'physics/fill.c',
  'physics/forces/drag.c',
  'physics/forces/expansion.c',
  'physics/forces/fields.c',
  'physics/forces/formula_series.c',
  'physics/forces/formulas.c',
  'physics/forces/inverse_square.c',
  'physics/forces/spring.c',
  'physics/forces/table.c',
  'physics/impacts/collapse.c',
  'physics/impacts/hot_wall.c',
  'physics/impacts/participants.c',
  'physics/impacts/room.c',
  'physics/impacts/round.c',
  'physics/impacts/round_solve.c',
  'physics/impacts/settle.c',
  'physics/impacts/simultaneous.c',
  'physics/impacts/sticking.c',
  'physics/islands/dead_straight.c',
  'physics/islands/drive.c',
  'physics/islands/gather.c',
  'physics/islands/mode.c',
  'physics/islands/pile_contacts.c',
  'physics/islands/pile_step.c',
  'physics/links.c',
  'physics/measure.c',
  'physics/measure_forces.c',
  'physics/movers.c',
  'physics/overlaps.c',
  'physics/series/expand.c',
  'physics/series/hold.c',
  'physics/series/paths.c',
  'physics/series/project.c',
  'physics/series/reactions.c',
  'physics/series/switches.c',
  'physics/solver/interior_point.c',
  'physics/solver/ordering.c',
  'physics/solver/pivoting.c',
  'physics/solver/skyline.c',
  'physics/solver/solver.c',
  'physics/solver/sweeps.c',
  'physics/solver/system.c',
  'physics/sources.c',
  'physics/start.c',
  'physics/stepped.c',
  'physics/validate.c',
  'physics/world.c',
)

scene_sources = files(
  'scene/data/indices.c',
  'scene/data/names.c',
  'scene/data/objects.c',
  'scene/data/outline.c',
  'scene/data/piece.c',
  'scene/data/scene.c',
  'scene/data/terms.c',
  'scene/data/walls.c',
  'scene/expressions/crossing.c',
  'scene/expressions/curves.c',
  'scene/expressions/expression.c',
  'scene/expressions/kinds.c',
  'scene/expressions/operands.c',
  'scene/expressions/parser.c',
  'scene/expressions/quantities.c',
  'scene/expressions/readouts.c',
  'scene/expressions/typed.c',
  'scene/files/load.c',
  'scene/files/merge.c',
  'scene/files/read_script.c',
  'scene/files/renumber.c',
  'scene/files/write.c',
  'scene/files/write_formula.c',
  'scene/model/build.c',
  'scene/model/build_formula.c',
  'scene/model/capture.c',
  'scene/model/chamber.c',
  'scene/model/memory.c',
  'scene/model/model.c',
  'scene/model/script.c',
  'scene/model/survey.c',
  'scene/questions/newton.c',
  'scene/questions/question.c',
  'scene/questions/roots.c',
  'scene/questions/trial.c',
  'scene/run/catalogue.c',
  'scene/run/changes.c',
  'scene/run/live.c',
  'scene/run/search.c',
  'scene/run/windows.c',
  'scene/statements/amend.c',
  'scene/statements/formulas.c',
  'scene/statements/links.c',
  'scene/statements/marks.c',
  'scene/statements/object_options.c',
  'scene/statements/parameters.c',
  'scene/statements/particles.c',
  'scene/statements/read_object.c',
  'scene/statements/refusal.c',
  'scene/statements/repeats.c',
  'scene/statements/room.c',
  'scene/statements/seats.c',
  'scene/statements/statement.c',
  'scene/statements/values.c',
  'scene/statements/vocabulary.c',
  'scene/text/cursor.c',
  'scene/text/decode.c',
  'scene/text/numbers.c',
  'scene/text/report.c',
  'scene/text/units.c',
)

render_sources = files(
  'render/arrows.c',
  'render/ascii.c',
  'render/backdrop.c',
  'render/camera.c',
  'render/canvas.c',
  'render/captions.c',
  'render/card.c',
  'render/charts.c',
  'render/density.c',
  'render/forces.c',
  'render/graph.c',
  'render/labels.c',
  'render/large_digits.c',
  'render/markers.c',
  'render/overlays.c',
  'render/panels.c',
  'render/picture.c',
  'render/plot.c',
  'render/pressure.c',
  'render/preview.c',
  'render/raster.c',
  'render/readouts.c',
  'render/rows.c',
  'render/scales.c',
  'render/scenery.c',
  'render/screen.c',
  'render/shapes.c',
  'render/sliders.c',
  'render/subject.c',
  'render/svg.c',
  'render/svg_elements.c',
  'render/tags.c',
  'render/time_bar.c',
  'render/trace.c',
  'render/world_picture.c',
)

app_sources = files(
  'app/app.c',
  'app/commands/apply.c',
  'app/commands/edit.c',
  'app/commands/file.c',
  'app/commands/grab.c',
  'app/commands/measure.c',
  'app/commands/saved_text.c',
  'app/commands/slide.c',
  'app/commands/solve.c',
  'app/commands/steps.c',
  'app/commands/table.c',
  'app/commands/time.c',
  'app/commands/view.c',
  'app/dispatch.c',
  'app/guide/directions.c',
  'app/guide/perform.c',
  'app/history/bookmark.c',
  'app/history/edits.c',
  'app/history/exact_run.c',
  'app/history/player.c',
  'app/history/revise.c',
  'app/history/sweep.c',
  'app/history/timeline.c',
  'app/history/work.c',
  'app/share/bulletin.c',
  'app/share/follow.c',
  'app/share/publish.c',
  'app/state/choices.c',
  'app/state/guide.c',
  'app/state/layout.c',
  'app/state/prompt.c',
  'app/state/state.c',
  'app/state/step_text.c',
  'app/ui/draw.c',
  'app/ui/help.c',
  'app/ui/lesson_menu.c',
  'app/ui/prompt_line.c',
  'app/ui/status.c',
)

term_sources = files(
  'term/abilities.c',
  'term/escapes.c',
  'term/keys.c',
  'term/link.c',
  'term/loop.c',
  'term/pacer.c',
  'term/painter.c',
  'term/palette.c',
  'term/quality.c',
  'term/tty.c',
)

cli_sources = files(
  'cli/asking.c',
  'cli/csv.c',
  'cli/files.c',
  'cli/film.c',
  'cli/folder.c',
  'cli/options.c',
  'cli/output.c',
  'cli/play.c',
  'cli/recording.c',
  'cli/runner.c',
  'cli/saving.c',
  'cli/screens.c',
  'cli/sharing.c',
  'cli/still.c',
  'cli/tables.c',
  'cli/usage.c',
)

posix = ['-D_DEFAULT_SOURCE', '-D_DARWIN_C_SOURCE']

libcarom = library(
  'carom',
  physics_sources + files('base/array.c'),
  c_args: posix,
  dependencies: maths,
  include_directories: includes,
  gnu_symbol_visibility: 'hidden',
  version: '1.2.0', # it has only grown since 1.0, whose programs still run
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

curses = dependency('ncursesw', required: false)
if not curses.found()
  curses = dependency('curses')
endif
curses_flags = []
if compiler.has_function('setcchar', dependencies: curses)
  curses_flags += ['-DHAVE_WIDE_CURSES', '-D_XOPEN_SOURCE_EXTENDED']
endif
# From ncurses 6.1. macOS has shipped 5.7.
if compiler.has_function('init_extended_pair', dependencies: curses)
  curses_flags += ['-DHAVE_EXTENDED_PAIRS']
endif

layers = {
  'base': {'sources': base_sources, 'on': [], 'flags': posix + ['-D_XOPEN_SOURCE=700']},
  'physics': {'sources': physics_sources, 'on': ['base']},
  'scene': {'sources': scene_sources, 'on': ['physics'], 'needs': [dependency('iconv')]},
  'lessons': {'sources': [lesson_table, 'lessons/lessons.c'], 'on': []},
  'render': {'sources': render_sources, 'on': ['scene']},
  'app': {'sources': app_sources, 'on': ['render', 'lessons']},
  'term': {
    'sources': term_sources,
    'on': ['app'],
    'needs': [curses],
    'flags': posix + curses_flags,
  },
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
