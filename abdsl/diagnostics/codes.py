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

    # Packs
    MANIFEST = "E020"
    REQUIREMENT = "E021"
    PACK_CLASH = "E022"
    UNPLAYABLE_RULES = "E023"
    ART = "E024"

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
