term_sources = files(
  'abilities.c',
  'keys.c',
  'loop.c',
  'pacer.c',
  'painter.c',
  'palette.c',
  'tty.c',
)
