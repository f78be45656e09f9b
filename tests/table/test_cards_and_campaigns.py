"""Decks, picks, lasting effects and campaigns at the table. Nothing may be without words."""

import json
from dataclasses import fields
from itertools import islice

import pytest
from checks.inventor import seeded
from table.seats import after, typing
from table.sitting import INTRIGUE, intrigue, option, refs_in, sit, tapping, touched

from abdsl.engine.state import events as e
from abdsl.engine.state.position import Question
from abdsl.syntax import nodes as n
from abdsl.table import log, pages
from abdsl.table.menus import Refusal
from abdsl.table.question_menus import Menus
from abdsl.table.starting import opened_game
from abdsl.table.text import plain
from support import catalog_of, run_cli


def descendants(base):
    return {each for child in base.__subclasses__() for each in (child, *descendants(child))}


def overview(session, seat=1):
    (section,) = pages.overview(session.words, session.snapshot(seat))
    return [f"{plain(line['label'])}: {plain(line['text'])}" for line in section["lines"]]


def told(session, seat=1):
    return " ".join(plain(entry["line"]) for entry in session.log(seat)["entries"])


def test_every_kind_of_question_has_a_menu():
    kinds = {each.kind for each in descendants(Question) if hasattr(each, "kind")}
    assert kinds == set(Menus.BY_KIND)


EVENTS = {k: v for k, v in vars(e).items() if isinstance(v, type) and e.Event in v.__mro__[1:]}


@pytest.mark.parametrize("kind", EVENTS)
def test_every_event_has_words(kind):
    event_type = EVENTS[kind]
    w = sit(intrigue()).words
    lines = list(n.walk(*w.catalog.cards["intrigue.court"].abilities))
    wanted = n.Grant if kind == "CardChanged" else n.Lasting
    samples = {"int": 2, "bool": True, "move": "pass", "question": "turn", "area": "ready"}
    samples |= dict.fromkeys(("item", "good", "resource"), "base.fish")
    samples |= {"deck": "intrigue.plots", "cards": ("base.scout",), "events": (), "tier": 2}
    samples |= {"line": next(each for each in lines if isinstance(each, wanted))}
    samples |= {"span": lines[0].span, "private_to": 0}
    values = {
        field.name: samples.get(field.name, samples.get(getattr(field.type, "__name__", "")))
        for field in fields(event_type)
    }
    event = event_type(**{k: "base.scout" if v is None else v for k, v in values.items()})
    gain = e.ItemsChanged(2, "coin", 1)  # some events only say where the next one comes from
    assert log.entries(w, [event, gain], 0, [2]) != log.entries(w, [gain], 0, [2]) or kind in (
        "ParagraphEntered",  # it gives the story its key
    )


def test_an_event_without_words_is_noticed():
    class Flooded(e.Event):
        pass

    with pytest.raises(TypeError, match="no words for Flooded"):
        log.entries(sit().words, [Flooded(1)], 0, [])


@pytest.mark.parametrize("seed", range(6))
def test_any_tap_in_an_invented_pack_leads_to_a_game_that_replays(seed):
    catalog = seeded(seed)[2].catalog
    session = sit(catalog, ["human"] * min(catalog.rules.players), seed)
    for menu in islice(tapping(session, seed), 150):
        table = session.snapshot(menu["seat"])
        refs = list(refs_in([table, menu["cards"]]))
        assert len(refs) == len(set(refs)) and json.dumps([table, menu])
        for each in menu["options"]:
            assert plain(each["label"])
            assert each["verb"] not in ("copy", "own", "card") or set(each["about"]) <= set(refs)
        pages.overview(session.words, table), pages.market(session.words, table)
    assert session.log(1)["entries"] and session.scores(1)["players"]
    assert opened_game(session.record(), "game", catalog).game.events == session.game.events


def test_the_table_shows_what_cards_have_done():
    moves = ["use hold", "use sale", "use sow", "use teach", "pick scout", "use sky"]
    session = sit(intrigue(), moves=[*moves, "use nap", "pick scribe", "use sign"])
    assert overview(session)[2:] == [
        "Ready: Builder (hammer), Scout* (hammer)",
        "Buildings: First Hearth",
        "Cards: The Fair",
        "Reserved: Mill",
        "Set aside: Scribe until round 3",
        "In effect: For the rest of this round, houses cost you 1 coin less. (The Court)",
        "In effect: At the start of round 2: Gain 2 coins. (The Court)",
        "Showing: Frost. Nobody can labor.",
    ]
    assert "Frost" in option(session, "Labor")["refusal"]
    for words in ("Mill is reserved", "Frost is revealed", "Scribe is set aside", "+The Fair"):
        assert words in told(session, 2)
    (build,) = touched(session, "p1/reserved/intrigue.mill/1")
    assert not session.take(build["id"]) and len(session.menu(1)["options"]) == 2


