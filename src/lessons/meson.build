# In teaching order. The first is what plays when no scene is named.
topics = [
  ['To begin', ['playground']],
  ['Motion', ['vectors', 'drift', 'free-fall', 'measure-g', 'throw', 'projectiles', 'monkey', 'river']],
  ['Newton\'s laws', ['balance', 'braking', 'push', 'ramp', 'lift', 'air', 'atwood']],
  ['Circles and gravity', ['whirl', 'orbit', 'kepler']],
  ['Energy', ['work', 'pulleys', 'coaster', 'loop', 'bounce', 'belt', 'well', 'bungee']],
  ['Turning', ['seesaw', 'inertia']],
  ['Momentum', ['impulse', 'explosion', 'rocket', 'plank', 'wedge', 'ballistic']],
  ['Momentum in collisions', ['head-on', 'inelastic', 'glancing', 'cradle', 'break', 'cannon', 'pi']],
  ['Oscillations', ['spring', 'damping', 'pendulum', 'resonance', 'coupled', 'wave', 'standing-wave', 'double']],
  ['Charges', ['deflection', 'cyclotron', 'spectrometer', 'rutherford']],
  ['Gases', ['gas', 'diffusion', 'brownian', 'boyle', 'adiabatic', 'heating']],
  ['Chance and chaos', ['galton', 'hourglass', 'chaos']],
  ['Computing', ['geometry', 'integrators', 'tunnelling', 'drifting-orbit']],
]

lesson_arguments = []
foreach topic : topics
  lesson_arguments += topic[0]
  foreach name : topic[1]
    lesson_arguments += files(name + '.scene')
  endforeach
endforeach

lesson_table = custom_target(
  output: 'lesson_table.c',
  command: [executable('embed', 'embed.c', native: true), lesson_arguments],
  capture: true,
)
