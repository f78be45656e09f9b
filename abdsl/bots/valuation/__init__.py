"""What cards, goods, effects and positions are worth to a bot."""
