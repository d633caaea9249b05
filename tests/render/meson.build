tests += {
  'render/test_picture': [],
  'render/test_panels': [],
  'render/test_truth': [],
}
