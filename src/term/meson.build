term_sources = files(
  'keys.c',
  'loop.c',
  'pacer.c',
  'painter.c',
  'palette.c',
  'tty.c',
)
