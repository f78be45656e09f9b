"""Each construct of the language, as it is printed in English and in Portuguese."""

from functools import cache
from textwrap import dedent, indent

import pytest

from abdsl.wording import Icon, Link, Text, Wording, as_json, plain, spoken
from support import catalog_of

DECLARED = """
resource ghost "Ghost"
shared resource flood "Flood"
flag rang "You rang the bell"
deck lake "The Lake"
special villager owl "Owl"
cave reef:
  in lake
  1-6: wreck
paragraph wreck: succeed
effect tip(size): gain size coins
effect swap(size):
  lose size coins
  gain size fish
"""


@cache
def catalog_with(lines, more):
    body = indent(dedent(lines).strip(), "  ")
    return catalog_of(f'{DECLARED}{more}\nvillager it "It":\n{body}\n')


def card(lines, lang="en", more=""):
    catalog = catalog_with(lines, more)
    return Wording(catalog, lang).card(catalog.cards["test.it"])


def worded(lines, lang="en", more=""):
    return plain(card(lines, lang, more).lines)


def table(text):
    """Rows of source, English and Portuguese, with an empty line between the rows."""
    rows = [tuple(row.split("\n")) for row in text.strip().split("\n\n")]
    return pytest.mark.parametrize(("source", "english", "portuguese"), rows, ids=lambda s: s[:30])


@table("""
action a "Press" costs 1 fruit once per round: gain 2 cider
Press: Once per round, pay 1 fruit to gain 2 cider.
Press: Uma vez por rodada, pague 1 fruta para ganhar 2 cidras.

action a "Rest": heal all villagers
Rest: Once per turn, heal all your villagers.
Rest: Uma vez por turno, cure todos os seus aldeões.

action a "Sell" costs 1 potion any number of times: gain 1 coin
Sell: As often as you like, pay 1 potion to gain 1 coin.
Sell: Quantas vezes quiser, pague 1 poção para ganhar 1 moeda.

action a "Dig" sends 2 or more villagers 3 times per game: gain 1 ore
Dig (main action): Up to 3 times per game, send 2 or more villagers to gain 1 ore.
Dig (ação principal): Até 3 vezes por partida, envie 2 ou mais aldeões para ganhar 1 minério.

action a "Dig" sends 1 villager if this is sent: gain 1 ore
Dig (main action): Send this villager to gain 1 ore.
Dig (ação principal): Envie este aldeão para ganhar 1 minério.

action a "Dig" sends 2 villagers if this is sent: goto wreck
Dig (main action): Send 2 villagers (including this one), then go to paragraph wreck.
Dig (ação principal): Envie 2 aldeões (incluindo este), depois vá ao parágrafo wreck.

when a rival builds an outpost twice per round: take 1 coin from that rival
Up to twice per round, when a rival builds an outpost, take 1 coin from that rival.
Até duas vezes por rodada, quando um rival construir um entreposto, tome 1 moeda desse rival.

when you harvest: advance 1 good
When you harvest a good, advance 1 good to your track.
Quando você colher uma mercadoria, avance 1 mercadoria para a sua trilha de progresso.

beds 1 per 3 villagers
+1 bed for every 3 villagers you have.
+1 cama a cada 3 aldeões que você tiver.

points -2 per empty cave
At game end, lose 2 points per empty cave you have.
No fim da partida, perca 2 pontos por caverna vazia que você tiver.

points 1 per reputation
At game end, score points equal to your reputation.
No fim da partida, marque pontos em quantidade igual à sua reputação.

points 2 per (fruit + fish)
At game end, score 2 points per fruit or fish you have.
No fim da partida, marque 2 pontos por fruta ou peixe que você tiver.

points min(5, coins / 3)
At game end, score 1 point for every 3 coins you have (at most 5 points).
No fim da partida, marque 1 ponto a cada 3 moedas que você tiver (no máximo 5 pontos).

outposts cost 2 more if round > 3
Outposts cost you 2 coins more if it is round 4 or later.
Para você, entrepostos custam 2 moedas a mais se for a rodada 4 ou uma posterior.

houses cost round less
Houses cost you X coins less, where X is the round number.
Para você, casas custam X moedas a menos, sendo X o número da rodada.
""")
def test_abilities(source, english, portuguese):
    assert (worded(source), worded(source, "pt_BR")) == (english, portuguese)


