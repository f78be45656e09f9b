"""How people phrase decks, bans, durations and rivalry on their cards, as `common_slips` does.

`PHRASINGS` are for lines that do not parse. `SECOND_THOUGHTS` are for any line with an error, and
are kept only if the pack then validates (checks/suggestions.py).
"""

from abdsl.syntax.advice.common_slips import Habit

_N = r"(?:\d+|an?|all)"
_WORD = r"[^\W\d]\w*"
_CARD = r"(?:card|house|outpost|building|villager)"
_CARDS = rf"{_CARD}s?"
_RIVALS = r"(?:other players?|rivals?|opponents?)"
_A_RIVAL = r"(?:an?|any|one|another) (?:other )?(?:rival|opponent|player)(?: of your choice)?"
_EACH = r"(?:each|every|all)"
_VERB = r"(gain|lose|draw|discard|injure|exhaust|heal|ready|advance|pick|take|put)"
_DEED = r"(explore|build|train|harvest|labor|pass|gain|lose|buy|sell|fail|succeed|draw|advance)"
_DURATION = r"(this round|this turn|until your next turn|from now on)"
_LATER = r"(next round|in \d+ rounds?)"
_EXTRA = "`{0}` is not needed here"
_SAY_WHEN = "say when first"
_PICK_FIRST = "the rival is picked first"
_LINE_EACH = "each of these needs a line of its own"
_NOT_A_CARD = "what is not a building or a villager is a `card`, in a deck of your own"
_WHO = "a block is run for the players that it concerns"

