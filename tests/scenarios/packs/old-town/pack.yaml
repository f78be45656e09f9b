# What new_town requires and changes.
name: old-town
rules:
  starting_coins: 10
  labor_coins: 2
