tests += {
  'scene/test_read': [],
  'scene/test_reading': [],
  'scene/test_write': [],
  'scene/test_language': [],
  'scene/test_changes': [],
  'scene/test_conditions': [],
  'scene/test_units': [],
  'scene/test_events': [],
  'scene/test_readouts': [],
  'scene/test_questions': [],
}
