# The printed number of each paragraph. abdsl adds to this file; keep it with the pack.
# A deleted paragraph stays listed, so that its number is never used again.
# If you rename a paragraph, rename it here too, and it keeps its number.
version: 1
pack: tea_garden
prefix: TG
numbers:
  1: late_guest
  2: tea_tortoise
  3: lost_friend
