"""The words for single events: a move as a sentence, and each thing that came of it."""

from abdsl.engine.state import events as e
from abdsl.packs.catalog import id_of
from abdsl.syntax import nodes as n
from abdsl.syntax.parser import parse_move
from abdsl.table.shapes import Change, Text
from abdsl.table.text import joined, text, toned, worded
from abdsl.table.words import Words


def change_for(w: Words, event: e.Event) -> Change:
    """What an event adds to the line of its cause. Raises `TypeError` if it has no words."""

    def change(kind: str, words: Text, key: str = "", amount: int = 0) -> Change:
        return Change(kind=kind, seat=event.seat, text=words, cause="", key=key, amount=amount)

    match event:
        case e.ItemsChanged():
            return change("item", _signed(w, event.item, event.amount), event.item, event.amount)
        case e.TokensChanged():
            sign = "+" if event.amount > 0 else "−"
            tokens = sign + w.amount(event.resource, abs(event.amount))
            said = w.phrase("{things} on {card}", things=tokens, card=w.title(event.card))
            words = text(said, "gain" if event.amount > 0 else "loss")
            return change("tokens", words, event.resource, event.amount)
        case e.Advanced():
            said = w.phrase("{things} onto the track", things=w.amount(event.good, event.amount))
            return change("advance", text(said), event.good, event.amount)
        case e.CardArrived():
            return change("card", text(f"+{w.title(event.card)}", "gain"), event.card, 1)
        case e.FlagChanged(remembered=True):
            said = w.phrase("remembered: “{flag}”", flag=w.name(event.flag))
            return change("flag", text(said, "memory"), event.flag, 1)
        case e.FlagChanged():
            said = w.phrase("forgotten: “{flag}”", flag=w.name(event.flag))
            return change("flag", text(said, "memory"), event.flag, -1)
        case e.Rolled():
            return change("roll", text(w.phrase("a roll of {n}", n=event.face)), "", event.face)
        case e.RowRefreshed(row="houses"):
            return change("other", text(w.phrase("new houses on offer")))
        case e.RowRefreshed():
            return change("other", text(w.phrase("new outposts on offer")))
        case e.ActionCancelled():
            return change("other", text(w.phrase("nothing came of it"), "danger"))
        case e.Prevented():
            return change("other", text(w.phrase("{n} prevented", n=event.amount), "gain"))
        case e.DieChanged():
            lanterns, name = w.amount("lantern", event.lanterns), w.name(event.villager)
            said = w.phrase(
                "the die of {name} now shows {n}: {lanterns}",
                name=name,
                n=event.face,
                lanterns=lanterns,
            )
            return change("roll", text(said), event.villager, event.face)
        case e.Began():
            return change(
                "lasting", toned(w.lasting((event.line,), event.card), "memory"), event.card
            )
        case e.CardChanged():
            words = joined([f"{w.title(event.card)}:", w.lasting((event.line,), event.card)])
            return change("changed", toned(words, "memory"), event.card)
    return change("cards", text(_of_cards(w, event)), getattr(event, "card", ""))


def _of_cards(w: Words, event: e.Event) -> str:
    match event:
        case e.Drew():
            deck = w.deck(event.deck)
            return w.nphrase(
                "{n} card from {deck}", "{n} cards from {deck}", event.count, deck=deck
            )
        case e.Looked():
            return w.nphrase(
                "a look at {n} card of {deck}",
                "a look at {n} cards of {deck}",
                event.count,
                deck=w.deck(event.deck),
            )
        case e.Saw():
            return w.phrase("seen: {cards}", cards=w.all_of(map(w.name, event.cards)))
        case e.Shown():
            return w.phrase("{card} is shown", card=w.name(event.card))
        case e.Shuffled(card=""):
            return w.phrase("{deck} is shuffled anew", deck=w.deck(event.deck))
        case e.Shuffled():
            card, deck = w.name(event.card), w.deck(event.deck)
            return w.phrase("{card} is shuffled into {deck}", card=card, deck=deck)
        case e.Discarded():
            return w.phrase("{card} is discarded", card=w.title(event.card))
        case e.Replaced():
            return w.phrase(
                "{card} becomes {other}", card=w.title(event.card), other=w.title(event.by)
            )
        case e.CardGiven():
            return w.phrase(
                "{card} goes to {player}", card=w.title(event.card), player=w.player(event.to)
            )
        case e.Reserved():
            return w.phrase("{card} is reserved", card=w.title(event.card))
        case e.SetAside():
            card = w.title(event.card)
            return w.phrase("{card} is set aside until round {n}", card=card, n=event.round)
        case e.Returned():
            return w.phrase("{card} comes back", card=w.title(event.card))
        case e.Kept():
            return w.phrase("{card} is kept for the next game", card=w.title(event.card))
    raise TypeError(f"the log has no words for {type(event).__name__}")


