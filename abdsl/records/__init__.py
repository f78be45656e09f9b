"""The record format, keeping a record of a game, and replaying one."""
