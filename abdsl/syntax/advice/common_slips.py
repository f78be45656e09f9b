"""How people write a line when they go by English, or by another language that they know.

Each habit is tried on a line that does not parse, and suggested only if the line then does
(repairs.py), so a pattern may be loose. It sees titles with their insides blanked out.
"""

from typing import NamedTuple


class Habit(NamedTuple):
    """What to look for, what to put in place of its group `x` (or else all of it), and why.

    In `mended` and `message`, `{0}` is the text that is replaced, and `{1}` and so on are the
    pattern's other groups. `{id}` is that text made into an id, and `{title}` into a title;
    `{titled}` is its first word with a capital, and `{digit}` the number that it spells.
    `{list}` is the last group, with a comma for each `and`.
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
_THEN_ID = rf"(?= {_ID} +{_TITLE})"
_NO_ID = "an id, which other lines know it by, comes before the title"
_ONE_WORD = "an id is one word, of letters, digits and `_`"
_QUOTES = "this needs double quotes around it"
_EXTRA = "`{0}` is not needed here"
_STORY = "flavour text is a line that starts with `>`"
_COMMAS = "the parts of a list are separated by commas"
_COMPARES = "a condition compares, as in `{new}`"
_THIS = r"(?:this(?: (?:card|house|outpost|building|villager))?|it|he|she|they)"
_EACH_ROUND = r"(?:each|every|per|a) round"
_LIMIT = r"(?:once|twice) per (?:turn|round|game)"
_PAY = r"(?:you )?(?:may |can )?(?:pay|spend|discard)"
_PRICE = r"((?:\d+|an?) [^:]*?)(?: to|:)"
_ACTION = "what the player chooses to do is an `action`, with an id and a label of your own"
_SAY_WHEN = "say when, as in `{new}`"
_MAY = "a price that may be refused is written `may pay`, with a colon before what it buys"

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
    Habit(rf"(?:^art|^icon|^text|^reminder|\bchoose(?! an? )) (?P<x>{_WORDS})$", '"{0}"', _QUOTES),
    Habit(rf"^paragraph \S+(?P<x> +{_TITLE})", "", "a paragraph takes no title"),
    Habit(_TITLE, "{id}", "an id goes here, and an id has no quotes"),
    Habit(
        rf"^(?:cave|paragraph|goto|remember|forget) (?P<x>{_ID}(?: {_ID})*):?$", "{id}", _ONE_WORD
    ),
    Habit(r"^(star|key|starting|special)[-_]?(house|outpost|villager)\b", "{1} {2}"),
    Habit(r"^building\b", "house", "a building is declared as a `house` or an `outpost`"),
    Habit(rf"^test(?= +{_TITLE})", "scenario"),
    Habit(rf"^(?:token|counter|currency){_THEN_ID}", "resource"),
    Habit(rf"^(?:worker|character){_THEN_ID}", "villager"),
    Habit(r"^(?:encounter|scene|passage)(?= \S+:)", "paragraph"),
    # Properties
    Habit(rf"{_PROPERTY}(?P<x> *[:=] *)", " ", "no sign goes between a property and its value"),
    Habit(r"^(\d+) (beds?|income|points?|copies)\b", "{2} {1}", "the number comes second here"),
    Habit(rf"^stock (?P<x>({_ID}) (\d+))", "{2} {1}", "the number comes first here"),
    Habit(rf"^(?:stock|advance) (?P<x>{_ID})(?! *\d)", "1 {0}", "a number is missing before `{0}`"),
    Habit(rf"{_NUMBERED}(?P<x> (?:coins?|gold|points?|beds?|vp))\b", "", "the number is enough"),
    Habit(r"^price\b", "cost"),
    Habit(r"^(?:image|picture|illustration|artwork)\b", "art"),
    Habit(r"^(?:rarity|category|keywords?)\b", "tags"),
    Habit(r"^(?:quantity|qty|count)\b", "copies"),
    Habit(r"^(?:vps?|worth)\b", "points"),
    Habit(r"^(\d+) vps?\b", "points {1}"),
    Habit(
        rf"^(?:produces?|grows?|yields?) (\d+ {_ID}) {_EACH_ROUND}",
        "stock {1} renewing",
        "goods to harvest each round are written `{new}`",
    ),
    Habit(r"^(?:produces?|grows?|yields?|holds?|goods?|comes with)\b", "stock"),
    Habit(rf"^stock .* (?P<x>{_EACH_ROUND}|refill\w*)", "renewing"),
    Habit(r"^lanterns? \d+ (?P<x>on an?|at|for)\b", "on"),
    Habit(r"^(?:flavou?r|description)(?: text)? *:? *[\"“](_*)[\"”]", "> {1}", _STORY),
    Habit(r"\brenew\w*", "renewing"),
    Habit(r"^(?:hammer|quill)\b", "skills {0}", "`skills` is missing before `{0}`"),
    Habit(r"\bfewer\b", "less"),
    Habit(r"\bcosts? \d+(?P<x> (?:coins?|gold)) (?:less|fewer|more)", "", "the number is enough"),
    Habit(r"\bcosts? (?P<x>- ?(\d+))", "{1} less"),
    # Abilities
    Habit(r"^when (?P<x>(?:you |this is |it is )?(?:bought|purchased|constructed|built))", "built"),
    Habit(r"^when (?P<x>(?:this is |it is )?(?:trained|hired|recruited))", "recruited"),
    Habit(rf"^when (?P<x>you (?:build|buy) {_THIS}|{_THIS} is built)(?= *[:,])", "built"),
    Habit(rf"^when (?P<x>you (?:train|hire|recruit) {_THIS})(?= *[:,])", "recruited"),
    Habit(rf"^when (?P<x>{_THIS} (explore|build|train|harvest|labor)s?)\b", "sent to {1}"),
    Habit(rf"^when (?P<x>{_THIS} (?:is|are) sent)\b", "sent"),
    Habit(r"^when you (?P<x>recruit|hire)\b", "train"),
    Habit(r"^when you (?P<x>get|receive|earn|collect)\b", "gain"),
    Habit(r"^(?:whenever|each time|every time|after)\b", "when"),
    Habit(r"^when (?P<x>I|we|the player|a player)\b", "you"),
    Habit(r"^when (?P<x>exploring)", "you explore"),
    Habit(r"^when (?P<x>(?:explore|succeed|fail|train|harvest|labor|pass))\b", "you {0}"),
    Habit(r"\b(?:an opponent|another player)\b", "a rival"),
    Habit(r"\b(?:opponent|other player)\b", "rival"),
    Habit(r"^(?:at )?(?:the )?(start|end) of (?:the |each |every )?(round|game)", "at {2} {1}"),
    Habit(r"^(?:at game start|each game|when the game starts)", "at setup"),
    Habit(r"^(?:(?:each|every) round|once per round(?=[:,] *gain))", "at round start", _SAY_WHEN),
    Habit(rf"^(gain .*) {_EACH_ROUND}$", "at round start: {1}", "say when first"),
    Habit(r"^when you (?P<x>successfully explore|explore successfully)", "succeed"),
    Habit(r"^training\b", "villagers"),
    Habit(r"^can build$", "skills hammer"),
    Habit(r"^can train$", "skills quill"),
    Habit(r"\bon (?P<x>(\d) ?[-–] ?\d)", "{1}+", "give only the lowest roll, as in `{new}`"),
    Habit(r"\bper (?P<x>(?:different|unique|type of)) goods?", "kind of"),
    Habit(
        r"(?P<x> (?:that you own|(?:that )?you have|in your village))(?= *:| *$| if\b)", "", _EXTRA
    ),
    Habit(
        rf"^({_LIMIT}) ?[:,] *{_PAY} {_PRICE} ",
        'action trade "Trade" costs {list} {1}: ',
        _ACTION,
    ),
    Habit(rf"^{_LIMIT}", 'action work "Work" {0}', _ACTION),
    Habit(r"\bsends? (?P<x>(\d+) ?\+)", "{1} or more"),
    Habit(r"\bsends? (?P<x>at least (\d+))", "{1} or more"),
    Habit(r"\(((?:costs?|if|once|twice|sends?) [^()]*)\)", "{1}", "this needs no brackets"),
    Habit(r"\b(?:once|twice|times) (?P<x>a|an|each|every)\b", "per"),
    Habit(r"\b(?:for each|for every|each|every)\b", "per"),
    # Effects
    Habit(r"^(?:you )?(?:get|gets|draw|receive|collect|earn|add|take|win|score)\b", "gain"),
    Habit(rf"^(?!may pay){_PAY} {_PRICE} ", "may pay {list}: ", _MAY),
    Habit(r"^(?:you )?(?:pay|spend|discard)\b", "lose", "a price is `lose`, `costs` or `may pay`"),
    Habit(r"^(?:gain )?[-–−] ?(?=\d)", "lose ", "to take something away, use `lose`"),
    Habit(r"^\+ ?(?=\d)", "gain ", "to give something, use `gain`"),
    Habit(r"\bvictory points?\b", "points"),
    Habit(r"^(?:you )?(?:may )?re-?roll (?:a|one|1) di(?:c?e)", "gain 1 reroll"),
    Habit(r"^(?:you )?(?:may )?re-?roll (\d+) dice", "gain {1} rerolls"),
    Habit(r"^set(?: flag)?(?= \w+$)", "remember"),
    Habit(r"^(?:unset|clear)(?: flag)?(?= \w+$)", "forget"),
    Habit(r"^steal\b", "take"),
    Habit(
        r"^(?:steal|take) (.*) from (?:a rival|an opponent|another player)$",
        "pick a rival: take {1} from that rival",
        "the rival is picked first",
    ),
    Habit(
        r"^(?:each|every|all) (?:other players?|rivals?|opponents?) (gain|lose)s?\b",
        "for each rival: {1}",
    ),
    Habit(r"^(?:(?:each|every|all) players?|everyone) (gain|lose)s?\b", "for each player: {1}"),
    Habit(r"^(?:one|an?|1) villager is injured", "injure 1 villager"),
    Habit(r"^gain \w+ (?P<x>(?:extra|more|additional|bonus) )", "", _EXTRA),
    Habit(r"(?P<x> of your choice)\b", "", _EXTRA),
    Habit(r"^(?:do nothing|nothing happens|no effect)\b", "nothing"),
    Habit(
        rf"^(?:gain|lose) (?P<x>\S+(?: ?[-+*/] ?\w+)+) {_ID}", "({0})", "a sum needs brackets here"
    ),
    Habit(r"^((?:gain|lose) .*) (if .*)$", "{2}: {1}", "a condition comes before its effect"),
    Habit(rf"\bor (?P<x>{_ID})$", "1 {0}", "a number is missing before `{0}`"),
    Habit(r"^may pay .*?(?P<x> to) ", ":", "a colon goes between the price and what it buys"),
    Habit(r"^if .*?(?P<x> then\b:?)", ":", "a colon follows the condition, not `then`"),
    Habit(r"^may(?= (?!pay|sends?\b))", "may:", "a colon is missing after `may`"),
    Habit(r"^otherwise\b", "else"),
    Habit(r"^(?:elif|elseif|elsif)\b", "else if"),
    Habit(r"^(?:option|choose(?! an? )|answer)\b", "choice"),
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
    Habit(r"\bunless\b", "if not"),
    Habit(rf"\b(?:requires?|needs?) (\d+) ({_ID})", "if {2} >= {1}"),
    Habit(r"\b(?:requires?|needs?|only if)\b", "if"),
    Habit(r"=>|≥|\b(?:is )?at least\b", ">="),
    Habit(r"=<|≤|\b(?:is )?at most\b", "<="),
    Habit(r"<>|≠|=/=|\bis not\b", "!="),
    Habit(r"\b(?:is )?(?:more|greater) than\b", ">"),
    Habit(r"\b(?:is )?(?:less|fewer) than\b", "<"),
    Habit(r"===|\b(?:equals|is)\b", "=="),
    Habit(r"&&?", "and"),
    Habit(r"\|\|?", "or"),
    Habit(r"×", "*"),
    Habit(rf"^expect p\d (?P<x>has (\d+) ({_ID}))", "{2} == {1}", _COMPARES),
    Habit(
        rf"(?:\bif|\band|\bor|\bp\d) (?P<x>(?:you )?(?:ha(?:ve|s) )?(?:at least )?(\d+) ({_ID}))",
        "{2} >= {1}",
        _COMPARES,
    ),
    Habit(r"\b(?:you )?ha(?:ve|s)(?: an?| any)?\b(?! no\b)", "any"),
    Habit(r"\b(?:you )?ha(?:ve|s) no\b", "no"),
    Habit(r"(\w+ <=? (\w+)) (<=? \w+)", "{1} and {2} {3}", "compare two things at a time"),
    # Scenarios
    Habit(r"\bplayer ?(\d)\b", "p{1}"),
    Habit(r"^(?:expect|given|refuse)\b(?! +p\d)", "{0} p1", "a player is missing after `{0}`"),
    Habit(
        r"^given p\d(?P<x>:? (?:has|owns|gets))\b", ": gain", "a player is given things by `: gain`"
    ),
    Habit(r"^(?:p\d )?(?:explore|labor)s? (?P<x>with )", "", _EXTRA),
    Habit(r"^rolls?(?= \d)", "dice"),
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
