# The printed number of each paragraph. abdsl adds to this file; keep it with the pack.
# A deleted paragraph stays listed, so that its number is never used again.
# If you rename a paragraph, rename it here too, and it keeps its number.
version: 1
pack: drowned_bells
prefix: DB
numbers:
  1: patience_wakes
  2: pikes_salon
  3: bell_sold
  4: tower_stair
  5: spare_moon
  6: unfinished_wedding
  7: swimming_lesson
  8: sexton_speaks
  9: school_line
  10: angler_above
  11: sextons_door
  12: otter_arrest
  13: parish_register
  14: the_hum
  15: last_words
  16: heron_customs
  17: washing_day
  18: oyster_grievance
  19: pike_coughs
  20: handbell_shoal
  21: rising_loaf
  22: bell_stays
  23: leaking_ferry
  24: overdue_book
  25: bottle_post
  26: last_fire
  27: mayors_plug
  28: bell_raised
