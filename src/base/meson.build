base_sources = files(
  'array.c',
  'memory.c',
  'number.c',
  'text.c',
  'unicode.c',
)
