tests += {
  'compat/test_states': [],
  'compat/test_interface': terminal,
}