PHRASINGS = (
    # Cards and their lines
    Habit(r"^\+ ?(\d+) (beds?|income|points?)\b", "{2} {1}", "the number comes second here"),
    Habit(
        r"^(?:(?:is )?worth|gives?|provides?|has|adds?) \+?(\d+) (beds?|income|points?)\b",
        "{2} {1}",
    ),
    Habit(r"^(?:worth|gives?) (\d+) (?:vps?|victory points?)\b", "points {1}"),
    Habit(
        rf"^income \+?(\d+ (?!coins?\b|gold\b|per\b|if\b|for\b){_WORD}(?: per .*)?)$",
        "at round start: gain {1}",
        "income is paid in coins alone",
    ),
    Habit(r"^lanterns? (?P<x>\+?(\d+))$", "{1} on 1+", "say from which roll, as in `{new}`"),
    Habit(r"^lanterns? .*?\b(?P<x>(\d) (?:or|and) (?:more|higher|better|above|up))", "{1}+"),
    Habit(r"^(\d+) lanterns? on\b", "lanterns {1} on", "the number comes second here"),
    Habit(r"^(?:requires?|prerequisites?:?|must (?:have|own))(?= )", "needs"),
    Habit(r"^needs? (?P<x>at least )", "", _EXTRA),
    Habit(
        r"^(?:flips?|upgrades?|turns?) (?:in)?to\b|^(?:back|reverse)(?: side)?\b:?", "other side"
    ),
    Habit(r"^(?:max(?:imum)?|cap|at most)(?= \d+$)", "limit"),
    Habit(r"^(?:tradeable|tradable|can be (?:traded|sold))$", "can be offered"),
    Habit(r"^(?:face down|private)$", "secret"),
    Habit(r"^(?:face up|display|market) (\d+)$|^(\d+) (?:cards )?face up$", "row {1}{2}"),
    Habit(r"^(?:deck|from)(?= \w+$)", "in"),
    Habit(r"^(?:persistent|permanent|campaign)(?= (?:flag|resource|shared)\b)", "lasting"),
    Habit(r"^points? .*?(?P<x>,? at (?:the )?(?:game end|end(?: of the game)?))$", "", _EXTRA),
    Habit(r"^(?:beds?|income) .*?(?P<x> (?:each|every) round)$", "", _EXTRA),
    Habit(
        r"^(?:starts|arrives|begins|enters play) (injured|exhausted|ready)$",
        "when recruited: this is {1}",
    ),
    Habit(
        r"^(?:(?:all )?your villagers|(?:your )?part(?:y|ies))"
        r" (?:ha(?:ve|s)|gets?|gains?) \+?(\d+) (lanterns?|rerolls?)$",
        "when you explore: gain {1} {2}",
    ),
    Habit(r"^\+(\d+) (lanterns?|rerolls?)(?: when exploring)?$", "when you explore: gain {1} {2}"),
    Habit(r"^(?:beds?|income|points?)(?P<x> equal to(?: your| the number of| the)?) ", "", _EXTRA),
    Habit(r"^stock (\d+ \w+)(?:,| and) (?=\d)", "stock {1}\nstock ", _LINE_EACH),
    # Prices and bans
    Habit(r"(?:^|(?<= ))(?:never gets?|(?:is |are )?immune to) injur\w+$", "cannot be injured"),
    Habit(r"\b(?:less|more)(?P<x> (?:to (?:build|train|buy|hire|claim)|for you))", "", _EXTRA),
    Habit(
        r",? *\(?(?:to a |with a )?min(?:imum|\.)?(?: of| cost)? (\d+)\)?$", ", to a minimum of {1}"
    ),
    Habit(r"\b(?:are|is|costs?) (\d+)(?: coins?)? cheaper\b", "cost {1} less"),
    Habit(
        r"\b(?:are|is|costs?) (\d+)(?: coins?)? (?:dearer|more expensive|extra)\b", "cost {1} more"
    ),
    Habit(r"\bcosts? (?P<x>(?:you|its owner) )", "", _EXTRA),
    Habit(r"\bcosts? \d+ (?P<x>(less|more) (per [^,]*?))(?=,| if\b|$)", "{2} {1}"),
    Habit(rf"^(?:you )?pay (\d+)(?: coins?)? (less|more) for ({_WORD}.*)$", "{3} cost {1} {2}"),
    Habit(
        r"\b(?:can['’]t|can not|(?:may|must) not|(?:can|may) never|(?:is|are) never)\b", "cannot"
    ),
    Habit(r"\bcannot (?P<x>(?:get )?(?:injured|hurt|wounded))", "be injured"),
    Habit(r"^(?:nobody|no one|no player|players?) (?:can|may|cannot)\b", "you cannot"),
    Habit(
        r"^(?:(?:he|she|they) )?cannot(?= (?:be|rest|use|explore|build|train|harvest|labor)\b)",
        "this cannot",
        "say who cannot",
    ),
    Habit(
        r"(?:^|(?<= ))(?:do(?:es)?(?: not|n['’]t)|never) (?:needs?|uses?|requires?)"
        r" (?:an? )?beds?$",
        "needs no bed",
    ),
    Habit(r"^labou?r(?:ing)? (?:gives|pays|yields|gains|is worth)(?: you)?\b", "labor earns"),
    Habit(r"^labor earns (?P<x>\d+)$", "{0} coins", "`coins` is missing after `{0}`"),
    Habit(r"(?P<x> instead(?: of \d+)?)$", "", _EXTRA),
    Habit(
        r"^(?:you )?(?:may |can )?explore with (?:only |just )?(?:1|one|a single) villager$",
        "explore with 1 or more villagers",
    ),
    Habit(
        r"\bcannot (?P<x>be (?:used|sent) (?:to|for) )(?=(?:explore|build|train|harvest|labor)$)",
        "",
        _EXTRA,
    ),
    Habit(
        r"^when (?:sent to|(?:this|he|she)(?: villager)?) builds?[:,] (?:the \w+|it) costs?"
        r" (\d+)(?: coins?)? (less|more)$",
        "buildings cost {1} {2} if this is sent",
        "a discount is always on, and says when it counts",
    ),
    Habit(r"^you cannot (gain|lose) (?:any )?(\w+)$", "before you {1} {2}: prevent all"),
    # Moments
    Habit(
        rf"^when(?:ever)? (?:any ?(?:one|body|player)|some(?:one|body)) {_DEED}e?s(\b[^:]*)(: .*)$",
        "when you {1}{2}{3}\nwhen a rival {1}s{2}{3}",
        "an ability answers either you or a rival",
    ),
    Habit(r"^when you build (?P<x>(?:an? )?house or (?:an )?outpost)", "a building"),
    Habit(
        rf"^when you {_DEED} or {_DEED}([^:]*: .*)$",
        "when you {1}{3}\nwhen you {2}{3}",
        _LINE_EACH,
    ),
    Habit(
        r"^(?:at|in|on) (?:the start of )?round (\d+)(?: start)?\b",
        "at round start if round == {1}",
    ),
    Habit(r"^at (?:the end of round (\d+)|round (\d+) end)\b", "at round end if round == {1}{2}"),
    Habit(r"^at (?:the )?(?:beginning|start) of (?:the |each |every )?round", "at round start"),
    Habit(r"^(?:at|on|during) (?:the )?(?:start|beginning) of (?:the )?game", "at setup"),
    Habit(r"^(?:game end|round end|round start|setup)(?=:)", "at {0}", "`at` is missing"),
    Habit(r"^when (?:the )?(game|round) (end|start)s\b", "at {1} {2}"),
    Habit(r"^(?:at (?:the )?start of (?:your |each )?turn|(?:each|every) turn)", "at turn start"),
    Habit(r"^as soon as [^:]* (?P<x>if)\b", "and"),
    Habit(
        r"^at (?:the )?(?:turn end|end of (?:your |each )?turn)",
        "after you act",
        "a turn ends with its main action",
    ),
    Habit(
        rf"^(?:when|before|if) {_A_RIVAL} (?:would )?(?:steals?|takes?|attacks?|harms?)\b[^:,]*",
        "before a rival harms you",
    ),
    Habit(r"^(?:when|if) you would (gain|lose)\b", "before you {1}"),
    Habit(r"^(?:when|if) (?:this |he |she )?would be injured", "before injured"),
    Habit(r"^when (?P<x>(?:this|he|she|it) (?:is|gets) )", "", _EXTRA),
    Habit(
        r"^when (?P<x>(?:a|one of your|your) villagers? (?:is|gets) injured)",
        "you injure a villager",
    ),
    Habit(r"^when (?P<x>(?:you )?(?:draw|claim|complete|play) this|claimed|completed)\b", "drawn"),
    Habit(r"^when (?P<x>destroyed|removed|sacrificed)", "discarded"),
    Habit(r"^when you roll(?: (?:the )?dice)?", "after you roll"),
    Habit(r"^when you (?:fail|succeed)(?P<x> (?:at |in )?(?:an? )?explor\w+)", "", _EXTRA),
    Habit(r"^when you explore(?P<x> an? cave)", "", _EXTRA),
    Habit(r"^when you (?:buy|sell)(?P<x> (?:an? good|something|anything))", "", _EXTRA),
    Habit(
        r"^when you \w+ (?P<x>with (?:at least )?(\d+)(?: or more|\+)? villagers)",
        "if sent villagers >= {1}",
    ),
    Habit(r"^when you \w+ (?P<x>with an? (hammer|quill))", "if any sent villagers with {1}"),
    Habit(r"^when you \w+ (?P<x>(?:in|during) round (\d+))", "if round == {1}"),
    Habit(r"^when (?P<x>exhausted|used|working|(?:this|he|she) works)\b", "sent"),
    Habit(r"^when (?:every(?:one|body)|all players) (?:has|have) passed", "when all have passed"),
    Habit(r"^(?:when|once) you (?:have|reach|own) (\d+) (\w+)", "as soon as {2} >= {1}"),
    Habit(rf"^when ({_WORD}) (?:reaches|hits) (\d+)", "as soon as {1} >= {2}"),
    Habit(
        r"^(?:the )?first time (you [^:]*?) (?:each|every|per|in a) (round|turn|game)",
        "when {1} once per {2}",
    ),
    Habit(
        r'^action .*" (?P<x>(?:exhausts?|uses?|takes?|with|requires?|costs?)'
        r" (\d+|an?) (villagers?))",
        "sends {1} {2}",
    ),
    Habit(r'^action .*" (?P<x>pay|spend)\b', "costs"),
    # Cards that change
    Habit(
        r"^(this|that|.*villagers?) (?:is|are|becomes?|gets?|arrives?)"
        r" (ready|exhaust|heal)(?:ed)?$",
        "{2} {1}",
    ),
    Habit(r"^(this|that|.*villagers?) (?:is|are|becomes?|gets?) (?:injured|hurt)$", "injure {1}"),
    Habit(r"^(?:it|he|she|they)\b", "that"),
    Habit(r"\b(\d+|one|all) (?:members? )?(?:of|in|from) (?:the|your) party$", "{1} sent villager"),
    Habit(r"\b(?:party members?|explorers?)\b", "sent villager"),
    Habit(r"\b(villagers?) in (?:the|your) party\b", "sent {1}"),
    Habit(
        r"^(?:take|gain|get) (an? (?:villager|house|outpost)) from the [\w"
        r" ]*?(?:row|market)(?: for free)?$",
        "take {1} on offer",
    ),
    Habit(rf"\b(?:this|that)(?P<x> {_CARD})\b", "", _EXTRA),
    Habit(r"\b(?:it|him|her|itself|himself|herself)$", "this"),
    Habit(r"\b(?:on|from) here$|(?<= )here$", "on this"),
    Habit(r"^(?:destroy|remove|sacrifice|trash|kill|demolish|banish|raze)\b", "discard"),
    Habit(r"(?P<x> from (?:the game|play|your village|your hand))$", "", _EXTRA),
    Habit(
        r"^(this|that|he|she) (?:dies|leaves|is (?:destroyed|removed|discarded))$", "discard this"
    ),
    Habit(
        rf"^(?:upgrade|promote|transform|turn)(?: this)? (?:in)?to(?= {_WORD}$)",
        "replace this with",
    ),
    Habit(rf"^(?:this )?becomes?(?: an?)?(?= {_WORD}$)", "replace this with"),
    Habit(r"^(?:turn (.*) over|flip (.*) over)$", "flip {1}{2}"),
    Habit(r"^(?:flip|discard|keep)$", "{0} this", "say which card"),
    Habit(r"^(?:place|add|store)\b(?= .* (?:on|onto|to) )", "put"),
    Habit(r"^put .*? (?P<x>onto|to|in)\b", "on"),
    Habit(rf"^put {_N} {_WORD}(?P<x> tokens?)\b", "", _EXTRA),
    Habit(rf"^(?:remove|discard)(?= {_N} {_WORD}(?: tokens?)? from )", "clear"),
    Habit(r"^put ([^,]*)(?:,| and) (.*) on (.*)$", "put {1} on {3}\nput {2} on {3}", _LINE_EACH),
    Habit(r"^(?:cure|mend)\b", "heal"),
    Habit(r"^(?:wound|hurt)\b", "injure"),
    Habit(r"^(?:wake(?: up)?|untap|unexhaust|refresh)(?= .*villager| this$)", "ready"),
    Habit(rf"\b(?P<x>(?:each|every)(?: of your)?) {_CARDS}\b", "all"),
    Habit(rf"\b(?:\d+|one|all)(?P<x> of (?:your|the)) (?:\w+ )?{_CARDS}\b", "", _EXTRA),
    Habit(
        r"^(.*) (?:gains?|gets?|learns?) (?:an? )?(hammer|quill)(?: skill)?$",
        "{1} gains: skills {2}",
    ),
    Habit(rf"^give (.*{_CARD}|this|that) (?:an? )?(hammer|quill)$", "{1} gains: skills {2}"),
    Habit(r"\bmost expensive\b", "dearest"),
    Habit(r"\b(?:in|from) the (?:row|market|display)\b", "on offer"),
    Habit(r"\b(?:adjacent|neighbou?ring) (houses?|outposts?|buildings?)", "{1} next to this"),
    Habit(r"\b(?:adjacent to|beside)\b", "next to"),
    Habit(r"^choose(?= an? (?!\d))", "pick"),
    Habit(
        rf"^(injure|exhaust|heal|ready|discard) an? random (.*{_CARD})$",
        "pick a random {2}: {1} that",
    ),
    Habit(
        r"^(?:build|train) .*(?P<x>at no cost|without paying|free of charge|(?<!for )free)$",
        "for free",
    ),
    Habit(
        r"^(?:build|train) .*(?P<x>(?:at|for|with) an? (\d+)(?: coins?)? discount)$", "for {1} less"
    ),
    Habit(r"^(?:build|train) .*for \d+(?P<x> coins?) less$", "", "the number is enough"),
    Habit(r"^(?:recruit|hire)\b", "train"),
    Habit(r"^(?:build|train) (?P<x>1|one)\b", "a"),
    # Decks
    Habit(r"^(draw|claim) the top card (?:of|from)\b", "{1} 1 from"),
    Habit(rf"\b(?:from|into) (?P<x>(?:the top of )?(?:the )?({_WORD}) (?:deck|pile))\b", "{1}"),
    Habit(r"^(?:reveal|flip) (?:the (?:top|next)|an?|1)(?: card)? (?:of|from)\b", "reveal from"),
    Habit(rf"^reveal (?:the (?:top|next)|an?|1) ({_WORD}?)s?(?: card)?$", "reveal from {1}s"),
    Habit(
        rf"^(draw|claim) ({_N}) (?!cards?$)({_WORD}?)s?(?: cards?)?(?=$|,| and\b)",
        "{1} {2} from {3}s",
    ),
    Habit(r"^(?:draw|claim)(?= from\b)", "{0} 1", "a number is missing after `{0}`"),
    Habit(r"^draw .*(?P<x>, *keep)\b", " and keep"),
    Habit(r"^(?:peek at|look at) the top (\d+)(?: cards)?(?: of)?\b", "look at {1} from"),
    Habit(r"^(?:draw|claim) (?P<x>(\d+)(?: cards?)? per (.*?))(?= from\b)", "({1} * {2})"),
    # Players
    Habit(
        rf"^(?:take|steal) an? random ({_CARD}) (?:from|of) that rival$",
        "pick a random {1} of that rival: take that",
    ),
    Habit(rf"\b(that rival|the next player) (?:owns|has an?) ({_WORD})", "any {1}'s {2}"),
    Habit(r"\btimes (that rival|the next player|the owner)\b", "{1}'s times you"),
    Habit(
        rf"^(?:steal|take|gain|collect) (.*) from {_EACH} (?:{_RIVALS}|players?)$",
        "for each rival: give {1} to the owner",
        _WHO,
    ),
    Habit(
        rf"^(?:steal|take|gain|collect) (.*) from {_A_RIVAL}$",
        "pick a rival: take {1} from that rival",
        _PICK_FIRST,
    ),
    Habit(
        rf"^(?:give|pay) (.*) to {_A_RIVAL}$", "pick a rival: give {1} to that rival", _PICK_FIRST
    ),
    Habit(rf"^steal ({_N} {_WORD})$", "pick a rival: take {1} from that rival", _PICK_FIRST),
    Habit(rf"^{_A_RIVAL} {_VERB}s\b", "pick a rival: for that rival: {1}", _PICK_FIRST),
    Habit(rf"^(that rival|the next player|the owner) (?:must )?{_VERB}s?\b", "for {1}: {2}", _WHO),
    Habit(
        rf"^(?:they|that player|that opponent) (?:must )?{_VERB}s?\b", "for that rival: {1}", _WHO
    ),
    Habit(rf"^(?:{_EACH} )?{_RIVALS} (?:must )?{_VERB}s?\b", "for each rival: {1}", _WHO),
    Habit(
        rf"^(?:{_EACH} players?|every(?:one|body)) (?:must )?{_VERB}s?\b",
        "for each player: {1}",
        _WHO,
    ),
    Habit(
        rf"^(?:{_EACH} {_RIVALS}) (?:pays?|gives?) you (.*)$",
        "for each rival: give {1} to the owner",
        _WHO,
    ),
    Habit(
        rf"^(?:the )?(?:player with|whoever has) (?:the )?(most|fewest) (.*?) {_VERB}s\b",
        "pick a player with {1} {2}: {3}",
        _WHO,
    ),
    Habit(r"\b(?:the )?(?:least|lowest)\b(?! die)(?<!at least)", "fewest"),
    Habit(r"\b(?:the )?highest\b(?! die)", "most"),
    Habit(r"\b(?:you )?ha(?:ve|s) (?:the )?(most|fewest|more|fewer)\b", "{1}"),
    Habit(
        r"\bthan (?P<x>(?:every|any)(?:one|body)(?: else)?|(?:every|each|any) other"
        r" player|all rivals)",
        "any rival",
    ),
    Habit(
        r"\b(?:the )?(?:player|rival|neighbou?r) (?:on|to) (?:your|the) left\b", "the next player"
    ),
    Habit(r"\b(?:that (?:player|opponent)|them)\b", "that rival"),
    # Time and turns
    Habit(
        r"^(?:take|gain|get) (?:an?|1|one) (?:extra|additional|more|bonus) (?:turn|action)$",
        "take another turn",
    ),
    Habit(r"^(?:you )?win(?: immediately| at once)?$", "win the game"),
    Habit(r"\b(?:for the rest of the game|permanently|forever)\b", "from now on"),
    Habit(r"\b(?:for the rest of|until (?:the )?end of) (?:the |this )?(round|turn)\b", "this {1}"),
    Habit(r"^at the start of (?:the )?next round", "next round"),
    Habit(r"^after(?= \d+ rounds)", "in"),
    Habit(rf"^([^:]+) (?:{_DURATION}|{_LATER})$", "{2}{3}: {1}", _SAY_WHEN),
    Habit(r"^(?:prevent|cancel|block|ignore|negate)(?: (?:it|this|that|the \w+))?$", "prevent all"),
    # Items, dice and conditions
    Habit(r"^(gain|lose) [^:]* or (?P<x>\1 )", "", _EXTRA),
    Habit(r"^gain (?P<x>(?:an|1) empty) cave", "1", "a cave that is gained is always empty"),
    Habit(r"^(?:gain|lose) (?P<x>(?:cost|points) of (?:this|that))(?= \w+$)", "({0})"),
    Habit(
        rf"^(gain|lose) (\d+) ({_WORD}) per (\([^()]*\)) ({_WORD})$",
        "{1} {2} {3} per ({5} / {4})",
        "after `per`, only a plain number can come before the count",
    ),
    Habit(rf"^({_WORD}) ?\+=? ?(\d+)$", "gain {2} {1}"),
    Habit(rf"^({_WORD}) ?[-−]=? ?(\d+)$", "lose {2} {1}"),
    Habit(r"\b(?:you are|you're) (?:the )?(?:first|start(?:ing)?) player\b", "turn order == 1"),
    Habit(
        rf"\b(?:per|for (?:each|every)) (?:pair|set|trio) of ({_WORD}(?:, {_WORD})*),? and"
        rf" ({_WORD})",
        "per set of ({1}, {2})",
    ),
    Habit(r"^go (?:back|on|straight) to\b", "goto"),
    Habit(r"^(?:refund|recover|regain|find|produce|make|create|grant)s?\b", "gain"),
    Habit(r"^(?:forfeit|return|give up|drop)\b", "lose"),
    Habit(
        r"^(?:choose|pick) an? good,? and gain (\d+) of (?:it|them)$",
        "pick a good you own: gain {1} that",
    ),
    Habit(r"\b(?:is )?(\d+) or (?:more|higher|greater|above)\b(?=:|$| and\b| or\b)", ">= {1}"),
    Habit(r"\b(?:is )?(\d+) or (?:less|fewer|lower|below)\b", "<= {1}"),
    Habit(r"\bis (?:above|over|higher than)\b", ">"),
    Habit(r"\bis (?:below|under|lower than)\b", "<"),
    Habit(r"\b(?:it is|it['’]s|this is|in) round (\d+)", "round == {1}"),
    Habit(
        r"^(?:trade|exchange|convert|swap|sell|turn) (\d.*?) (?:for|into|to) (\d.*)$",
        "may pay {1}: gain {2}",
    ),
    Habit(r"^gain \w+ (?P<x>random )", "", "the player picks which; for chance, use `roll:`"),
    Habit(rf"^double (?:your )?({_WORD})$", "gain ({1}) {1}"),
    Habit(rf"^(gain|lose) half (?:of )?(?:your )?({_WORD})$", "{1} ({2} / 2) {2}"),
    Habit(rf"^(gain|lose) ({_WORD}) equal to (?:your |the number of |the )?(.*)$", "{1} ({3}) {2}"),
    Habit(
        rf"^(gain|lose) (\d+) ({_WORD}) per ([^,(]*?),? \(?(?:up to|max(?:imum)?|at"
        r" most) (\d+)\)?$",
        "{1} min({2} * {4}, {5}) {3}",
    ),
    Habit(
        r"^(beds|income|points) (\d+) per (\w+(?: \w+)?),? \(?(?:up"
        r" to|max(?:imum)?|at most) (\d+)\)?$",
        "{1} min({2} * {3}, {4})",
    ),
    Habit(rf"^(?:increase|raise) (?:your |the )?({_WORD}) by (\d+)$", "gain {2} {1}"),
    Habit(rf"^(?:decrease|reduce|lower) (?:your |the )?({_WORD}) by (\d+)$", "lose {2} {1}"),
    Habit(r"^add (\d) to (.*di(?:c?e))$", "raise {2} by {1}"),
    Habit(r"^(?:change|turn) (.*di(?:c?e)) (?:in)?to (?:an? )?(\d)$", "set {1} to {2}"),
    Habit(r"^reroll (?:all |any )?(\d)s$", "reroll all dice showing {1}"),
    Habit(
        r"\b(?:the |your )?party (?:has|includes|contains) an? (?:villager with (?:an? )?)?(\w+)",
        "any sent villagers with {1}",
    ),
    Habit(r"\b(?:you )?rolled an? (\d)\b", "any dice showing {1}"),
    Habit(rf"\b(?:you )?ha(?:ve|s) (\d+) or more ({_WORD})", "{2} >= {1}"),
    Habit(rf"\b(?:you )?ha(?:ve|s) (?:more than|over) (\d+) ({_WORD})", "{2} > {1}"),
    Habit(rf"\b(?:you )?ha(?:ve|s) (?:fewer than|less than|under) (\d+) ({_WORD})", "{2} < {1}"),
    Habit(
        rf"\b(?:you )?ha(?:ve|s) (?:at most (\d+)|(\d+) or (?:fewer|less)) ({_WORD})",
        "{3} <= {1}{2}",
    ),
    Habit(r"\b(?:the )?number of ", "", _EXTRA),
    Habit(r"\b(?:one|two|three|four|five|six)\b", "{digit}", "numbers are written in digits"),
    Habit(r"^([^:]*?)(?:,? and(?: then)?|,? then|[,;]) (?=" + _VERB + r"\b)", "{1}\n", _LINE_EACH),
)

