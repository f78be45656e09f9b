"""The page's own words. All that is about a game comes from the table session instead."""

from abdsl.wording import Wording


def colours(wording: Wording) -> list[str]:
    """What the seats are called, in the order of their colours in base.css."""
    _ = wording.gettext
    return [_("Red"), _("Blue"), _("Green"), _("Yellow"), _("Purple"), _("Grey")]


def words(wording: Wording) -> dict[str, str]:
    """By the names that the page's scripts use."""
    return _before_a_game(wording) | _at_the_table(wording) | _around_the_table(wording)


def _before_a_game(wording: Wording) -> dict[str, str]:
    _ = wording.gettext
    return {
        "loading": _("Laying the table…"),
        "noScript": _("Open this file in a web browser, with JavaScript switched on."),
        "cannotStart": _(
            "The game could not start. Open this file in a current Chrome, Edge, Firefox or Safari."
        ),
        "cutShort": _("This file is not whole. Download it again."),
        "newGame": _("New game"),
        "players": _("Players"),
        "person": _("A person"),
        "bot": _("Bot: {name}"),
        "name": _("Name (optional)"),
        "first": _("Who goes first"),
        "lots": _("Draw lots"),
        "play": _("Play"),
        "savedGames": _("Your games"),
        "finished": _("Finished"),
        "delete": _("Delete"),
        "reallyDelete": _("Delete this game and its notes from this browser?"),
        "open": _("Open a saved game"),
        "licences": _("Licences"),
        "unofficial": _("Made with abdsl. An unofficial, fan-made game."),
        "howToTouch": _(
            "Pick an action, or touch a villager or a card. Touch any card to read it. "
            "Your game is saved after every move."
        ),
    }


def _at_the_table(wording: Wording) -> dict[str, str]:
    _ = wording.gettext
    return {
        "ready": _("Ready"),
        "exhausted": _("Exhausted"),
        "injured": _("Injured"),
        "sent": _("At work"),
        "above": _("Above"),
        "below": _("Below"),
        "noCaves": _("Explore to win a cave, and build an outpost in it."),
        "emptyCave": wording.kind("empty cave"),
        "secretCard": _("a secret card"),
        "secret": _("Secret."),
        "track": _("Track"),
        "slot": _("Slot {n}: each good scores {points}, and income becomes {income}"),
        "cards": _("Cards"),
        "rules": _("Rules"),
        "reserved": _("Reserved"),
        "setAside": _("Set aside"),
        "inEffect": _("In effect"),
        "memories": _("Memories"),
        "market": _("Market"),
        "showing": _("Showing"),
        "discarded": _("discarded: {cards}"),
        "shared": _("Shared"),
        "goals": _("Goals"),
        "score": _("Score"),
        "income": wording.name("income"),
        "beds": wording.noun("bed", 2),
        "reputation": wording.name("reputation"),
        "cider": _("For the first to labor"),
        "passed": _("passed"),
        "lost": _("out of the game"),
        "firstPlayer": _("first player"),
        "yourTurn": _("Your turn"),
        "turnOf": _("{who} to play"),
        "thinking": _("{who} is thinking…"),
        "freeActions": _("More to do"),
        "notAllowed": _("Not allowed: {why}"),
        "stillReady": _("Villagers who are still ready: {n}."),
        "pickMore": _("Pick {n} more"),
        "pickThis": _("Pick this one"),
        "otherSide": _("See its other side"),
        "coins": wording.noun("coin", 2),
        "tooMany": _("No more can be picked."),
        "goOn": _("Go on"),
        "back": _("Back"),
        "less": _("Less"),
        "more": _("More"),
        "seeTable": _("See the table"),
        "seeStory": _("Back to the story"),
        "passOn": _("Hide this and pass it on"),
        "iAmReady": _("I am ready"),
        "gameOver": _("The game is over."),
    }


def _around_the_table(wording: Wording) -> dict[str, str]:
    _ = wording.gettext
    return {
        "undo": _("Undo"),
        "undone": _("The move is taken back."),
        "hint": _("Hint"),
        "notYourMove": _("It is not your move."),
        "doIt": _("Do that"),
        "log": _("Log"),
        "scores": _("Scores"),
        "note": _("Note"),
        "menu": _("Menu"),
        "close": _("Close"),
        "keys": _(
            "With a keyboard: Tab and Enter, 1 to 9 to pick, Esc to go back, U to undo, "
            "H for a hint."
        ),
        "noteTitle": _("A note for the designer"),
        "noteAbout": _("About"),
        "wholeGame": _("The game as a whole"),
        "thisStory": _("The last story"),
        "noteOnCard": _("Leave a note on this card"),
        "keepNote": _("Keep the note"),
        "rate": _("How was the game?"),
        "stars": _("{n} of 5"),
        "sendBack": _("Please save this game, and send the file to the designer."),
        "save": _("Save this game"),
        "saved": _("Saved as {name}."),
        "nextChapter": _("Play the next chapter"),
        "leave": _("Other games"),
        "noStorage": _(
            "This browser is not keeping your game. Use “Save this game” before you close the page."
        ),
        "otherTab": _("This game has gone on in another tab."),
        "failed": _("The game cannot go on. Please save it, and send the file to the designer."),
    }
