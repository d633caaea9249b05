cli_sources = files(
  'arguments.c',
  'figures.c',
  'files.c',
  'measures.c',
  'output.c',
  'play.c',
  'questions.c',
  'recovery.c',
  'runner.c',
  'sharing.c',
  'tables.c',
)
