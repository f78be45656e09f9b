"""Sources with one fault each, and what must be said of it."""

from marks import in_scenario, in_story, on_card, on_villager, when_built

JOBS = 'deck jobs "Jobs"\ncard feast "Feast": in jobs\n'
ROW = JOBS.replace('"Jobs"', '"Jobs": row 2')
DRAWS = 'rule deal "Deal":\n  at setup: draw 1 from jobs\n'
CLAIMS = 'rule deal "Deal":\n  at round start: claim 1 from jobs\n'
LAKE = 'deck lake "Lake"\ncave reef:\n  in lake\n  1-6: wreck\nparagraph wreck: fail\n'
OWL = 'special villager owl "Owl"\n'
WAX = 'resource wax "Wax"\n'
RELIC = 'special card relic "Relic"\n'
TRIAL = "paragraph trial:\n  explore 3: gain 1 fish\n"
TALE = "paragraph tale: gain 1 coin\n"
AGAIN = 'action a1 "A" costs {} «any number of times»'


def on_rule(lines):
    return 'rule law "Law":\n' + "".join(f"  {line}\n" for line in lines.split("\n"))


def on_job(line):
    return f'card fair "Fair":\n  in jobs\n  {line}\n'


def looping(lines):
    return in_story(lines).replace("paragraph pool", "paragraph «pool»")


def waiting(exit, meanwhile):
    return looping(f'choice "Out" {exit}: succeed\nchoice "Wait":\n  {meanwhile}\n  goto pool')


