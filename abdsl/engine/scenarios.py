"""Playing the lines of one scenario, up to the position in which it ends."""

from collections.abc import Iterator
from typing import assert_never

from abdsl.diagnostics.model import ContentError, Span, UsageError
from abdsl.engine import staging
from abdsl.engine.campaign import carried_from
from abdsl.engine.decisions import machine, move_reading
from abdsl.engine.decisions.machine import IllegalMove
from abdsl.engine.decisions.playing import make_move
from abdsl.engine.effects.compiler import value
from abdsl.engine.setup import new_state
from abdsl.engine.state.chance import Chance, SeededChance
from abdsl.engine.state.position import EDITION, Context, Mark, Question, State
from abdsl.packs.catalog import Catalog, Scenario
from abdsl.syntax import nodes as n

_DEFAULT_PLAYERS = 2
_PILES = {"house": "houses", "outpost": "outposts", "key house": "keys", "villager": "villagers"}


class ScenarioFailed(Exception):
    """A line of a scenario did not hold."""

    def __init__(self, span: Span, message: str) -> None:
        super().__init__(span, message)
        self.span, self.message = span, message


def settings(catalog: Catalog, scenario: Scenario) -> dict[str, int]:
    """The `players`, `round`, `chapter` and `seed` of a scenario."""
    allowed = catalog.rules.players
    players = _DEFAULT_PLAYERS if _DEFAULT_PLAYERS in allowed else min(allowed)
    given = {line.what: line.value for line in scenario.lines if isinstance(line, n.Setting)}
    usual = {"players": players, "round": 1, "chapter": 1, "seed": 0}
    return usual | {str(what): value for what, value in given.items()}


def stage(
    catalog: Catalog,
    scenario: Scenario,
    *,
    chance: Chance | None = None,
    trace: list[Mark] | None = None,
    events: bool = False,
    edition: int = EDITION,
) -> State:
    """The state after a scenario's last line; see `game_in`. Raises `ScenarioFailed`."""
    chosen = settings(catalog, scenario)
    at = scenario.span
    try:
        chance = chance or SeededChance(chosen["seed"])
        s = new_state(catalog, chosen["players"], chance, edition=edition)
        s.round, s.chapter = chosen["round"], chosen["chapter"]
        s.trace, s.log = trace, [] if events else None
        staging.run_within_turn(s)
        script = _Script(s, catalog)
        for line in scenario.lines:
            at = line.span
            s = script.run(line)
    except (UsageError, IllegalMove) as error:
        raise ScenarioFailed(at, str(error)) from None
    except ContentError as error:
        limit = error.diagnostics[0]
        raise ScenarioFailed(at, f"{limit.message} ({limit.span})") from None
    return s


