tests += {
  'pty/test_playing': terminal,
  'pty/test_terminals': terminal,
  'pty/test_leaving': terminal,
  'pty/test_class': terminal,
  'pty/test_recovery': terminal,
  'pty/test_examples': terminal,
}