@table("""
gain 1 coin, 2 potions, 1 mushroom
gain 1 coin, 2 potions and 1 mushroom
ganhe 1 moeda, 2 poções e 1 cogumelo

gain 1 coin per outpost, 2 fish
gain 1 coin per outpost you have, and also 2 fish
ganhe 1 moeda por entreposto que você tiver, e também 2 peixes

gain 1 rope or 2 paper
gain 1 rope or 2 paper
ganhe 1 corda ou 2 papéis

gain (round + 1) coins
gain coins equal to the round number plus 1
ganhe moedas em quantidade igual ao número da rodada mais 1

gain (2 * (round + 1)) coins
gain coins equal to 2 times (the round number plus 1)
ganhe moedas em quantidade igual a 2 vezes (o número da rodada mais 1)

gain (1 - 3) coins
gain 0 coins
ganhe 0 moedas

gain 2 goods
gain 2 goods of your choice
ganhe 2 mercadorias à sua escolha

lose all coins
lose all your coins
perca todas as suas moedas

put 2 ghosts on all outposts
put 2 ghosts on each of your outposts
coloque 2 ghosts em cada um dos seus entrepostos

injure 1 ready villager with hammer
injure 1 of your ready villagers with hammer
fira 1 dos seus aldeões ativos com martelo

build a star house for free
build a star house, for free
construa uma casa-estrela, de graça

train the cheapest villager
train the cheapest villager, paying the cost
treine o aldeão mais barato, pagando o custo

do tip(3)
gain 3 coins
ganhe 3 moedas

do tip(income)
gain coins equal to your income
ganhe moedas em quantidade igual ao seu rendimento
""")
def test_effects(source, english, portuguese):
    source = f"at setup: {source}"
    assert worded(source) == f"At setup, {english}."
    assert worded(source, "pt_BR") == f"Na preparação, {portuguese}."


@table("""
coins > 2
you have at least 3 coins
você tiver pelo menos 3 moedas

2 > potions
you have fewer than 2 potions
você tiver menos de 2 poções

not any outposts
you have no outposts
você não tiver entrepostos

fruit + fish == 0
you have no fruit or fish
você não tiver frutas ou peixes

reputation <= 0
your reputation is at most 0
a sua reputação for no máximo 0

not (coins > 3 or fish == 0)
you have at most 3 coins and at least 1 fish
você tiver no máximo 3 moedas e pelo menos 1 peixe

(any coins or round == 2) and not owns owl
(you have at least 1 coin or it is round 2) and you do not own Owl
(você tiver pelo menos 1 moeda ou for a rodada 2) e você não tiver Owl

villagers < coins
you have more coins than villagers
você tiver mais moedas que aldeões

not houses < outposts
you have at least as many houses as outposts
você tiver pelo menos tantas casas quanto entrepostos

not most coins
somebody has more coins than you
alguém tiver mais moedas que você

spare fish >= 1
you have at least 1 fish not on your track
você tiver pelo menos 1 peixe fora da sua trilha

players > 1
there are at least 2 players
houver pelo menos 2 jogadores

not anyone remembers rang
no player remembers “You rang the bell”
nenhum jogador tiver a lembrança “You rang the bell”
""")
def test_conditions(source, english, portuguese):
    source = f"income 1 if {source}"
    assert worded(source) == f"+1 income if {english}."
    assert worded(source, "pt_BR") == f"+1 moeda de rendimento se {portuguese}."


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            """
            if any coins:
              if owl is available: gain owl
              else: gain 1 point
            else if no flood: gain 1 flood
            """,
            """
            At setup:
              If you have at least 1 coin:
                If Owl is still available, gain Owl.
                Otherwise, gain 1 point.
              Otherwise, if the Flood is 0, raise the Flood by 1.
            """,
        ),
        (
            """
            if any fish: gain 1 coin
            gain 1 point
            """,
            """
            At setup:
              If you have at least 1 fish, gain 1 coin.
              Gain 1 point.
            """,
        ),
        (
            """
            roll:
              1-3: nothing
              4-6: gain 1 coin
            """,
            "At setup, roll a die. On 4–6, gain 1 coin.",
        ),
        (
            """
            roll:
              1: lose 1 coin
              2-6: gain 1 coin
            """,
            """
            At setup, roll a die:
              1: Lose 1 coin.
              2–6: Gain 1 coin.
            """,
        ),
        (
            """
            for each rival:
              choice "Pay" costs 1 coin: nothing
              choice "Suffer" if any ready villagers: injure 1 villager
            """,
            """
            At setup, each rival in turn chooses one:
              Pay: They pay 1 coin.
              Suffer (only if they have at least 1 ready villager): \
They injure 1 of their villagers.
            """,
        ),
        (
            "do swap(coins)",  # losing the coins must not seem to change how many fish come
            """
            At setup, with X as the number of coins you have:
              Lose X coins and gain X fish.
            """,
        ),
        (
            "gain 1 coin, 1 fish per coin",
            "At setup, gain 1 coin, and also 1 fish per coin you have "
            "(work out all amounts first).",
        ),
    ],
)
def test_a_block_shows_how_far_each_condition_reaches(source, expected):
    assert worded("at setup:\n" + indent(dedent(source).strip(), "  ")) == dedent(expected).strip()


