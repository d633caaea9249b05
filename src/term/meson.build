term_sources = files(
  'abilities.c',
  'connection.c',
  'escapes.c',
  'keys.c',
  'loop.c',
  'pacer.c',
  'painter.c',
  'palette.c',
  'quality.c',
  'tty.c',
)