CONTEXT = [
    (when_built("discard «that»"), "E038: no card has just been picked"),
    (when_built("pick a house as h: discard «that»"), "E038:  | after `as`, use the name"),
    (on_card("when you train:\n  pick a house: ready «that»"), "E038: no villager has just"),
    (when_built("gain «that many» coins"), "E038: nothing is being gained"),
    (on_card("when you lose a coin: «prevent 1»"), "E038: nothing is about to happen"),
    (on_card("before you lose a coin:\n  next round: «prevent 1»"), "E038: nothing is about to"),
    (on_card("when you explore: «reroll all dice»"), "E038: no dice are down"),
    (on_card("when you explore:\n  next round: gain 1 «lantern»"), "E038: no party is about"),
    (in_story("give 1 coin to «the owner»\nfail"), "E038: `the owner` cannot be used"),
    (in_story("injure 1 «other» villager\nfail"), "E038: `other` cannot be used"),
    (on_card("points «that rival»'s coins"), "E038: no rival has been singled out"),
    (on_card("at game end if «wins»: nothing"), "E038: nobody has won | `after scoring:`"),
    (on_card("needs coins on «this» > 1"), "E038: there is no card"),
    (on_card("«this» cannot rest"), "E038: it does not mean a villager"),
    (when_built("«goto trial»") + TRIAL, "E038: `trial` can lead to a test | `may send"),
    (when_built("«goto a1»") + "paragraph a1: goto trial\n" + TRIAL, "E038: `a1` can lead to"),
    (when_built("«do e»") + "effect e: goto trial\n" + TRIAL, "E038: `trial` can lead to"),
    (on_card("after you roll: «goto trial»") + TRIAL, "E038: still down | `may send"),
    (on_card("when a rival labors: «goto trial»") + TRIAL, "E038: no party of yours"),
    (on_card("when you labor:\n  for each rival: «goto trial»") + TRIAL, "E038: no party of"),
    (in_story("next round: «goto trial»\nfail") + TRIAL, "E038: no party of yours"),
    (in_story("for each rival: «goto tale»\nfail") + TALE, "E038: someone else is “you”"),
    (in_scenario("given p1: «goto pool»") + in_story("fail"), "E038: `given` tells no story"),
    (in_scenario("given p1:\n  «may send 1 villager:» nothing"), "E038: `given` asks nothing"),
    (when_built("win the game\n«gain 1 coin»"), "E033: can never run"),
    (in_story("«pick a house:» succeed"), "E030: when there is nothing to pick"),
    (on_card("«when drawn»: nothing"), "E039: the cards of a deck | `when built`"),
    (JOBS + DRAWS + on_job("«when built»: nothing"), "E039: for buildings | `when drawn`"),
    (on_card("«when injured»: nothing"), "E039: is for villagers"),
    (on_rule("«when discarded»: nothing"), "E039: is for cards"),
    (when_built("this gains:\n  «when sent»: nothing"), "E039: this is a house"),
    (on_villager("at round end:\n  this round:\n    «when sent»: nothing"), "E039: of the player"),
    (on_card("«at round end once for everyone:» nothing"), "E039: on a rule or a showing card"),
    (on_rule("«when you labor once for everyone:» nothing"), "E039: is for `at` abilities"),
    (when_built("this round:\n  income 1 per «bed»"), "E039: income cannot depend on beds"),
]
DECKS_AND_SORTS = [
    (JOBS + when_built("claim 1 from «jobs»"), "E041: has no row | `row 3`"),
    (JOBS + when_built("take 1 card from «jobs» on offer"), "E041: has no row"),
    (LAKE + when_built("draw 1 from «lake»"), "E041: holds caves | `explore lake`"),
    (LAKE + on_card("points 1 per card from «lake»"), "E041: holds caves"),
    (JOBS + on_card('action a1 "A" sends 1 villager: explore «jobs»'), "E041: holds cards"),
    (JOBS + LAKE + in_scenario("stack lake «feast»"), "E041: does not belong to `lake`"),
    (RELIC + when_built("shuffle relic into «caves»"), "E042: `relic` is a card"),
    (OWL + when_built("replace this with «owl»"), "E042: cannot replace a house"),
    (OWL + on_card("when you build: replace that with «owl»"), "E042: a house or an outpost"),
    (on_villager("points 1 per house next to «this»"), "E042: not a building"),
    (when_built("this gains:\n  «skills hammer»"), "E042: only a villager has skills"),
    (when_built("this gains:\n  at round end: heal «this»"), "E042: a house here, not a villager"),
    (JOBS.replace("deck jobs", "deck «jobs»"), "W034: nothing draws from `jobs`"),
    (ROW.replace("deck jobs", "deck «jobs»") + DRAWS, "W034: nothing claims from it"),
    ('deck «jobs» "Jobs"\n' + DRAWS, "W034: has no card"),
    (JOBS + when_built("reveal from jobs\ndiscard 1 card from «jobs»"), "W035: only revealed"),
    ("special cave «crypt»: 1-6: p\nparagraph p: fail", "W031:  | `shuffle crypt into caves`"),
    (on_card("other side hall") + 'special house «hall» "Hall"', "W031:  | `flip this`"),
    ('special house «hall» "Hall":\n  when built: gain owl, hall\n' + OWL, "W031: `hall`"),
]
IDLE = [
    (when_built("«ready 1 injured villager»"), "W036: who is injured | `heal 1 injured villager`"),
    (when_built("«heal all exhausted villagers»"), "W036:  | `ready all exhausted villagers`"),
    (when_built("«exhaust 1 injured villager»"), "W036: who is injured"),
    (when_built("pick an injured villager: «ready that»"), "W036:  | `heal that`"),
    (when_built("for each exhausted villager as v: «heal v»"), "W036: who is exhausted"),
    (on_villager("when injured: «ready this»"), "W036:  | `heal this`"),
    (when_built("pick a house of any rival: «reserve that»"), "W036: only a card on offer"),
    (on_card('action a1 "A":\n  this turn:\n    «income 2»'), "W036: the turn is over"),
    (WAX + when_built("«take 1 wax from this»"), "W036: nothing ever puts `wax`"),
    (WAX + on_card('action a1 "A" costs «1 wax»: gain 1 coin'), "W037: nothing gives `wax`"),
    (on_villager("when sent: «exhaust this»"), "W036:  | `exhaust 1 sent villager`"),
    (on_card("at round end: «ready 1 sent villager»"), "W036: nobody is sent"),
    (on_card('«action a1 "A" sends 1 injured villager:» nothing'), "W036: only ready villagers"),
    (on_card("when you labor:\n  «may send 1 villager:» nothing"), "W036: while a party is out"),
    (when_built("«discard 1 villager with quill without quill»"), "W036: with and without"),
    (when_built("«train a starting villager»"), "W036: no starting villagers to buy"),
    (on_card("when you sell:\n  for that rival: «give 1 coin to that rival»"), "W036: same rival"),
    (when_built("«take 1 coin from the owner»"), "W036: from the owner to the owner"),
    (when_built("«gain (1 - 2) coins»"), "W036: never more than 0 | `lose 1 coin`"),
    (when_built("«heal 0 villagers»"), "W036: never more than 0"),
    (when_built("«pick a number from 3 to 1 as k:» gain k coins"), "W036: no number"),
    (when_built("«in 7 rounds:» gain 1 coin"), "W036: only 7 rounds"),
    (on_card("after you roll: «reroll all dice showing 7»"), "W036: no die shows that"),
    (when_built("«reserve 1 house of any rival»"), "W036: only a card on offer"),
    (when_built("«take 1 villager»"), "W036: yours already"),
    (when_built("«flip this»"), "W036: no other side"),
    (on_rule("at round end: «discard this»"), "W036: a rule is not a card"),
    (on_card("when you pass: «take another turn»"), "W036:  | `when all have passed:`"),
    (on_card("at game end:\n  «next round:» gain 1 coin"), "W036: the last round is over"),
    (on_card("after scoring: «gain 3 points»"), "W036: has been scored | `at game end:`"),
    (on_card("«at setup:» gain 1 coin"), "W036: nobody has this card | `when built:`"),
    (JOBS + DRAWS + on_job("«when revealed:» gain 1 coin"), "W036: nothing reveals from `jobs`"),
    (on_card("points 1 if «round > 7»"), "W037: can never hold"),
    (on_card("points 1 if «any coins and coins < 1»"), "W037: can never hold"),
    ('resource wax "Wax": limit 3\n' + on_card("beds 1 if «wax >= 4»"), "W037: can never hold"),
    (JOBS + DRAWS + on_card("beds 1 if «feast is showing»"), "W037: never showing"),
    (on_card("needs «reputation > 50»"), "W037: can never be met"),
    (on_card("needs «mill»"), "W037: `mill` → `mill`"),
    (on_card("needs «scout»") + "remove scout", "W037: `scout` is not in the game"),
    (JOBS + DRAWS + on_job("needs «2 outposts»"), "W037: nobody ever buys or claims `fair`"),
]
ENDLESS = [
    (waiting("costs 2 rope", "gain 1 coin"), "W045: every exit"),
    (waiting("costs 1 rope, 1 coin", "gain 1 coin"), "W045: every exit"),
    (waiting("costs 1 rope", "gain 1 rope per outpost"), "W045: every exit"),
    (waiting("costs 1 rope", "for each rival: gain 1 rope"), "W045: every exit"),
    (waiting("costs 1 rope", "may pay 1 coin: gain 1 rope"), "W045: every exit"),
    (waiting("costs 1 rope", "if any fish: gain 1 rope"), "W045: every exit"),
    (waiting("costs 1 rope", "next round: gain 1 rope"), "W045: every exit"),
    (waiting("costs 1 rope", "do pay") + "effect pay: gain 1 coin", "W045: every exit"),
    (waiting("if coins < 3", "gain 1 coin"), "W045: every exit"),
    (waiting("if round > 3", "heal 1 villager"), "W045: every exit"),
    (looping("if any rope: succeed\ngain 1 coin\ngoto pool"), "W045: every exit"),
    (looping("pick a good you own: succeed\ngain 1 coin\ngoto pool"), "W045: every exit"),
    (looping("explore 3: goto pool"), "W045: always reaches the best tier"),
    (looping("explore 2: succeed\nexplore 4:\n  gain 1 ore\n  goto pool"), "W045: the best tier"),
    (on_card(AGAIN.format("1 coin per outpost") + ": gain 1 point"), "W047: come to nothing"),
    (on_card(AGAIN.format("(5 - round) coins") + ": gain 1 point"), "W047: come to nothing"),
    (on_card(AGAIN.format("1 fish or (fish) coins") + ": gain 1 point"), "W047: come to nothing"),
    (on_card(AGAIN.format("1 coin") + " if round > 2: gain (1 + 1) coins"), "W046: gives back"),
    (on_card(AGAIN.format("2 coins") + ": gain 1 coin per outpost"), "W046: gives back"),
    (on_card(AGAIN.format("1 fish") + ": gain 2 goods"), "W046: gives back"),
    (on_card(AGAIN.format("1 coin") + ": do e(2)") + "effect e(k): gain k coins", "W046: gives"),
    (on_card(AGAIN.format("1 coin") + ": gain 1 ore\nwhen you use a1: gain 1 coin"), "W046: gives"),
    (
        on_rule('action b1 "B" costs 1 fish any number of times: gain 3 coins')
        + on_card(AGAIN.format("2 coins") + ": gain 1 fish").replace("mill", "zmill"),
        "W046: this and `b1` in turn",
    ),
    (on_villager("«when sent to labor:» ready this"), "W047: ready again without end"),
    (on_villager("«when sent if round > 2:»\n  may: ready this"), "W047: without end"),
    (on_card("«when you labor:» ready 1 exhausted villager"), "W047: without end"),
    (on_card("«when you gain a coin:» ready scout"), "W047: without end"),
    (on_card("«when you fail:» ready all villagers"), "W047: without end"),
    (on_card('«action a1 "A" sends 1 villager:» ready 1 villager'), "W047: without end"),
    (
        when_built("goto debt") + "paragraph debt:\n  «next time you lose a coin:» goto debt\n"
        "  lose 1 coin",
        "W048: leads back to `debt`",
    ),
]
ALL = [*CONTEXT, *DECKS_AND_SORTS, *IDLE, *ENDLESS]
