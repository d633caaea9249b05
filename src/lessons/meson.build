# In teaching order. The first is what plays when no scene is named.
lesson_files = files(
  'playground.scene',
  'drift.scene',
  'throw.scene',
  'projectiles.scene',
  'monkey.scene',
  'geometry.scene',
  'bounce.scene',
  'ramp.scene',
  'head-on.scene',
  'inelastic.scene',
  'glancing.scene',
  'cradle.scene',
  'break.scene',
  'cannon.scene',
  'pi.scene',
  'gas.scene',
  'diffusion.scene',
  'brownian.scene',
  'galton.scene',
  'hourglass.scene',
  'chaos.scene',
  'integrators.scene',
  'tunnelling.scene',
)

lesson_table = custom_target(
  output: 'lesson_table.c',
  input: lesson_files,
  command: [executable('embed', 'embed.c', native: true), '@INPUT@'],
  capture: true,
)