class _Script:
    def __init__(self, s: State, catalog: Catalog) -> None:
        self._s = s
        self._catalog = catalog
        self._dice_just_set = 0

    def run(self, line: n.ScriptLine) -> State:
        """Carry out a line, and tell the state of the game that is then being played."""
        s = self._s
        if isinstance(line, n.Given | n.Play | n.Expect) and line.seat not in s.players:
            raise ScenarioFailed(line.span, f"this game has no p{line.seat}")
        match line:
            case n.Setting():
                pass
            case n.Given():
                staging.give(s, line.seat, line.body)
            case n.Stack():
                staging.stack(
                    s, line.deck.key if line.deck else line.pile, [name.key for name in line.cards]
                )
            case n.Dice():
                # Lines with no move between them add up; after a move, new dice go first.
                at = self._dice_just_set
                s.next_dice = s.next_dice[:at] + line.rolls + s.next_dice[at:]
                self._dice_just_set += len(line.rolls)
            case n.Play():
                self._run_on(line)
                self._refuse(line) if line.refused else self._play(s, line)
            case n.Expect():
                self._run_on(None)
                self._expect(line)
            case n.NextGame():
                self._run_on(None)
                self._next_game(line)
            case _:
                assert_never(line)
        return self._s

    def _next_game(self, line: n.NextGame) -> None:
        last = self._s
        if last.question is not None:
            message = f"the game is not over: it is waiting for {self._awaited(last.question)}"
            raise ScenarioFailed(line.span, message)
        self._s = new_state(
            self._catalog, len(last.players), last.chance, carried=carried_from(last)
        )
        self._s.trace, self._s.log = last.trace, None if last.log is None else []
        staging.run_within_turn(self._s)

    def _awaited(self, question: Question) -> str:
        verbs = " or ".join(f"`{verb}`" for verb in question.verbs)
        what = "take a turn" if question.kind == "turn" else f"answer with {verbs}"
        return f"p{question.seat} to {what}"

    def _run_on(self, play: n.Play | None) -> None:
        """Go to the next decision, past any question with a default that `play` does not answer."""
        s, self._dice_just_set = self._s, 0
        machine.run(s)
        while (question := s.question) is not None:
            answers = play and play.seat == question.seat and play.move.verb in question.verbs
            if answers or not staging.take_default(s):
                break

    def _play(self, s: State, line: n.Play) -> None:
        question = s.question
        try:
            if question is not None and question.seat != line.seat:
                raise IllegalMove(f"the game is waiting for {self._awaited(question)}")
            make_move(s, line.move)
        except IllegalMove as error:
            why = f"{error}{self._how_to_offer(s, line.move)}"
            raise IllegalMove(f"`{self._text(line)}` is illegal: {why}") from None
        staging.run_within_turn(s)

    def _how_to_offer(self, s: State, move: n.Move) -> str:
        """Advice for a scenario that buys a card which the shuffle has not dealt."""
        if (
            move.verb in ("build", "train")
            and move.subject
            and not move_reading.on_offer(s, move.subject)
        ):
            for key in move_reading.keys(s, move.subject):
                if (card := self._catalog.cards.get(key)) and card.kind in _PILES:
                    return (
                        f"; `stack {_PILES[card.kind]} {move.subject.name.text}` puts it on offer"
                    )
        return ""

    def _refuse(self, line: n.Play) -> None:
        try:
            self._play(self._s.copy(), line)
        except IllegalMove:
            return
        message = f"expected `{self._text(line.move)}` to be refused, but it is legal"
        raise ScenarioFailed(line.span, message)

    def _expect(self, line: n.Expect) -> None:
        if not self._value(line.condition, line.seat):
            false = list(self._false_parts(line.condition, line.seat))
            expected = " and ".join(f"`{self._text(part)}`" for part in false)
            facts = dict.fromkeys(fact for part in false for fact in self._facts(part, line.seat))
            actual = ", and ".join(facts) or "that is not so"
            raise ScenarioFailed(line.span, f"expected {expected} for p{line.seat}, but {actual}")

    def _false_parts(self, condition: n.Expr, seat: int) -> Iterator[n.Expr]:
        if isinstance(condition, n.Logic) and condition.operator == "and":
            yield from self._false_parts(condition.left, seat)
            yield from self._false_parts(condition.right, seat)
        elif not self._value(condition, seat):
            yield condition

    def _facts(self, node: n.Expr, seat: int) -> Iterator[str]:
        """The actual values of the amounts and plain conditions in a condition."""
        match node:
            case n.Logic() | n.Comparison():
                yield from self._facts(node.left, seat)
                yield from self._facts(node.right, seat)
            case n.Not():
                yield from self._facts(node.operand, seat)
            case n.Has():
                yield from self._facts(node.count, seat)
            case n.Number():
                pass
            case n.Wins() if self._s.standings is None:
                yield "the game is not over"
            case _:
                actual = self._value(node, seat)
                shown = str(bool(actual)).lower() if isinstance(node, n.Condition) else actual
                yield f"`{self._text(node)}` is {shown}"

    def _value(self, node: n.Expr, seat: int) -> int:
        return value(node, self._catalog)(self._s, Context(seat))

    def _text(self, node: n.Node) -> str:
        span = node.span
        line = self._catalog.sources.texts()[span.file].split("\n")[span.line - 1]
        return " ".join(line[span.column - 1 : span.end_column - 1].split())
