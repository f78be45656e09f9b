"""A pack with decks, lasting effects and a campaign, over the small base of `marsh`."""

from export.marsh import marsh
from export.paper import picture

from support import write

GREEN, BLUE = (0, 200, 0), (0, 0, 220)

MANIFEST = """
name: fair
version: "3"
title: The Autumn Fair
language: 2
requires: [../base]
style: {cover: cover.png}
"""

CARDS = """
introduction:
  > Once a year the carts come over the pass, and for *seven days* nobody in the valley does
  > a stroke of honest work. Join a guild, mind the weather, and don't trust the juggler.

section "The bell":
  > Whoever rings the **bell** pays {2 coins}. It's the custom.

resource ribbon "Ribbon":
  limit 2
  can be offered
resource step "Step":
  hidden
lasting resource fame "Fame"
lasting shared resource grudge "Grudge"
lasting flag champion "You won the tug of war"
flag tipped "You tipped the juggler"
flag bookkeeping "Bookkeeping":
  hidden

deck weather "Weather":
  top card showing
deck favours "Favours":
  secret
deck stalls "Stalls":
  row 2

rule fair "The Fair":
  at setup: draw 1 from favours
  at round start once for everyone: reveal from weather
  action hire "Hire a stall" once per game: claim 1 from stalls

card drizzle "Drizzle":
  in weather
  copies 3
  when revealed:
    if not remembers champion: goto tent
card wink "A Wink":
  in favours
  action nod "Nod":
    next round: gain 3 coins
    discard this
card pies "Pie Stall":
  in stalls
  copies 3
  cost 2 coins, 1 fish
  when drawn:
    this round:
      labor earns 2 coins

house booth "Booth":
  cost 3
  needs 2 villagers
  when built:
    reserve 1 house on offer
    this turn:
      houses cost 1 less
  at game end: keep this for the next game

villager tumbler "Tumbler":
  other side acrobat
  copies 2
  when sent to labor: flip this
special villager acrobat "Acrobat":
  skills hammer
  lanterns 2 on 1+
"""

STORY = """
cave midway:
  1-3: juggler
  4-6: rope

paragraph juggler:
  art "juggler.png"
  > The juggler has *one ball* too many.
  pick a villager as catcher:
    choice "Catch it":
      > It is an egg.
      catcher gains:
        skills hammer
      remember tipped
      remember bookkeeping
    choice "Duck":
      set aside catcher for 2 rounds
  next time you explore: goto tent
  succeed

paragraph rope:
  > Two teams, one rope.
  for each outpost:
    choice "Tie it here": goto juggler
    choice "Not here": gain 1 step
  explore 4:
    remember champion
    gain 1 fame, 1 grudge, 1 ribbon

paragraph tent:
  > Everybody crowds into the beer tent.
  if remembers tipped and remembers bookkeeping:
    > The juggler stands you a drink.
    forget tipped
  may send 2 or more villagers:
    explore 3: gain 4 coins
"""


def fair(folder):
    """Write the pack and its base below `folder`, and return the pack's."""
    pack = marsh(folder, manifest=MANIFEST, cards=CARDS, story=STORY)
    pictures = {"cover.png": picture(GREEN, (60, 80)), "juggler.png": picture(BLUE, (90, 40))}
    return write(pack, pictures)
