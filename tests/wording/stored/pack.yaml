name: stored
title: Stored Pack
requires: [base]
language: 1
