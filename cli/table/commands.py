"""The course of `play`, `replay` and `read`, from their first words to their last."""

import sys
import time
from dataclasses import asdict
from pathlib import Path

from abdsl.packs.outputs import check_output
from abdsl.records.record import HUMAN
from abdsl.records.recording import Recording
from abdsl.table.encounters import Encounter
from abdsl.table.guide import left_behind_lines
from abdsl.table.session import Session
from abdsl.table.words import Words
from abdsl.wording import Wording

from .. import system
from ..shared import Format, say, say_json
from . import drawing
from .drawing import text
from .loop import Loop, uninterrupted
from .saving import Saver, make_way, new_path
from .screen import Screen

INTERRUPTED = 130


def play(
    recording: Recording, wording: Wording, record: Path | None, resume: Path | None, form: Format
) -> int:
    """Play until the game is over or a person stops. Gives the exit status.

    `resume` is the file that the game came from and may go back to.
    """
    session = Session(recording, wording, time.time)
    w, saver = session.words, _saver(recording, record, resume)
    screen = _screen(w, form) if w.humans or form == Format.TEXT else None
    is_new = resume is None and not recording.moves
    for line in left_behind_lines(w, recording) if is_new and not w.humans else ():
        say(f"note: left behind, as the packs no longer have it: {line}", log=True)
    status = 0
    try:
        if screen:
            _sit(screen, session, saver, is_new)
        while session.waits_for_bot and not screen:
            with uninterrupted():
                session.move_bot()
                if saver:
                    saver.save()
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


def _sit(screen: Screen, session: Session, saver: Saver | None, is_new: bool) -> None:
    w, loop = session.words, Loop(screen, session, saver.save if saver else lambda: None)
    if w.humans:
        loop.show_page(session.welcome() if is_new else [], to_read=True)
        if saver and not saver.is_stream:
            _name_file(screen, w.phrase("Every move is saved in"), saver.path)
    loop.run()
    if session.game.result:
        screen.show(drawing.scores(session.scores(1)))
        if saver:
            loop.ask_for_ratings()


def _screen(w: Words, form: Format) -> Screen:
    """Beside a JSON document, the table is drawn on stderr."""
    more = w.phrase("Press Enter for more") + " > " if w.humans else ""
    return Screen(sys.stderr if form == Format.JSON else sys.stdout, more)


def _saver(recording: Recording, record: Path | None, resume: Path | None) -> Saver | None:
    if record is not None:
        check_output(record, recording.catalog.sources)
        if not (resume and record.exists() and record.samefile(resume)):
            make_way(record)
        return Saver(recording, record)
    if recording.game.result and recording.moves:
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


def _name_file(screen: Screen, words: str, path: Path) -> None:
    home = Path.home()
    if path.is_relative_to(home) and home != home.parent and not system.on_windows():
        typed = f"~/{system.quoted(path.relative_to(home))}"
    else:
        typed = system.quoted(path)
    screen.show_unbroken(f"{words} {typed}", gap=False)


def _goodbye(screen: Screen, w: Words, recording: Recording, saver: Saver | None) -> None:
    if recording.game.result:
        from abdsl.export.kit.usage import Usage

        screen.show(text(w.phrase("The seed was {n}.", n=str(recording.seed)), "dim"))
        if saver:
            screen.show(text(w.phrase("To see this game again:"), "dim"), gap=False)
            _name_file(screen, "abdsl replay", saver.path)
        if saver and Usage(recording.catalog).is_campaign:
            screen.show(text(w.phrase("To play the next chapter:")))
            _name_file(screen, "abdsl play --after", saver.path)
    elif saver:
        screen.show(text(w.phrase("The game is saved. To go on:")))
        _name_file(screen, "abdsl play --resume", saver.path)


def replay(recording: Recording, wording: Wording, stories: bool, form: Format) -> None:
    """Tell a recorded game."""
    if form == Format.JSON:
        say_json(_as_json(recording))
        return
    # Whoever watches need not be who played, so nobody is "you".
    session, screen = Session(recording, wording, you=0), Screen(sys.stdout)
    Loop(screen, session).tell(session.log(0, all_stories=stories)["entries"])
    screen.show(drawing.scores(session.scores(1)))


def _as_json(recording: Recording) -> dict[str, object]:
    game = recording.game
    view = game.view(1)
    return {
        "finished": game.result is not None,
        "seed": recording.seed,
        "seats": recording.seats,
        "first": recording.first,
        "chapter": view.chapter,
        "rounds": view.round,
        "decisions": game.state.decisions,
        "winners": game.result.winners if game.result else (),
        "players": [asdict(score) for score in view.scores()],
    }


def read(encounter: Encounter, wording: Wording, form: Format) -> int:
    """Play one paragraph. Gives the exit status."""
    session, status = Session(encounter, wording, you=1), 0
    w, id = session.words, encounter.catalog.notation(encounter.paragraph)
    screen = _screen(w, form)
    screen.show(drawing.heading(f"{id} · {w.all_of(map(w.name, encounter.party))}"))
    try:
        Loop(screen, session).run(until="goods")  # there is no game to keep them for
    except KeyboardInterrupt:
        status = INTERRUPTED
    if form == Format.JSON:
        moves = [f"p{each.seat} {each.move}" for each in encounter.moves]
        finished = encounter.success is not None
        outcome = {"finished": finished, "success": encounter.success, "moves": moves}
        say_json({"paragraph": id, "seed": encounter.seed, **outcome})
    return status
