term_sources = files(
  'abilities.c',
  'connection.c',
  'keys.c',
  'loop.c',
  'pacer.c',
  'painter.c',
  'palette.c',
  'tty.c',
)