def test_a_limit_says_that_a_declined_offer_uses_it_up():
    assert worded("when you pass once per game:\n  may: gain 1 pot") == (
        "Once per game (even if you decline), when you pass, you may gain 1 pot."
    )


def test_effects_that_double_at_each_call_are_cited_and_spelt_out_once():
    effects = [f"effect e{k}:\n  do e{k + 1}\n  do e{k + 1}\n" for k in range(14)]
    text = worded("at setup: do e0", more="".join(effects) + "effect e14: gain 1 coin\n")
    assert text.startswith("At setup, follow “e0”.\n“e0”:\n  Follow “e1”.\n  Follow “e1”.\n")
    assert len(text.split("\n")) < 100


@pytest.mark.parametrize(
    ("declaration", "one", "two"),
    [
        ('"Torch"', "torch", "torches"),
        ('"Berry"', "berry", "berries"),
        ('"Iron Key"', "iron key", "iron keys"),
        ('"Bag of Salt"', "bag of salt", "bags of salt"),
        ('"Goose":\n  plural geese', "goose", "geese"),
        ('"Raw Thing":\n  plural thing', "raw thing", "raw thing"),
        ('"真珠"', "真珠", "真珠"),
    ],
)
def test_plurals_of_a_packs_own_items(declaration, one, two):
    wording = Wording(catalog_of(f"resource thing {declaration}"))
    said = [spoken(wording.quantity("test.thing", number)) for number in (0, 1, 2)]
    assert said == [f"0 {two}", f"1 {one}", f"2 {two}"]


def test_items_are_icons_and_paragraphs_are_links():
    (line,) = card('action a "Go" sends 1 villager costs 2 fish: goto wreck').lines
    assert line.parts[0] == Text("Go", bold=True)
    assert Icon("base.fish", "fish") in line.parts
    assert Link("test.wreck", "wreck") in line.parts
    assert {"type": "icon", "text": "fish", "key": "base.fish"} in as_json([line])[0]["parts"]


def test_plain_numbers_go_to_their_fixed_places():
    text = card("beds 1\nbeds 2\nincome -1\npoints 2 * 3")
    assert (text.lines, text.beds, text.income, text.points) == ((), 3, -1, 6)


def test_text_replaces_the_abilities_and_a_reminder_follows():
    text = card('at setup: gain 1 coin\ntext "Be rich."\nreminder "Smile."')
    assert [(spoken(line.parts), line.role) for line in text.lines] == [
        ("Be rich.", "rule"),
        ("Smile.", "reminder"),
    ]


@pytest.mark.parametrize("lang", ["en", "pt_BR"])
def test_a_designers_words_are_never_taken_for_a_message(lang):
    assert worded('action a "{do:x} {n} de o %s": nothing', lang).startswith("{do:x} {n} de o %s: ")
