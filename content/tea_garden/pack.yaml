name: tea_garden
version: "1.0.0"
title: The Tea Garden
license: MIT
