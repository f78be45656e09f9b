"""What designers wish for that abdsl cannot play, known by its words."""

import re

_UNPLAYABLE = {
    "open bidding": r"\b(?:auctions?|outbids?|bidders?|bidding|bids? (?:on|for|in turn))\b",
    "copying abilities": r"\b(?:cop(?:y|ies)|mimics?|borrows?|uses?|has|gains?)\b.*"
    r"\b(?:abilit(?:y|ies)|effects?|powers?) of\b|(?:^|: )(?:copy|mimic) (?!\d)",
    "a party of several players": r"\binvites?\b|\bjoins? (?:the|your) (?:party|exp\w+)\b"
    r"|\bexplores? together\b|\bjoint\b",
    "rearranging the track": r"\b(?:swap|switch|rearrange|reorder|move|exchange)\b.*"
    r"\b(?:track|slots?)\b",
    "real time": r"\b(?:seconds|minutes?|timer|real[- ]time|fastest|stopwatch)\b",
    "what players say or do at the table": r"\b(?:speaks?|talks?|says?|sings?|shouts?|whispers?"
    r"|negotiates?|persuades?|bluffs?|promises? to|rhymes?|aloud|tell an?|guess(?:es)?)\b",
}


def unplayable_wish(line: str) -> str | None:
    """What a faulty line seems to ask for, if abdsl cannot play that. Titles do not count."""
    words = re.sub(r'["“][^"”]*["”]', '""', line.lower())
    return next((wish for wish, pattern in _UNPLAYABLE.items() if re.search(pattern, words)), None)
