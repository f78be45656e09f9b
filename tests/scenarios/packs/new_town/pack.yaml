name: new_town
requires: [../old-town, ../other_town]
rules:
  starting_coins: 12
