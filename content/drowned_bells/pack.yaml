name: drowned_bells
version: "1.0.0"
title: The Drowned Bells
license: MIT