def _signed(w: Words, item: str, amount: int) -> Text:
    things = worded(w.wording.quantity(item, abs(amount)))
    return toned(text("+") + things, "gain") if amount > 0 else toned(text("−") + things, "loss")


def villagers_moved(w: Words, seat: int, area: n.Area, villagers: list[str]) -> Change:
    """`Scout and Scribe are ready`."""
    k, names = len(villagers), w.all_of(map(w.name, villagers))
    if area == "injured":
        said = w.nphrase("{names} is injured", "{names} are injured", k, names=names)
    elif area == "ready":
        said = w.nphrase("{names} is ready", "{names} are ready", k, names=names)
    else:
        said = w.nphrase("{names} is exhausted", "{names} are exhausted", k, names=names)
    words = text(said, "danger" if area == "injured" else None)
    return Change(kind="villagers", seat=seat, text=words, cause="", key=area, amount=k)


def move_sentence(w: Words, moved: e.Moved, was_sealed: bool = False) -> str:
    """A move as a sentence. Most answers have none: the events that follow them say it all."""
    move, who = parse_move(moved.move), w.who(moved.seat)
    if moved.question == "number":
        return w.phrase("{who} picked {n}.", who=who, n=move.number or 0)
    if moved.question == "send" and move.verb == "pick":
        party = w.all_of(_title(w, part.subject) for part in move.parts)
        return w.phrase("{who} sent {party}.", who=who, party=party)
    if was_sealed and move.verb in ("yes", "no"):
        answer = w.phrase("Yes") if move.verb == "yes" else w.phrase("No")
        return w.phrase("{who} chose “{label}”.", who=who, label=answer)
    workers = (*move.villagers, *(part.worker for part in move.parts if part.worker))
    party = w.all_of(_title(w, each) for each in workers)
    match move.verb, move.subject:
        case "explore", _:
            return w.phrase("{who} explored with {party}.", who=who, party=party)
        case "labor", _:
            return w.phrase("{who} labored with {party}.", who=who, party=party)
        case "harvest", _:
            return w.phrase("{who} harvested with {party}.", who=who, party=party)
        case "build", _:
            return w.phrase("{who} built with {party}.", who=who, party=party)
        case "train", _:
            return w.phrase("{who} trained with {party}.", who=who, party=party)
        case "use", n.Mention() as action:
            label = _title(w, action, is_action=True)
            if not party:
                return w.phrase("{who} used “{label}”.", who=who, label=label)
            return w.phrase("{who} used “{label}” with {party}.", who=who, label=label, party=party)
        case "pass", _:
            return w.phrase("{who} passed.", who=who)
        case "offer", n.Mention() as item:
            price, thing = w.amount("coin", move.number or 0), _title(w, item)
            return w.phrase("{who} offered {thing} for {price}.", who=who, thing=thing, price=price)
        case "withdraw", _:
            return w.phrase("{who} withdrew an offer.", who=who)
        case "buy", _:
            return w.phrase("{who} bought from {rival}.", who=who, rival=w.seat(move.number or 0))
        case "refresh", _:
            return w.phrase("{who} refreshed a row.", who=who)
    return ""


def _title(w: Words, mention: n.Mention, is_action: bool = False) -> str:
    keys = w.catalog.meanings(mention.name.id, mention.name.pack)
    is_thing = [key in w.catalog.entries or key == id_of(key) for key in keys]
    return w.name(next(k for k, thing in zip(keys, is_thing, strict=True) if thing != is_action))
