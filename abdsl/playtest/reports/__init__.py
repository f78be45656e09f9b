"""What playtesters' records say: finding them, replaying them, and adding them up."""
