"""The rules that hold for all cards of some sort, and so are printed on none of them."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from abdsl.export.kit.items import Item, item
from abdsl.export.kit.usage import Usage
from abdsl.export.stories.story_map import story_map
from abdsl.syntax import nodes as n
from abdsl.wording import N_, Wording


class _Rule(NamedTuple):
    is_needed: Callable[[Usage], bool]
    icon: str
    title: str
    text: str


def general_rules(usage: Usage, wording: Wording) -> Iterator[Item]:
    """Those that the named packs have a use for."""
    _ = wording.gettext
    for rule in _RULES:
        if rule.is_needed(usage):
            yield item(_(rule.title), _(rule.text), icon=rule.icon)


def _with(*kinds: type[n.Node]) -> Callable[[Usage], bool]:
    return lambda usage: usage.has(*kinds)


def _at(*moments: n.Moment) -> Callable[[Usage], bool]:
    return lambda usage: usage.waits_for(*moments)


def _has_card_decks(usage: Usage) -> bool:
    return any(deck.holds == "cards" for deck in usage.decks)


def _has_stories_from_cards(usage: Usage) -> bool:
    return any(each.kind == "card" and each.targets for each in story_map(usage.catalog).values())


_RULES = (
    _Rule(
        _has_card_decks,
        "card",
        N_("Cards from decks"),
        N_(
            "These are not buildings. Each deck has its own discards; if both run out, you get "
            "what there is. A card that you claim counts as drawn."
        ),
    ),
    _Rule(
        _with(n.Reveal),
        "deck",
        N_("Revealing"),
        N_(
            "Turn the top card face up, and discard the one that was showing from that deck. What "
            "it does when revealed happens once, for whoever revealed it."
        ),
    ),
    _Rule(
        _with(n.LookAt),
        "deck",
        N_("Looking at a deck"),
        N_("Only you see the cards. Leave one of them on top, and put the others under the deck."),
    ),
    _Rule(
        lambda usage: any(each.for_everyone for each in usage.each(n.Trigger)),
        "round",
        N_("Once for everyone"),
        N_("The first player does this, one time, before anybody's own abilities of that moment."),
    ),
    _Rule(
        _with(n.Needs),
        "needs",
        N_("Needs"),
        N_(
            "You can buy, train or claim such a card only if you meet its needs. They cost nothing."
        ),
    ),
    _Rule(
        _with(n.Price),
        "coin",
        N_("Prices in goods"),
        N_(
            "Discounts lessen only the coins of a price, and a card's cost means its coins. What "
            "you get for free costs no goods either."
        ),
    ),
    _Rule(
        lambda usage: any(each.minimum for each in usage.each(n.Discount)),
        "coin",
        N_("Discounts with a minimum"),
        N_("Apply these after all other discounts. They never raise a price."),
    ),
    _Rule(
        _with(n.Ban, n.VillagerBan),
        "rule",
        N_("“Cannot”"),
        N_("A ban holds even if a card tells you to do that thing: skip it. You can always pass."),
    ),
    _Rule(
        lambda usage: any(each.counts_as for each in usage.each(n.Action)),
        "action",
        N_("Actions that count as another"),
        N_("Afterwards, use your abilities for that other action. A ban on it forbids this too."),
    ),
    _Rule(
        _with(n.Beside),
        "house",
        N_("Neighbours"),
        N_(
            "Keep your houses in one row and your outposts in a row below it, each from the left "
            "in the order that they came. Close up any gap."
        ),
    ),
    _Rule(
        _with(n.Best),
        "star",
        N_("Ties between cards"),
        N_(
            "If several are the dearest, the cheapest or the best, take the leftmost or the oldest."
        ),
    ),
    _Rule(
        _with(n.MoveTokens),
        "good",
        N_("Things on cards"),
        N_(
            "What lies on a card is not in your supply. It comes from the bank, unless the card "
            "says that it is yours. Goods on a building can be harvested."
        ),
    ),
    _Rule(
        _with(n.Discard),
        "discard",
        N_("Discarding"),
        N_(
            "What lay on the card goes to the bank. A deck's card goes to its discards, a special "
            "one back to the side, and any other out of the game. An outpost leaves an empty cave."
        ),
    ),
    _Rule(
        _with(n.Replace),
        "special",
        N_("Replacing a card"),
        N_(
            "The new card takes the old one's place and tokens, brings its own stock, and does "
            "what it does when built, recruited or drawn. With no copy left, nothing happens."
        ),
    ),
    _Rule(
        _with(n.OtherSide),
        "flip",
        N_("Cards with two sides"),
        N_(
            "Such a card comes into play on its front. When flipped, it keeps its place and "
            "tokens, takes the stock of its new side, and does what that side does when built, "
            "recruited or drawn."
        ),
    ),
    _Rule(
        _with(n.GiveCard, n.TakeCard),
        "action",
        N_("Cards that change hands"),
        N_(
            "The card moves as it is, and sets nothing off. A villager stays ready, exhausted or "
            "injured, and one who was sent is exhausted. An outpost brings its cave."
        ),
    ),
    _Rule(
        _with(n.Reserve),
        "house",
        N_("Reserving"),
        N_(
            "Lay the card by your board under one of your markers, and top up its row. Only you "
            "can buy it, and a villager keeps the price of the place that it left."
        ),
    ),
    _Rule(
        _with(n.SetAside),
        "round",
        N_("Setting aside"),
        N_(
            "Lay the card apart, under a slip with the round in which it comes back. Until that "
            "round starts, nobody has it. A villager comes back ready."
        ),
    ),
    _Rule(
        _with(n.Grant, n.Strip),
        "special",
        N_("Cards that gain or lose abilities"),
        N_(
            "Only that one copy changes. Tuck the matching slip under it for as long as that lasts."
        ),
    ),
    _Rule(
        _with(n.Lasting),
        "lasting",
        N_("Effects that last"),
        N_(
            "Keep the matching slip by your board. It holds even if its card is gone, and two of "
            "the same add up. “This round” lasts through rest and income."
        ),
    ),
    _Rule(
        _with(n.Later, n.NextTime),
        "round",
        N_("Effects that come later"),
        N_(
            "Keep the matching slip by your board until it is due, and use it once. One for a "
            "later round comes at the start of that round, before your other abilities."
        ),
    ),
    _Rule(
        _with(n.Prevent),
        "injured",
        N_("Preventing"),
        N_(
            "Use such an ability just before the gain, loss or injury, and only if there is "
            "something to lessen. Paying is not losing."
        ),
    ),
    _Rule(
        _at("before harm"),
        "injured",
        N_("Harm"),
        N_(
            "A rival harms you if their ability costs you an item or a card, or injures a villager."
        ),
    ),
    _Rule(
        _at("as soon as"),
        "action",
        N_("“As soon as”"),
        N_("Check it after setup, after each move and between rounds. It happens once in a game."),
    ),
    _Rule(
        _at("all passed"),
        "round",
        N_("When all have passed"),
        N_("This comes once in a round, before the abilities for the end of the round."),
    ),
    _Rule(
        _with(n.Times),
        "quill",
        N_("Counting"),
        N_(
            "Some cards ask how often you have done a thing. Keep a tally on a slip from the start."
        ),
    ),
    _Rule(
        _with(n.ExtraTurn),
        "ready",
        N_("Extra turns"),
        N_(
            "It comes straight after this turn, and cannot earn anybody another. Once you have "
            "passed you get none, unless the card gives it when all have passed."
        ),
    ),
    _Rule(
        lambda usage: any(each.secret for each in usage.each(n.ForEach)),
        "secret",
        N_("Answers in secret"),
        N_("Everybody writes down an answer, or hides it in a fist. Then all show them at once."),
    ),
    _Rule(
        _with(n.ChangeDice),
        "die5",
        N_("Changing dice"),
        N_(
            "Keep each die by the villager who rolled it. A die never goes below 1 or above 6. If "
            "several are the highest or the lowest, take the one that was rolled first."
        ),
    ),
    _Rule(
        lambda usage: any(each.what == "margin" for each in usage.each(n.Measure)),
        "lantern",
        N_("The margin"),
        N_("It is how many lanterns you had above the highest explore number that you reached."),
    ),
    _Rule(
        _with(n.MaySend),
        "villager",
        N_("Sending outside an action"),
        N_(
            "Send ready villagers, who end up exhausted. It does not use your turn, and you cannot "
            "do it while a party is out."
        ),
    ),
    _Rule(
        _has_stories_from_cards,
        "flag",
        N_("Stories from cards"),
        N_("When a card sends you to a paragraph, a rival reads it to you. No cave is at stake."),
    ),
    _Rule(
        _with(n.WinGame),
        "star",
        N_("Winning at once"),
        N_(
            "The game ends, and that player is the only winner. Score it as it stands, without "
            "goals or abilities for the end of the game."
        ),
    ),
    _Rule(
        _with(n.LoseGame),
        "exhausted",
        N_("Losing the game"),
        N_("That player takes no more turns and cannot win. The others play on."),
    ),
    _Rule(
        lambda usage: usage.is_campaign,
        "lasting",
        N_("The campaign"),
        N_(
            "Each game is a chapter, and the first is chapter 1. After scoring, write on the "
            "campaign sheet what each player takes into the next one. All else starts afresh."
        ),
    ),
)
