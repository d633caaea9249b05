base_sources = files(
  'array.c',
  'buffer.c',
  'degrees.c',
  'line.c',
  'memory.c',
  'number.c',
  'plain_text.c',
  'spelling.c',
  'unicode.c',
)
