# The printed number of each paragraph. abdsl adds to this file; keep it with the pack.
# A deleted paragraph stays listed, so that its number is never used again.
# If you rename a paragraph, rename it here too, and it keeps its number.
version: 1
pack: marsh
prefix: MQ
numbers:
  1: toad
  2: sunken_cart
  3: bridge
  5: dice_game
  12: "12"
  13: пещера
