tests += {
  'term/test_keys': [],
  'term/test_pacing': [],
  'term/test_painter': [],
}