_INLINE = r"(?:^|(?<=: ))"
_DECLARED = r' (\w+ ["“].*["”]):?$'

SECOND_THOUGHTS = (
    Habit(
        rf"{_INLINE}(?:gain|get) (?:an?|1) (?:free |new )?villager$", "train a villager for free"
    ),
    Habit(
        rf"{_INLINE}(?:gain|get) (an?) (?:free |new )?(house|outpost|building)$",
        "build {1} {2} for free",
    ),
    Habit(rf"{_INLINE}(?:gain|get) 1 (house|outpost|building)$", "build a {1} for free"),
    Habit(rf"{_INLINE}(?:gain|draw) ({_N}) cards?$", "draw {1} from {deck}"),
    Habit(rf"{_INLINE}(?:lose|pay) (?=(?:{_N} (?:\w+ )?{_CARDS}|this|that)$)", "discard "),
    Habit(rf"{_INLINE}discard (?={_N} )", "lose "),
    Habit(rf"{_INLINE}gain \+?(\d+) (beds?|income)$", "from now on: {2} {1}"),
    Habit(rf"{_INLINE}(?:beds?|income) \d.*$", "from now on: {0}"),
    Habit(rf"{_INLINE}points? (\d+)$", "gain {1} points"),
    Habit(rf"{_INLINE}reroll (?:a|1|one) di(?:c?e)$", "gain 1 reroll"),
    Habit(rf"{_INLINE}(?:heal|ready|injure|exhaust|discard) (?P<x>(?:\w+ )?{_CARD}s)$", "all {0}"),
    Habit(rf"{_INLINE}(?:heal|ready|injure|exhaust|discard) (?P<x>(?:\w+ )?{_CARD})$", "1 {0}"),
    Habit(rf"{_INLINE}(?:heal|ready|injure|exhaust|discard) (?P<x>the) (?:\w+ )?{_CARD}$", "1"),
    Habit(r"\b(?:it|him|her)$", "this"),
    Habit(rf"{_INLINE}(?:take|give) [^:]* that rival$", "pick a rival: {0}"),
    Habit(rf"{_INLINE}goto \w+$", "may send 2 or more villagers: {0}"),
    Habit(rf"\b(?:if|and|or|not) (?P<x>{_WORD})(?=:| and\b| or\b)", "any {0}"),
    Habit(rf"\b(?:if|and|or|not) (?P<x>(?:any )?({_WORD}))(?=:|$| and\b| or\b)", "owns {1}"),
    Habit(rf"\b(?:if|and|or|not) (?P<x>(?:any )?({_WORD}))(?=:|$| and\b| or\b)", "remembers {1}"),
    Habit(r"\b(?:per|any|no) (?P<x>hammer|quill)s?\b", "villager with {0}"),
    Habit(r"^if ([^:]*): ((?:beds?|income|points?|you cannot|\w+ cost) .*)$", "{2} if {1}"),
    Habit(r"\bcosts? (?=(?:\d+|an?) villagers?\b)", "sends "),
    Habit(r"^skills? (?P<x>build(?:ing|er)?)$", "hammer"),
    Habit(r"^skills? (?P<x>train(?:ing|er)?|teach(?:ing|er)?)$", "quill"),
    Habit(r"^stock (\d+ \w+) renewing$", "at round start: gain {1}"),
    Habit(r"^stock (\d+ (?!coins?$)\w+)$", "when built: put {1} on this"),
    Habit(rf"{_INLINE}lose (?={_WORD}$)", "discard "),
    Habit(r"\b(?:costs?|pay|gain|lose) (?P<x>any)(?= \w)", "1"),
    Habit(r"^this cannot\b", "you cannot"),
    Habit(r"^((?:gain|lose) .*?) per round$", "at round start: {1}"),
    Habit(rf"^{_VERB} .*", "{arrival}: {0}"),
    Habit(r"^costs? \d+(?: coins?)?$", ""),
    Habit(rf"^(?:item|treasure|artifact|artefact){_DECLARED}", "special card {1}:", _NOT_A_CARD),
    *(
        Habit(
            rf"^(event|faction|contract|relic|spell|tech|objective|scheme){_DECLARED}",
            deck + "card {2}:\n{indent}in {1}s",
            _NOT_A_CARD,
        )
        for deck in ("", 'deck {1}s "{titled}s"\n')
    ),
)