def test_a_price_in_goods_is_shown_and_explains_a_refusal():
    session = sit(intrigue())
    cards = {c["title"]: c for row in session.snapshot(1)["rows"] for c in row["cards"]}
    assert cards["The Feast"]["price"] == "1 coin and 2 fish"
    assert touched(session, cards["Tower"]["ref"])[0]["refusal"] == "costs 1 ore, and you have 0"
    assert [plain(each["label"]) for each in touched(session, cards["The Fair"]["ref"])] == ["Sign"]


def test_a_rivals_villager_is_picked_by_touching_it():
    session = sit(intrigue(), moves=["use lure"])
    scribe = session.snapshot(1)["villages"][1]["villagers"][1]
    (pick,) = touched(session, scribe["ref"])
    assert plain(pick["detail"]).startswith("p2. Ready.") and session.take(pick["id"])
    assert "Scribe goes to p1" in told(session)


def test_a_party_is_sent_or_not():
    session = sit(intrigue(), moves=["use muster"])
    assert "2 or more" in plain(session.menu(1)["title"])
    ids = [option(session, name)["id"] for name in ("Scout", "Scribe")]
    assert session.take(*ids, whole_party=True)
    assert "p1 sent Scout and Scribe. +1 cider" in told(session)
    session = sit(intrigue(), moves=["use muster"])
    assert session.take(option(session, "Nobody")["id"]) and session.question == "turn"


def test_a_number_is_any_in_its_range_and_is_then_spoken_of_as_itself():
    session = sit(intrigue(), moves=["use auction"])
    assert session.menu(1)["numbers"] == {"least": 0, "most": 7}
    with pytest.raises(Refusal, match="at most 7"):
        session.take_number(8)
    assert session.take_number(5) and "pay 5 coins" in plain(session.menu(1)["title"])


def test_a_second_offer_is_on_the_menu():
    session = sit(intrigue(), scenario="Stocked", moves=["offer fish"])
    session.take(option(session, "Offer")["id"])
    session.take(option(session, "Ore")["id"])
    assert session.take_number(9)
    assert session.snapshot(2)["villages"][0]["sale"]["label"] == "offers 1 ore for 9 coins"


def test_a_pack_with_an_introduction_speaks_for_itself():
    text = 'introduction:\n  > Dry year.\nsection "Pails":\n  > Carry them.\nrule dry "Drought":\n'
    session = sit(catalog_of(text + "  you cannot labor\n"))
    welcome, rules = json.dumps(session.welcome()), json.dumps(session.rules())
    assert "Dry year." in welcome and "Drought" not in welcome
    assert "Carry them." in rules and "Drought" in rules


@pytest.mark.usefixtures("small_base")
class TestStarts:
    def play(self, lines, *options, pack=INTRIGUE):
        return typing(lines, "play", pack, "--seats", "human,human", "--format", "json", *options)

    def test_people_say_who_goes_first_or_draw_lots(self, tmp_path):
        run = self.play(["pass"], "--first", "p2", "--record", tmp_path / "game.json")
        assert "p2 goes first." in run.err and "p2 passed." in run.err
        assert run_cli("replay", tmp_path / "game.json", "--format", "json").json["first"] == 2
        drawn = {sit(seed=seed, first=None).seat for seed in range(12)}
        assert drawn == {1, 2} and self.play([], "--first", "lots").json["first"] in drawn
        assert [self.play([], "--first", each).status for each in ("3", "0", "me")] == [2] * 3

    def test_a_campaign_goes_on_with_todays_packs_in_a_record_of_its_own(self, tmp_path):
        first, second = tmp_path / "1.json", tmp_path / "2.json"
        self.play(["use retire"], "--record", first, "--names", "Ana")
        assert "not finished" in self.play([], "--after", first).json["error"]
        assert "abdsl play --after" in typing(["pass"] * 14, "play", "--resume", first).out
        assert "give its path" in typing([], "play", "--after", first).err

        today = tmp_path / "intrigue.abd"
        today.write_text(INTRIGUE.read_text().replace("veteran", "old_hand"))
        run = self.play(["score"], "--after", first, "--record", second, pack=today)
        shown = " ".join(run.err.split())
        assert "left behind: • p1 (Ana): veteran (memory)" in shown
        assert "Chapter 2 · Round 1 of 7" in shown and "7 coins, 1 medal" in shown
        first.unlink()
        assert run_cli("replay", second, "--format", "json").json["chapter"] == 2
        assert "1 medal" in after(typing(["v"], "play", "--resume", second), "v")

    @pytest.mark.parametrize("carried", [{}, {"chapter": "2"}, {"seats": [1, 2]}, {"seats": [{}]}])
    def test_a_damaged_carry_over_is_reported(self, tmp_path, carried):
        whole = {"chapter": 2, "shared": {}, "seats": []} if carried else {}
        document = json.loads(sit().record()) | {"carried": whole | carried}
        (tmp_path / "game.json").write_text(json.dumps(document))
        run = run_cli("replay", tmp_path / "game.json")
        assert run.status == 1 and "damaged" in run.err
