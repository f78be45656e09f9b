"""How people write a line when they go by English, or by another language that they know.

Each habit is tried on a line that does not parse, and suggested only if the line then does
(repairs.py), so a pattern may be loose. It sees titles with their insides blanked out.
"""

from typing import NamedTuple


class Habit(NamedTuple):
    """What to look for, what to put in place of its group `x` (or else all of it), and why.

    In `mended` and `message`, `{0}` is the text that is replaced, and `{1}` and so on are the
    pattern's other groups. `{id}` is that text made into an id, and `{title}` into a title.
    """

    pattern: str
    mended: str
    message: str = "the language says `{new}` for `{0}`"


_ID = r"[^\s\d\"“:,][^\s\"“:,]*"
_TITLE = r"[\"“]_*[\"”]"
_KIND = (
    r"^(?:(?:star|key|starting|special|shared) )?"
    r"(?:house|outpost|villager|good|resource|rule|flag|deck|action)"
)
_WORDS = r"[^\s\"“:][^\"“:]*?"
_PROPERTY = r"^(?:costs?|beds?|income|points?|copies|stock|tags?|skills?|lanterns?|art|icon|text)"
_NUMBERED = r"^(?:costs?|beds?|income|points?|copies) \S+"
_CLAUSE = r"(?= *:| *$| (?:costs?|if|once|sends?)\b)"
_NO_ID = "an id, which other lines know it by, comes before the title"
_ONE_WORD = "an id is one word, of letters, digits and `_`"
_QUOTES = "this needs double quotes around it"
_EXTRA = "`{0}` is not needed here"
_STORY = "flavour text is a line that starts with `>`"
_COMMAS = "the parts of a list are separated by commas"

