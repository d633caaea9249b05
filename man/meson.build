install_man(
  'carom.1',
  'libcarom.3',
  'carom-scene.5',
  'carom-lessons.7',
  'carom-physics.7',
  'carom-tutorial.7',
)
