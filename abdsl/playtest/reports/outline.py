"""What the text and the page both say of a version: its rows in groups, and its sentences."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from abdsl.diagnostics.suggest import listed
from abdsl.playtest.reports.figures import ENOUGH_GAMES, PLAYERS, Report, Row

Groups = list[list[Row]]
"""Rows about the same card or paragraph."""


@dataclass(frozen=True)
class Outline:
    """One version of the packs."""

    summary: Row
    games: list[Row]
    notes: Groups
    undos: Groups
    cards: list[Row]
    choices: Groups
    """Only those that `who` met."""
    who: str
    """Whose choices are listed: those of people, or of bots if no person played."""

    @property
    def caution(self) -> str:
        """That there are too few games, if there are."""
        summary, finished = self.summary, self.summary["finished_by_people"]
        if summary["enough_games"]:
            return ""
        if not summary["with_people"]:
            return "No person played this version: too few games to conclude anything about people."
        return (
            f"People finished {counted(finished, 'game')} of this version: too few games to "
            f"conclude anything. Until there are {ENOUGH_GAMES}, trust the notes over the figures."
        )

    @property
    def facts(self) -> dict[str, str]:
        """How many games there were, how long they took, and how they were liked."""
        s = self.summary
        bots = s["games"] - s["with_people"]
        facts = {
            "Games": f"{s['with_people']} with people" + f", {bots} of bots alone" * bool(bots)
        }
        if rounds := s["stopped_in_rounds"]:
            where = listed([str(each) for each in dict.fromkeys(rounds)], "and")
            facts["Unfinished"] = f"{len(rounds)}, stopped in round {where}"
        if time := s["seconds"]:
            least, middle, most = (minutes(time[k]) for k in ("least", "median", "most"))
            facts["Time"] = middle + f" (median), from {least} to {most}" * (least != most)
        if moves := s["moves"]:
            facts["Length"] = f"{moves['median']:g} moves" + " (median)" * (moves["count"] > 1)
        if stars := s["stars"]:
            facts["Rating"] = f"{stars['mean']:g} of 5, from {counted(stars['count'], 'player')}"
        return facts

    @property
    def scores(self) -> dict[str, Row]:
        """The mean scores of people and of bots, as far as they finished any game."""
        return {who: row for who in PLAYERS if (row := self.summary["scores"][who])}

    @property
    def passed_over(self) -> list[Row]:
        """The cards that were within reach and never taken."""
        rows = (r for r in self.cards if r[self.who]["in_reach"] and not r[self.who]["taken"])
        return sorted(rows, key=lambda row: _rank(self.summary, row, row[self.who]["in_reach"]))

    @property
    def out_of_reach(self) -> list[Row]:
        """The cards that were on offer, but never when they could be had."""
        return [r for r in self.cards if r[self.who]["offered"] and not r[self.who]["in_reach"]]

    @property
    def taken(self) -> list[Row]:
        """The cards that were taken."""
        rows = (row for row in self.cards if row[self.who]["taken"])
        return sorted(rows, key=lambda row: _rank(self.summary, row, row[self.who]["taken"]))


def outlines(report: Report) -> list[Outline]:
    """One for each version."""
    return [_outline(report, summary) for summary in report["versions"]]


def _outline(report: Report, summary: Row) -> Outline:
    def rows(key: str) -> list[Row]:
        return [row for row in report[key] if row["version"] == summary["version"]]

    who = "people" if summary["with_people"] else "bots"
    met = _grouped(row for row in rows("choices") if row[who]["offered"])
    met.sort(key=lambda group: _rank(summary, group[0], max(r[who]["offered"] for r in group)))
    notes, undos = _grouped(rows("notes")), _grouped(rows("undos"))
    return Outline(summary, rows("games"), notes, undos, rows("cards"), met, who)


def _rank(summary: Row, row: Row, count: int) -> tuple[bool, int]:
    """The packs that are being tested come before those that they only require."""
    return row["pack"] not in summary["tested"], -count


def _grouped(rows: Iterable[Row]) -> Groups:
    return [list(group) for _, group in groupby(rows, lambda row: (row["pack"], row["id"]))]


def counted(number: int, noun: str) -> str:
    """`2 games`."""
    return f"{number} {noun}{'s' * (number != 1)}"


def minutes(seconds: float) -> str:
    """`25 min`."""
    return "under 1 min" if seconds < 60 else f"{round(seconds / 60)} min"
