tests += {
  'lessons/test_lessons': [],
  'lessons/test_steps': [],
}
