# The printed number of each paragraph. abdsl adds to this file; keep it with the pack.
# A deleted paragraph stays listed, so that its number is never used again.
# If you rename a paragraph, rename it here too, and it keeps its number.
version: 1
pack: runaway_river
prefix: RLC
numbers:
  1: majors_return
  2: pump_stops
  3: who_is_this
  4: river_asleep
  5: lost_brook
  6: waterfall_waiting
  7: heron_in_denial
  8: mrs_underarch
  9: height_marks
  10: the_note
  11: trickle_underfoot
  12: doctor_leech
  13: majors_siege
  14: the_estuary
  15: the_door_opens
  16: the_sound
  17: bridge_holds
  18: the_longest_night
  19: the_wedding
  20: a_new_bed
  21: in_spate
  22: culverts_thirst
  23: last_puddle
  24: the_river_home
  25: culvert_adrift
  26: the_major
  27: the_prospectus
  28: heron_vindicated
  29: the_pipe
  30: mothers_place
  31: the_green_door
  32: reflections_home
  33: millers_excuse
  34: what_she_kept
