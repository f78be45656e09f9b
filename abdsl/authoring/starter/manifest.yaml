# What the pack says about itself. Every .abd file in this folder, or below it, is part of it.
name: $name
title: $title
version: "0.1.0"
# authors: [Your Name]
# license: CC-BY-4.0

# The packs that this one builds on, and the version of the language that it is written in.
requires: [base]
language: 2

# Any number of the game can be changed here.
# rules:
#   rounds: 8
