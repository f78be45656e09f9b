"""The stable code of every diagnostic. A released code never changes its meaning."""

from enum import StrEnum, unique


@unique
class Code(StrEnum):
    """Errors begin with E and warnings with W."""

    # Reading a file
    SYNTAX = "E001"
    INDENTATION = "E002"
    UNREADABLE = "E003"
    RESERVED_WORD = "E004"
    MISPLACED_LINE = "E005"
    LIMIT = "E006"
    BAD_VALUE = "E007"

    # Names and declarations
    DUPLICATE_ID = "E010"
    DUPLICATE_PROPERTY = "E011"
    UNKNOWN_NAME = "E012"
    WRONG_KIND = "E013"
    MISSING_COST = "E014"
    DIE_FACES = "E015"
    BAD_CHANGE = "E016"
    UNKNOWN_SKILL = "E017"

    # Packs
    MANIFEST = "E020"
    REQUIREMENT = "E021"
    PACK_CLASH = "E022"
    UNPLAYABLE_RULES = "E023"
    ART = "E024"

    # Stories, effects and abilities
    UNSETTLED = "E030"
    NO_FREE_CHOICE = "E031"
    ENDLESS_LOOP = "E032"
    DEAD_LINE = "E033"
    EQUAL_TIERS = "E034"
    EQUAL_LABELS = "E035"
    RECURSION = "E036"
    ARGUMENTS = "E037"
    OUT_OF_CONTEXT = "E038"
    BAD_ABILITY = "E039"
    BAD_SCENARIO = "E040"
    BAD_DECK = "E041"
    WRONG_SORT = "E042"

    # Content that takes no part in play
    UNREACHABLE = "W030"
    NEVER_HANDED_OUT = "W031"
    FLAG_NEVER_SET = "W032"
    FLAG_NEVER_READ = "W033"
    IDLE_DECK = "W034"
    MATCHES_NOTHING = "W035"
    IDLE_LINE = "W036"
    NEVER_HOLDS = "W037"

    # Lines that read as one thing and do another
    POORER_TIER = "W040"
    TRACK_CANNOT_PAY = "W041"
    COST_PER_ROUND = "W042"
    LOW_TIER_FLAG = "W043"
    TOO_MANY_GOODS = "W044"
    RISKY_LOOP = "W045"
    PAYS_FOR_ITSELF = "W046"
    FREE_REPEAT = "W047"
    ENDLESS_CHAIN = "W048"

    # Printing
    DOES_NOT_FIT = "E060"
    MISSING_GLYPH = "E061"
    STYLE = "E062"

    # Paragraph numbers
    NUMBERS_DAMAGED = "E070"
    NUMBERS_CLASH = "E071"
    NUMBER_NOT_KEPT = "W070"

    # Spreadsheets
    SHEET = "E080"
    CELL = "E081"
    UNKNOWN_COLUMN = "W080"
    CELL_NEEDS_PACK = "W081"
    KEPT_AS_REMINDER = "W082"

    # Translations
    TRANSLATION_FILE = "E085"
    STALE_TRANSLATION = "W085"
    MISSING_TRANSLATION = "W086"

    # Markup and card text
    UNKNOWN_ICON = "E090"
    WANTS_MARKUP = "W090"
    HARD_TO_WORD = "W091"


ADVICE = frozenset({Code.WANTS_MARKUP, Code.HARD_TO_WORD})
"""Warnings about how a pack prints, which `--strict` lets pass."""
