"""Scenarios, bots, simulation and balance."""
