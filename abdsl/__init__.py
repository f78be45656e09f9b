"""Write, check, play, balance and print expansions for Above and Below."""
