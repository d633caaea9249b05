tests += {
  'cli/test_commands': [],
  'cli/test_manuals': [],
  'lab/test_table': [],
  'lab/test_fit': [],
}
