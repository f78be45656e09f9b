name: runaway_river
version: "1.0.0"
title: The Runaway River
description: A campaign of three games. The river has left a note and gone home to her mother.
license: MIT
language: 2
style:
  cover: art/cover.svg
  deck_colours:
    callings: "#8a4b2d"
    promises: "#a03a5c"
    years: "#2d5f6e"
    dry_days: "#b0781e"
    quiet_days: "#5d7f4e"
    wet_days: "#2f6fa8"