HABITS = (
    # Titles and ids
    Habit(rf"{_TITLE}(?P<x> *;)$", ":", "a colon opens a block, not a semicolon"),
    Habit(r"(?<!\w)['‘`](.*)['’`](?!\w)", '"{1}"', "titles and labels take double quotes"),
    Habit(rf"{_KIND} (?P<x>{_TITLE})", "{id} {0}", _NO_ID),
    Habit(rf"(?:{_KIND} {_ID}|^choice)(?P<x> *: *({_TITLE}))", " {1}:", "the colon comes last"),
    Habit(rf"{_KIND} +(?P<x>{_WORDS}) +{_TITLE}", "{id}", _ONE_WORD),
    Habit(rf"{_KIND} (?P<x>{_ID}){_CLAUSE}", "{0} {title}", "a title is missing after `{0}`"),
    Habit(rf"{_KIND} {_ID} (?P<x>{_WORDS}){_CLAUSE}", '"{0}"', _QUOTES),
    Habit(rf"^(?:choice|scenario|goal) (?P<x>{_WORDS}){_CLAUSE}", '"{0}"', _QUOTES),
    Habit(rf"(?:^art|^icon|^text|^reminder|\bchoose) (?P<x>{_WORDS})$", '"{0}"', _QUOTES),
    Habit(rf"^(?:cave|paragraph) \S+(?P<x> +{_TITLE})", "", "a cave or a paragraph takes no title"),
    Habit(_TITLE, "{id}", "an id goes here, and an id has no quotes"),
    Habit(
        rf"^(?:cave|paragraph|goto|remember|forget) (?P<x>{_ID}(?: {_ID})*):?$", "{id}", _ONE_WORD
    ),
    Habit(r"^(star|key|starting|special)[-_]?(house|outpost|villager)\b", "{1} {2}"),
    Habit(r"^building\b", "house", "a building is declared as a `house` or an `outpost`"),
    # Properties
    Habit(rf"{_PROPERTY}(?P<x> *[:=] *)", " ", "no sign goes between a property and its value"),
    Habit(r"^(\d+) (beds?|income|points?|copies)\b", "{2} {1}", "the number comes second here"),
    Habit(rf"^stock (?P<x>({_ID}) (\d+))", "{2} {1}", "the number comes first here"),
    Habit(rf"^(?:stock|advance) (?P<x>{_ID})(?! *\d)", "1 {0}", "a number is missing before `{0}`"),
    Habit(rf"{_NUMBERED}(?P<x> (?:coins?|gold|points?|beds?|vp))\b", "", "the number is enough"),
    Habit(r"^price\b", "cost"),
    Habit(r"^(?:flavou?r|description)(?: text)? *:? *[\"“](_*)[\"”]", "> {1}", _STORY),
    Habit(r"\brenew\w*", "renewing"),
    Habit(r"^(?:hammer|quill)\b", "skills {0}", "`skills` is missing before `{0}`"),
    Habit(r"\bfewer\b", "less"),
    Habit(r"\bcosts? (?P<x>- ?(\d+))", "{1} less"),
    # Abilities
    Habit(r"^when (?P<x>(?:you |this is |it is )?(?:bought|purchased|constructed|built))", "built"),
    Habit(r"^when (?P<x>(?:this is |it is )?(?:trained|hired|recruited))", "recruited"),
    Habit(r"^(?:whenever|each time|every time|after)\b", "when"),
    Habit(r"^when (?P<x>I|we|the player|a player)\b", "you"),
    Habit(r"^when (?P<x>exploring)", "you explore"),
    Habit(r"^when (?P<x>(?:explore|succeed|fail|train|harvest|labor|pass))\b", "you {0}"),
    Habit(r"\b(?:an opponent|another player)\b", "a rival"),
    Habit(r"\b(?:opponent|other player)\b", "rival"),
    Habit(r"^(?:at )?(?:the )?(start|end) of (?:the |each |every )?(round|game)", "at {2} {1}"),
    Habit(r"^(?:at game start|each game|when the game starts)", "at setup"),
    Habit(r"^(?:each|every|once per) round", "at round start", "say when, as in `{new}`"),
    Habit(r"\b(?:once|twice|times) (?P<x>a|an|each|every)\b", "per"),
    Habit(r"\b(?:for each|for every|each|every)\b", "per"),
    # Effects
    Habit(r"^(?:you )?(?:get|gets|draw|receive|collect|earn|add|take|win|score)\b", "gain"),
    Habit(r"^(?:you )?(?:pay|spend|discard)\b", "lose", "a price is `lose`, `costs` or `may pay`"),
    Habit(r"^(?:gain )?[-–−] ?(?=\d)", "lose ", "to take something away, use `lose`"),
    Habit(r"^\+ ?(?=\d)", "gain ", "to give something, use `gain`"),
    Habit(r"\bvictory points?\b", "points"),
    Habit(
        rf"^(?:gain|lose) (?P<x>\S+(?: ?[-+*/] ?\w+)+) {_ID}", "({0})", "a sum needs brackets here"
    ),
    Habit(r"^((?:gain|lose) .*) (if .*)$", "{2}: {1}", "a condition comes before its effect"),
    Habit(rf"\bor (?P<x>{_ID})$", "1 {0}", "a number is missing before `{0}`"),
    Habit(r"^may pay .*?(?P<x> to) ", ":", "a colon goes between the price and what it buys"),
    Habit(r"^if .*?(?P<x> then\b:?)", ":", "a colon follows the condition, not `then`"),
    Habit(r"^otherwise\b", "else"),
    Habit(r"^(?:elif|elseif|elsif)\b", "else if"),
    Habit(r"^(?:option|choose|answer)\b", "choice"),
    Habit(r"^(?:go to|go_to|read|turn to|see)\b", "goto"),
    Habit(r"^roll(?P<x> (?:a |the |one |1 ?)?(?:die|dice|d6))", "", "`roll:` is always one die"),
    Habit(r"^fail(?= *:)", "failure", "the block for a failed test is `failure:`"),
    Habit(r"^succeed(?= *:)", "success", "the block for a passed test is `success:`"),
    Habit(r"^explore(?P<x> *: *(\d+):?)", " {1}:", "the colon comes last"),
    Habit(r"^explore \d+(?P<x> ?\+| lanterns?| or more)", "", "the number is enough"),
    Habit(r"^(\d)(?: to |\.\.+|(?: ?, ?\d)* ?, ?)(\d)", "{1}-{2}", "faces are written `{new}`"),
    Habit(r"^(\d) ?\+", "{1}-6", "faces are written `{new}`"),
    Habit(r"^(?P<x>(?:goto|go to) )\S+$", "", "a cave names its paragraph by the id alone"),
    # Conditions
    Habit(r"=>|≥|\b(?:is )?at least\b", ">="),
    Habit(r"=<|≤|\b(?:is )?at most\b", "<="),
    Habit(r"<>|≠|=/=|\bis not\b", "!="),
    Habit(r"\b(?:is )?(?:more|greater) than\b", ">"),
    Habit(r"\b(?:is )?(?:less|fewer) than\b", "<"),
    Habit(r"===|\b(?:equals|is)\b", "=="),
    Habit(r"&&?", "and"),
    Habit(r"\|\|?", "or"),
    Habit(r"×", "*"),
    Habit(
        rf"(?:\bif|\band|\bor|\bp\d) (?P<x>(?:you )?(?:ha(?:ve|s) )?(?:at least )?(\d+) ({_ID}))",
        "{2} >= {1}",
        "a condition compares, as in `{new}`",
    ),
    Habit(r"\b(?:you )?ha(?:ve|s)(?: an?| any)?\b(?! no\b)", "any"),
    Habit(r"\b(?:you )?ha(?:ve|s) no\b", "no"),
    Habit(r"(\w+ <=? (\w+)) (<=? \w+)", "{1} and {2} {3}", "compare two things at a time"),
    # Scenarios
    Habit(r"\bplayer ?(\d)\b", "p{1}"),
    Habit(r"^(?:expect|given|refuse)\b(?! +p\d)", "{0} p1", "a player is missing after `{0}`"),
    Habit(r"^p\d(?P<x> *:)", "", "no colon goes between a player and the move"),
    # Signs and words too many
    Habit(r"//", "#", "a note starts with `#`"),
    Habit(r"(?P<x> *[.,;!]+)$", "", "a line does not end in `{0}`"),
    Habit(r"^[-*•–] +", "", "a line has no bullet in front of it"),
    Habit(r"[$€£+](?=\d)", "", _EXTRA),
    Habit(r"\b(?:you|your|the) ", "", _EXTRA),
    Habit(r"^(?:when|at|if|may)\b[^:]*?(?P<x> ?,)", ":", "a colon goes here, not a comma"),
    Habit(r"(?P<x>,? and| ?&) ", ",", _COMMAS),
)
