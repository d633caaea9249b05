cli_sources = files(
  'figures.c',
  'files.c',
  'lab.c',
  'options.c',
  'output.c',
  'play.c',
  'recovery.c',
  'runner.c',
  'sharing.c',
  'tables.c',
  'usage.c',
  'worksheet.c',
)
