"""The course of each command, from its first words to its last."""

import shlex
import sys
from dataclasses import asdict
from pathlib import Path

from abdsl.records.recording import Recording
from abdsl.table.encounters import Encounter
from abdsl.wording import Wording

from ..shared import Format, say, say_json
from . import board, guide
from .news import News
from .saving import Saver, make_way, new_path
from .screen import Screen, heading, text
from .session import Session, bots_for
from .words import HUMAN, Words

INTERRUPTED = 130


def play(
    recording: Recording, wording: Wording, record: Path | None, resume: Path | None, form: Format
) -> int:
    """Play until the game is over or a person stops. Gives the exit status."""
    w = Words(recording.catalog, wording, recording.seats)
    bots = bots_for(recording.seats, recording.seed)
    saver = _saver(recording, record, resume)
    screen = _screen(w, form) if w.humans or form == Format.TEXT else None
    session = Session(screen, w, recording, bots, saver.save if saver else lambda: None)
    status = 0
    try:
        if screen and w.humans:
            for page in guide.welcome(w) if resume is None else ():
                screen.show(page)
            if saver and not saver.is_stream:
                _name_file(screen, w.phrase("Every move is saved in"), saver.path, gap=False)
        session.run()
        if screen and recording.game.result:
            screen.show(board.scores(w, recording.game))
    except KeyboardInterrupt:
        status = INTERRUPTED
    except EOFError:
        pass
    if saver:
        saver.close()
    if screen:
        screen.stop_waiting()
        _goodbye(screen, w, recording, saver if saver and not saver.is_stream else None)
    if form == Format.JSON:
        say_json(_as_json(recording) | {"record": str(saver.path) if saver else None})
    return status


def _screen(w: Words, form: Format) -> Screen:
    """Beside a JSON document, the table is drawn on stderr."""
    more = w.phrase("Press Enter for more") + " > " if w.humans else ""
    return Screen(sys.stderr if form == Format.JSON else sys.stdout, more)


def _saver(recording: Recording, record: Path | None, resume: Path | None) -> Saver | None:
    if record is not None:
        if not (resume and record.exists() and record.samefile(resume)):
            make_way(record)
        return Saver(recording, record)
    if recording.game.result and resume:
        return None
    if resume is not None and resume.is_file():
        return Saver(recording, resume)
    if HUMAN not in recording.seats:
        return None
    try:
        return Saver(recording, new_path())
    except OSError as error:
        problem = f"{error.filename}: {error.strerror}"
        say(f"warning: this game is not saved ({problem}); `--record FILE` would be", log=True)
        return None


def _name_file(screen: Screen, words: str, path: Path, gap: bool = True) -> None:
    screen.show_unbroken(f"{words} {_for_a_shell(path)}", gap=gap)


def _for_a_shell(path: Path) -> str:
    home = Path.home()
    if path.is_relative_to(home) and home != home.parent and sys.platform != "win32":
        return f"~/{shlex.quote(str(path.relative_to(home)))}"
    return shlex.quote(str(path))


def _goodbye(screen: Screen, w: Words, recording: Recording, saver: Saver | None) -> None:
    if recording.game.result:
        screen.show(text(w.phrase("The seed was {n}.", n=str(recording.seed)), "dim"))
        if saver:
            screen.show(text(w.phrase("To see this game again:"), "dim"), gap=False)
            _name_file(screen, "abdsl replay", saver.path, gap=False)
    elif saver:
        screen.show(text(w.phrase("The game is saved. To go on:")))
        _name_file(screen, "abdsl play --resume", saver.path, gap=False)


def replay(recording: Recording, wording: Wording, stories: bool, form: Format) -> None:
    """Tell a recorded game."""
    if form == Format.JSON:
        say_json(_as_json(recording))
        return
    # Whoever watches need not be who played, so nobody is "you".
    w = Words(recording.catalog, wording, recording.seats, you=0)
    screen = Screen(sys.stdout)
    News(screen, w, w.seats if stories else ()).tell(recording.game.events)
    screen.show(board.scores(w, recording.game))


def _as_json(recording: Recording) -> dict[str, object]:
    game = recording.game
    view = game.view(1)
    return {
        "finished": game.result is not None,
        "seed": recording.seed,
        "seats": recording.seats,
        "rounds": view.round,
        "decisions": game.state.decisions,
        "winners": game.result.winners if game.result else (),
        "players": [asdict(score) for score in view.scores()],
    }


def read(encounter: Encounter, wording: Wording, form: Format) -> int:
    """Play one paragraph. Gives the exit status."""
    game, status = encounter.game, 0
    # Any question that the story puts to a rival is for the reader to answer too.
    w = Words(game.catalog, wording, [HUMAN] * game.view(1).players, you=1)
    screen, id = _screen(w, form), game.catalog.notation(encounter.paragraph)
    screen.show(heading(f"{id} · {w.all_of(map(w.name, encounter.party))}"))
    try:
        Session(screen, w, encounter, {}).run(until="goods")  # there is no game to keep them for
    except KeyboardInterrupt:
        status = INTERRUPTED
    if form == Format.JSON:
        moves = [f"p{each.seat} {each.move}" for each in encounter.moves]
        finished = encounter.success is not None
        outcome = {"finished": finished, "success": encounter.success, "moves": moves}
        say_json({"paragraph": id, "seed": encounter.seed, **outcome})
    return status
