tests += {
  'app/test_history': [],
  'app/test_teaching': [],
  'app/test_edits': [],
  'app/test_saving': [],
  'app/test_guide': [],
  'app/test_predictions': [],
  'app/test_newcomer': [],
  'app/test_share': [],
  'app/test_kiosk': [],
}
